import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium, runInPage, WASM_ONLY } from './chromium.mjs';

async function inWorkers({ agg }) {
  const [{ readCsv }, { parallel }] = await Promise.all([import('/pkg/io.js'), import('/pkg/parallel.js')]);
  const rows = readCsv(new Blob([`city,n\n${'"a\nb",1\nc,2\n'.repeat(5000)}`]), { types: { n: 'number' } });
  const options = { workers: 2, partSize: 5000 };
  const withUdf = (name) => parallel(rows, { ...options, udf: new URL(name, location.href) });
  return {
    groups: await parallel(rows, options)
      .groupBy('city', { total: agg.sum('n') })
      .toArray(),
    inWorker: await withUdf('/udf.js')
      .toSet()
      .then((found) => [...found]),
    failure: await withUdf('/stray.js')
      .count()
      .catch((error) => error.code),
  };
}

test('Web Workers aggregate a Blob and run a udf, without code generation', {
  timeout: 120_000,
}, async (t) => {
  const chromium = await launchChromium();
  t.after(() => chromium.close());
  const files = {
    '/udf.js': "export default (rows) => rows.map(() => typeof document === 'undefined');",
    '/stray.js': "export default () => new Promise(() => setTimeout(() => { throw new Error('stray'); }));",
  };
  assert.deepEqual(await runInPage(chromium, inWorkers, null, { ...WASM_ONLY, files }), {
    groups: [
      { city: 'a\nb', total: 5000 },
      { city: 'c', total: 10_000 },
    ],
    inWorker: [true],
    failure: 'WORKER_FAILED',
  });
});
