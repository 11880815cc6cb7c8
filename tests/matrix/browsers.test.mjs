// The installed files as they are, with no bundler.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { WASM_ONLY } from '../consumer/chromium.mjs';
import { EXPECTED, installedApp, WITHOUT_CODE_GENERATION } from './app.mjs';
import { chromium, filesOf, firefox, outcomeOfSite, pageOf } from './pages.mjs';

const project = await installedApp();
const files = filesOf(project, '.');
files['/pipelines.js'] = files['/pipelines.js'].replace(
  /'millrace(?:\/(\w+))?'/g,
  (_, entry = 'index') => `'/node_modules/millrace/pkg/${entry}.js'`,
);

for (const [name, open] of Object.entries({ Chromium: chromium, Firefox: firefox })) {
  const outcomeOf = (script, policy) =>
    outcomeOfSite(
      open,
      { ...files, '/index.html': pageOf(script) },
      policy && { 'content-security-policy': policy },
    );

  describe(name, () => {
    test('a module script', async () => assert.deepEqual(await outcomeOf('/page.js'), EXPECTED));

    test('a Web Worker', async () => assert.deepEqual(await outcomeOf('/worker-page.js'), EXPECTED));

    test("a policy that allows only 'wasm-unsafe-eval'", async () =>
      assert.deepEqual(
        await outcomeOf('/page.js', WASM_ONLY.contentSecurityPolicy),
        WITHOUT_CODE_GENERATION,
      ));

    test('where wasm is forbidden, the error names the directive to add', async () => {
      const { code, message } = await outcomeOf('/page.js', "script-src 'self'");
      assert.equal(code, 'WASM_UNAVAILABLE');
      assert.match(message, /add 'wasm-unsafe-eval' to script-src/);
    });

    test('where workers are forbidden, the error names the directive to add', async () => {
      const { code, message } = await outcomeOf('/page.js', "worker-src 'none'");
      assert.equal(code, 'WORKER_FAILED');
      assert.match(message, /worker-src/);
    });
  });
}
