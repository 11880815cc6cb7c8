// Checks the built readers on files that other people made, which are not part of the project:
//
//   node scripts/outside-data.mjs FOLDER
//
//   csv-spectrum/      max-mapper/csv-spectrum: csvs/X.csv reads as json/X.json
//   json-test-suite/   nst/JSONTestSuite: y_* reads as JSON.parse does, and n_* is a ParseError
//   real/              tables from NOAA, the FAA and the World Bank
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ParseError, readCsv, readJson } from 'millrace/io';
import { stop } from './toolchain.mjs';

const [folder] = process.argv.slice(2);
if (folder === undefined) stop('Give the folder of the files: node scripts/outside-data.mjs FOLDER');

function namesIn(path, prefix = '') {
  const names = readdirSync(join(folder, path)).filter((name) => name.startsWith(prefix));
  assert.ok(names.length > 0, `${join(folder, path)} has no ${prefix}* files`);
  return names;
}

/** Checks each file from its path, and again a byte at a time. */
function testEach(path, prefix, check) {
  const names = namesIn(path, prefix);
  test(`${names.length} files in ${path}/${prefix}*`, async () => {
    const failures = [];
    for (const name of names) {
      const file = join(folder, path, name);
      for (const input of [file, Array.from(readFileSync(file), (byte) => Uint8Array.of(byte))]) {
        await check(input, name).catch((error) => failures.push(`${name}: ${error.message}`));
      }
    }
    assert.deepEqual(failures, []);
  });
}

const parsed = (...path) => JSON.parse(readFileSync(join(folder, ...path), 'utf8'));
const wholeDocument = (input) => readJson(input, { path: [] }).toArray();
const table = (name, options) => readCsv(join(folder, 'real', name), options);

async function assertSize(stream, rows, columns) {
  assert.equal(await stream.count(), rows);
  assert.deepEqual(await stream.map((row) => Object.keys(row).length).toSet(), new Set([columns]));
}

testEach('csv-spectrum/csvs', '', async (input, name) => {
  const expected = parsed('csv-spectrum/json', name.replace(/csv$/, 'json'));
  assert.deepEqual(await readCsv(input).toArray(), expected);
});

testEach('json-test-suite', 'y_', async (input, name) => {
  assert.deepEqual(await wholeDocument(input), [parsed('json-test-suite', name)]);
});

testEach('json-test-suite', 'n_', (input) => assert.rejects(wholeDocument(input), ParseError));

test('Seattle weather', () => {
  const types = { date: 'date', pressure: 'number', temperature: 'number', wind: 'number' };
  return assertSize(table('numeric-seattle-weather.csv', { types }), 8759, 4);
});

test('bird strikes', async () => {
  const [name, cost] = ['strings-birdstrikes.csv', 'Cost Total $'];
  await assertSize(table(name), 10_000, 14);
  assert.equal(await table(name, { types: { [cost]: 'number' } }).max(cost), 7_043_545);
  await assert.rejects(table(name).max(cost), { code: 'UNTYPED_COLUMN', message: /types/ });
});

test('life expectancy, below its titles', async () => {
  const name = 'title-rows-worldbank-life.csv';
  const rows = await table(name).toArray();
  assert.equal(rows.length, 264);
  // JavaScript lists the keys that are years first.
  assert.equal(
    Object.keys(rows[0]).find((key) => !/^\d+$/.test(key)),
    'Country Name',
  );
  assert.deepEqual(await table(name, { skipLines: 4 }).toArray(), rows);
});
