// Joins the Rust core and the hand-written TypeScript into pkg/.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ensureDependencies, root, runPackageBinary, step } from './toolchain.mjs';

ensureDependencies(root);
// These need the dependencies that the line above installs.
const { build } = await import('esbuild');
const { buildModules } = await import('./wasm.mjs');

await buildModules();

step('Bundling the package');
rmSync(join(root, 'pkg'), { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: {
    index: 'pkg-template/index.ts',
    io: 'pkg-template/io/index.ts',
    sql: 'pkg-template/sql/index.ts',
    parallel: 'pkg-template/parallel/index.ts',
    worker: 'pkg-template/parallel/worker.ts',
  },
  external: ['pg-cursor'],
  // One copy of the classes serves every entry point.
  splitting: true,
  chunkNames: 'shared-[hash]',
  outdir: 'pkg',
  bundle: true,
  format: 'esm',
  platform: 'neutral',
  target: 'es2022',
  logLevel: 'warning',
});
runPackageBinary('tsc', [
  '-p',
  '.',
  '--noEmit',
  'false',
  '--declaration',
  '--emitDeclarationOnly',
  '--outDir',
  'pkg',
]);
