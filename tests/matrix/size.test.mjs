import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { encoded as engine } from '../../pkg-template/generated/engine.js';
import { Project } from '../consumer/project.mjs';

const MOST_BYTES = 64 * 1024;

const project = await Project.withTarball();

async function bundleOf(name, entry) {
  const { outputFiles } = await build({
    stdin: { contents: `export { ${name} } from '${entry}'`, resolveDir: project.folder },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}

async function sampleOfWasm(module) {
  const { encoded } = await import(`../../pkg-template/generated/${module}.js`);
  // Characters that no minifier escapes.
  const runs = encoded.slice(encoded.length / 2).match(/[\w%&()*+,.-]{20,40}/g);
  // The modules have some code in common.
  return runs.find((run) => module === 'engine' || !engine.includes(run));
}

/** A mark of each part's JavaScript and of its wasm, and an import that brings them. */
const PARTS = {
  kernels: { marks: [await sampleOfWasm('kernels')], by: ['col', 'millrace'] },
  readers: { marks: ['maxRecordBytes', await sampleOfWasm('readers')], by: ['readCsv', 'millrace/io'] },
  SQL: { marks: ['upsertOn', await sampleOfWasm('sql')], by: ['sqlite', 'millrace/sql'] },
  workers: { marks: ['new Worker', await sampleOfWasm('parallel')], by: ['parallel', 'millrace/parallel'] },
};

const onlyStream = await bundleOf('Stream', 'millrace');

for (const [part, { marks, by }] of Object.entries(PARTS)) {
  test(`a bundle of Stream has no ${part}, whose marks are found in one of ${by[0]}`, async () => {
    const foundIn = (bundle) => marks.filter((mark) => bundle.includes(mark));
    assert.deepEqual(foundIn(await bundleOf(...by)), marks);
    assert.deepEqual(foundIn(onlyStream), []);
  });
}

test('a bundle of Stream is at most 64 KB gzipped, and one of readCsv is not', async (t) => {
  const sizeOf = (bundle) => gzipSync(bundle, { level: 9 }).length;
  t.diagnostic(`Stream: ${sizeOf(onlyStream)} bytes`);
  assert.ok(onlyStream.includes(await sampleOfWasm('engine')), 'The bundle lacks its wasm.');
  assert.ok(sizeOf(await bundleOf('readCsv', 'millrace/io')) > MOST_BYTES);
  assert.ok(sizeOf(onlyStream) <= MOST_BYTES, `It has ${sizeOf(onlyStream)} bytes.`);
});
