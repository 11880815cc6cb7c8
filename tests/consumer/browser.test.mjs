import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { launchChromium, runInPage, WASM_ONLY } from './chromium.mjs';

const EXPECTED = { sum: 166_616_670_000, chunks: [[0, 1], [2, 3], [4]] };

function runPipelines({ Stream, configure }, engine) {
  configure({ engine });
  // Long enough that 'auto' wants a fused loop.
  const sum = Stream.range(10_000)
    .filter((n) => n % 2 === 0)
    .map((n) => n * n)
    .sum();
  const chunks = [...Stream.range(Infinity).take(5).chunk(2)];
  return { sum, chunks };
}

async function blockedWhileRunning({ Stream, configure }, engine) {
  const blocked = [];
  const sawInlineScript = new Promise((resolve) => {
    document.addEventListener('securitypolicyviolation', ({ blockedURI }) => {
      if (blockedURI === 'inline') resolve();
      else blocked.push(blockedURI);
    });
  });

  configure({ engine });
  for (let run = 0; run < 3; run++) {
    Stream.range(10_000)
      .map((n) => n + 1)
      .sum();
  }

  // Violations arrive later, in order: once this deliberate one is in, so are all before it.
  document.head.append(Object.assign(document.createElement('script'), { textContent: ';' }));
  await sawInlineScript;
  return blocked;
}

describe('in Chromium', { timeout: 120_000 }, () => {
  let chromium;
  before(async () => {
    chromium = await launchChromium();
  });
  after(() => chromium?.close());

  for (const engine of ['fused', 'wasm']) {
    test(`'${engine}' runs pipelines`, async () => {
      assert.deepEqual(await runInPage(chromium, runPipelines, engine), EXPECTED);
    });
  }

  for (const engine of ['auto', 'wasm']) {
    test(`'${engine}' runs pipelines under a policy that forbids eval`, async () => {
      assert.deepEqual(await runInPage(chromium, runPipelines, engine, WASM_ONLY), EXPECTED);
    });
  }

  test("'auto' violates that policy once, to learn of it", async () => {
    assert.deepEqual(await runInPage(chromium, blockedWhileRunning, 'auto', WASM_ONLY), ['eval']);
  });

  test("'wasm' never violates that policy", async () => {
    assert.deepEqual(await runInPage(chromium, blockedWhileRunning, 'wasm', WASM_ONLY), []);
  });
});
