import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { browser, chromiumArguments, root } from '../../scripts/toolchain.mjs';

const CONTENT_TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
};

export const WASM_ONLY = { contentSecurityPolicy: "script-src 'self' 'wasm-unsafe-eval'" };

export function launchChromium() {
  return chromium.launch({ executablePath: browser().chromium, args: chromiumArguments() });
}

/** Serves /pkg/ and `files` (contents or a handler, by URL path) on loopback, each response with `headers`. */
export async function serve(files, headers = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    if (typeof files[pathname] === 'function') return files[pathname](request, response);
    const body = pathname.startsWith('/pkg/')
      ? await readFile(join(root, pathname)).catch(() => undefined)
      : files[pathname];
    const type = CONTENT_TYPES[extname(pathname)] ?? 'application/octet-stream';
    response.writeHead(body === undefined ? 404 : 200, { 'content-type': type, ...headers }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/**
 * Calls `main(millrace, input)` in a new page and gives its result. `main` travels as text, so it can capture
 * nothing. It runs as the page's own script, because code under `page.evaluate` may use eval whatever the policy.
 */
export async function runInPage(launched, main, input, { contentSecurityPolicy, files } = {}) {
  const site = {
    ...files,
    '/index.html': '<!doctype html><title>millrace</title><script type="module" src="/main.js"></script>',
    '/main.js': `globalThis.outcome = import('/pkg/index.js')
      .then((millrace) => (${main})(millrace, ${JSON.stringify(input)}));`,
  };
  const headers = contentSecurityPolicy ? { 'content-security-policy': contentSecurityPolicy } : {};
  const page = await launched.newPage();
  const server = await serve(site, headers);
  try {
    await page.goto(`${server.origin}/index.html`);
    return await page.evaluate(() => globalThis.outcome);
  } finally {
    server.close();
    await page.close();
  }
}
