import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import manifest from '../package.json' with { type: 'json' };

const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export default defineConfig({
  base: './',
  resolve: {
    // The package's public entry points, and nothing else of it. A `file:..` dependency would link the folder into itself.
    alias: Object.entries(manifest.exports).map(([subpath, target]) => ({
      find: new RegExp(`^millrace${subpath.slice(1)}$`),
      replacement: inRepository(target.default ?? target),
    })),
  },
  server: { fs: { allow: [inRepository('www'), inRepository('pkg')] } },
  // Vite does not look for dependencies in workers, and would reload the page on meeting this one.
  optimizeDeps: { include: ['@lezer/javascript'] },
  worker: { format: 'es' },
  build: { license: { fileName: 'licenses.md' }, chunkSizeWarningLimit: 600 },
});
