import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { launchChromium, runInPage, WASM_ONLY } from './chromium.mjs';

const ORDERS = `city,amount\n${'Köln,5\n"Ulm, Donau",7\r\nKöln,2\n'.repeat(10_000)}`;
const files = { '/orders.csv': ORDERS, '/orders.csv.gz': gzipSync(ORDERS) };

async function totalsFromEachInput({ agg }) {
  const { readCsv, readLines } = await import('/pkg/io.js');
  const blobOf = async (url) => (await fetch(url)).blob();
  const inputs = {
    blob: await blobOf('/orders.csv'),
    response: () => fetch('/orders.csv'),
    gzipFile: new File([await blobOf('/orders.csv.gz')], 'orders.csv.gz'),
    gzipStream: async () => (await fetch('/orders.csv.gz')).body.pipeThrough(new DecompressionStream('gzip')),
  };
  const outcomes = {};
  for (const [kind, input] of Object.entries(inputs)) {
    const orders = readCsv(input, { types: { amount: 'number' } });
    const totals = await orders.groupBy('city', { total: agg.sum('amount') }).toArray();
    outcomes[kind] = { totals, last: await orders.last(), lines: await readLines(input).count() };
  }
  return outcomes;
}

async function errorsOfBadInputs({ MillraceError }) {
  const { readCsv } = await import('/pkg/io.js');
  const cut = new File([(await (await fetch('/orders.csv.gz')).blob()).slice(0, -9)], 'orders.csv.gz');
  const errorOf = async (open) => {
    try {
      return await readCsv(open()).count();
    } catch (error) {
      return error instanceof MillraceError ? `${error.code}: ${error.message}` : String(error);
    }
  };
  const inputs = [
    () => fetch('/missing.csv'),
    () => cut,
    () => new Blob(['a,b\n1,2\n"3']),
    () => 'orders.csv',
  ];
  return Promise.all(inputs.map(errorOf));
}

async function writeToPrivateFile() {
  const { readCsv, writeCsv } = await import('/pkg/io.js');
  const handle = await (await navigator.storage.getDirectory()).getFileHandle('out.csv', { create: true });
  const orders = readCsv(fetch('/orders.csv')).where('city', '!=', 'Köln');
  const count = await orders.to(writeCsv(await handle.createWritable()));
  return { count, text: await (await handle.getFile()).text() };
}

describe('millrace/io in Chromium', { timeout: 120_000 }, () => {
  let chromium;
  before(async () => {
    chromium = await launchChromium();
  });
  after(() => chromium?.close());

  for (const [setting, policy] of Object.entries({ allowed: {}, forbidden: WASM_ONLY })) {
    test(`reads a Blob, a Response and gzip where eval is ${setting}`, async () => {
      const totals = [
        { city: 'Köln', total: 70_000 },
        { city: 'Ulm, Donau', total: 70_000 },
      ];
      const each = { totals, last: { city: 'Köln', amount: 2 }, lines: 30_001 };
      assert.deepEqual(await runInPage(chromium, totalsFromEachInput, null, { ...policy, files }), {
        blob: each,
        response: each,
        gzipFile: each,
        gzipStream: each,
      });
    });
  }

  test('names the cause of each failure', async () => {
    const [missing, cut, malformed, path] = await runInPage(chromium, errorsOfBadInputs, null, { files });
    assert.match(missing, /^INPUT_FAILED: .*missing\.csv has the status 404/);
    assert.match(cut, /^INPUT_FAILED: .*cut short/);
    assert.match(malformed, /^PARSE_ERROR: Line 3: .*never closes/);
    assert.match(path, /^UNSUPPORTED_PLATFORM: /);
  });

  test('writes a CSV to a file of the page', async () => {
    assert.deepEqual(await runInPage(chromium, writeToPrivateFile, null, { files }), {
      count: 10_000,
      text: `city,amount\n${'"Ulm, Donau",7\n'.repeat(10_000)}`,
    });
  });
});
