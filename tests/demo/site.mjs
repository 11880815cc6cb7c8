import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { root } from '../../scripts/toolchain.mjs';
import { launchChromium, serve } from '../consumer/chromium.mjs';

/** Every test loads the build from a folder of the server, as a project's page would be. */
const BASE = '/some/folder/';

/** The built demo by URL path. `workerPrelude` runs first in each worker. */
export function builtFiles(workerPrelude = '') {
  const dist = join(root, 'www', 'dist');
  const names = readdirSync(dist, { recursive: true }).filter((name) => statSync(join(dist, name)).isFile());
  const contentOf = (name) =>
    Buffer.concat([
      Buffer.from(name.includes('worker') ? workerPrelude : ''),
      readFileSync(join(dist, name)),
    ]);
  return Object.fromEntries(names.map((name) => [BASE + name, contentOf(name)]));
}

/**
 * Starts a browser for a test file, and gives a function that opens the demo for one test. That test fails if the page
 * throws, or asks for anything but the built files.
 */
export function useDemo() {
  let browser;
  before(async () => {
    browser = await launchChromium();
  });
  after(() => browser.close());

  return async (t, { workerPrelude, ...options } = {}) => {
    const files = builtFiles(workerPrelude);
    const server = await serve(files);
    const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    context.on('request', (request) => {
      const url = request.url();
      if (url.startsWith('http') && !(url.replace(server.origin, '') in files))
        faults.push(`Asked for ${url}`);
    });
    t.after(async () => {
      await context.close();
      server.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(`${server.origin}${BASE}index.html`);
    return page;
  };
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** Waits until the element's text matches, and gives that text. */
export const textOnce = (page, selector, hasText = /./) => page.locator(selector, { hasText }).textContent();
