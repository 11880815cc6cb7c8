import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { browser, chromiumArguments } from '../../scripts/toolchain.mjs';

// Only an isolated page gets a precise clock.
const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

async function bundle(programPath) {
  const contents = `import * as program from ${JSON.stringify(programPath)};
    import { timeWarm } from './warm-timing.mjs';
    export default (settings) => timeWarm(program, settings);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    bundle: true,
    format: 'esm',
    write: false,
    logLevel: 'silent',
    external: ['node:*'],
    // Lazy.js finds Set through Node's name for the global object.
    define: { global: 'globalThis' },
  });
  return outputFiles[0].text;
}

/** Measures each program in a fresh Chromium page with a context, and so a renderer, of its own. */
export async function openHost() {
  const launched = await chromium.launch({ executablePath: browser().chromium, args: chromiumArguments() });
  let script;
  const server = createServer((request, response) => {
    const [type, body] =
      request.url === '/program.js' ? ['text/javascript', script] : ['text/html', '<!doctype html>'];
    response.writeHead(200, { 'content-type': `${type}; charset=utf-8`, ...ISOLATION }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    name: `Chromium ${launched.version()}`,
    async measure(programPath, settings) {
      script = await bundle(programPath);
      const page = await launched.newPage();
      try {
        await page.goto(`http://127.0.0.1:${server.address().port}/`);
        return await page.evaluate(async (given) => (await import('/program.js')).default(given), settings);
      } finally {
        await page.close();
      }
    },
    async close() {
      await launched.close();
      server.close();
    },
  };
}
