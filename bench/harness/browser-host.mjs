import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { chromium, firefox } from '../../tests/matrix/pages.mjs';

// Only an isolated page gets a precise clock.
const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

const LAUNCHERS = { Chromium: chromium, Firefox: firefox };
const TIMEOUT_MS = 600_000;

// The server holds back /program.js until there is something to measure.
const PAGE = `<!doctype html><script type="module">
  const outcome = await import('/program.js')
    .then((program) => program.default())
    .catch((error) => ({ error: String(error) }));
  await fetch('/outcome', { method: 'POST', body: JSON.stringify(outcome) });
  location.reload();
</script>`;

async function bundle(programPath, settings) {
  const contents = `import * as program from ${JSON.stringify(programPath)};
    import { timeWarm } from './warm-timing.mjs';
    export default () => timeWarm(program, ${JSON.stringify(settings)});`;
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

/** Measures each program in a freshly loaded page. */
export async function openBrowser(brand) {
  const events = new EventEmitter();
  const next = async (name) => (await once(events, name, { signal: AbortSignal.timeout(TIMEOUT_MS) }))[0];
  const server = createServer(async (request, response) => {
    const send = (type, body) =>
      response
        .writeHead(200, {
          'content-type': `${type}; charset=utf-8`,
          'cache-control': 'no-store',
          ...ISOLATION,
        })
        .end(body);
    if (request.url === '/') send('text/html', PAGE);
    else if (request.url === '/program.js') {
      events.emit('ready', {
        agent: request.headers['user-agent'],
        run: (script) => send('text/javascript', script),
      });
    } else if (request.url === '/outcome') {
      events.emit('outcome', await json(request));
      send('text/plain', '');
    } else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  let ready = next('ready');
  const fail = (error) => events.listenerCount('error') > 0 && events.emit('error', error);
  const quit = await LAUNCHERS[brand](`http://127.0.0.1:${server.address().port}/`, fail);
  const [, version] = /(?:Chrome|Firefox)\/(\d+)/.exec((await ready).agent);

  return {
    name: `${brand} ${version}`,
    async measure(programPath, settings) {
      const script = await bundle(programPath, settings);
      (await ready).run(script);
      const outcome = await next('outcome');
      ready = next('ready');
      if (outcome.error) throw new Error(outcome.error);
      return outcome;
    },
    async close() {
      await Promise.allSettled([ready]);
      await quit();
      server.closeAllConnections();
      server.close();
    },
  };
}
