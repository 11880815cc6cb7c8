import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/toolchain.mjs';
import { press, textOnce, useDemo } from './site.mjs';

const open = useDemo();

const choose = (page, name, text) =>
  page.setInputFiles('#picker', { name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const select = (page, label, option) =>
  page.getByLabel(label, { exact: true }).selectOption({ label: option });

async function tableOf(page) {
  await page.locator('#results:not([inert])').waitFor();
  return page.$$eval('#table tr', (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
}

async function addFilter(page, number, column, operator, value) {
  await press(page, 'Add a filter');
  await select(page, `Filter ${number} column`, column);
  await select(page, `Filter ${number} operator`, operator);
  if (value === undefined) return;
  await page.getByLabel(`Filter ${number} value`).fill(value);
  await page.getByLabel(`Filter ${number} value`).blur();
}

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFileSync(await download.path(), 'utf8');
}

test('a generated sample is grouped, charted and downloaded, and agrees with a plain loop', async (t) => {
  const page = await open(t);
  await press(page, 'Generate a sample');
  const [header, top, ...rest] = await tableOf(page);
  assert.deepEqual([header, rest.length], [['city', 'rows', 'sum'], 9]);
  assert.match(await page.textContent('#figures'), /^200,000 rows · .* MB\/s$/);
  assert.match(await page.textContent('#query-plan'), /pushed down into the CSV parser/);
  assert.equal(await page.getByLabel('Type of order').inputValue(), 'string');
  assert.equal(await page.getByLabel('Type of day').inputValue(), 'date');
  assert.equal(await page.locator('#chart li').count(), 10);

  const amounts = (await downloaded(page, 'Save the sample'))
    .split('\n')
    .map((line) => line.split(','))
    .filter((cells) => cells[2] === top[0] && cells.at(-2) > 50)
    .map((cells) => Number(cells.at(-2)));
  const [line] = (await downloaded(page, 'Download all as NDJSON')).split('\n');
  assert.deepEqual(JSON.parse(line), {
    city: top[0],
    rows: amounts.length,
    sum: amounts.reduce((a, b) => a + b),
  });
});

test('a dropped NDJSON file shows 100 rows, and downloads all that match', async (t) => {
  const page = await open(t);
  const text = Array.from({ length: 500 }, (_, n) => JSON.stringify({ n, tags: [n], odd: n % 2 === 1 })).join(
    '\n',
  );
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], 'log.jsonl'));
    return transfer;
  }, text);
  await page.dispatchEvent('#drop', 'drop', { dataTransfer });
  await tableOf(page);
  assert.deepEqual(await page.locator('#columns code').allTextContents(), ['number', 'mixed', 'boolean']);

  await addFilter(page, 1, 'n', '>=', '100');
  await addFilter(page, 2, 'odd', '=');
  const table = await tableOf(page);
  assert.deepEqual([table.length, table[1]], [101, ['101', '[101]', 'true']]);
  const lines = (await downloaded(page, 'Download all as CSV')).trimEnd().split('\n');
  assert.deepEqual([lines.length, lines[0], lines.at(-1)], [201, 'n,tags,odd', '499,[499],true']);
});

test('dates, empty cells and a changed type filter as they should', async (t) => {
  const page = await open(t);
  await choose(page, 'a.csv', 'id;day;note\n007;2024-01-01;x\n008;2024-02-01;\n009;2024-03-01;y\n');
  await addFilter(page, 1, 'day', '>=', '2024-02-01');
  await addFilter(page, 2, 'note', 'is not empty');
  assert.deepEqual((await tableOf(page)).slice(1), [['009', '2024-03-01', 'y']]);
  await press(page, 'Remove filter 2');
  await select(page, 'Type of id', 'bigint');
  await addFilter(page, 2, 'id', '<', '9');
  assert.deepEqual((await tableOf(page)).slice(1), [['8', '2024-02-01', '']]);
});

test('odd names stay text on the page and in the copied code, which Node runs as it is', async (t) => {
  const page = await open(t, { permissions: ['clipboard-read', 'clipboard-write'] });
  const [name, group, cell] = [`it's "a".csv`, '<i>"), `x` \\', '<b>bold</b>'];
  const text = `"${group.replace('"', '""')}",__proto__\n${cell},2\n${cell},3\nplain,4\n`;
  await choose(page, name, text);
  await addFilter(page, 1, group, '!=', '"); \\');
  await select(page, 'Group by', group);
  await select(page, 'Measure', 'sum of __proto__');
  assert.deepEqual(await tableOf(page), [
    [group, 'rows', 'sum'],
    [cell, '2', '5'],
    ['plain', '1', '4'],
  ]);
  assert.equal(await page.locator('#files :is(b, i)').count(), 0);

  await press(page, 'Copy code');
  await textOnce(page, '#copied', 'Copied');
  const folder = mkdtempSync(join(tmpdir(), 'millrace-demo-'));
  t.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(root, join(folder, 'node_modules', 'millrace'));
  writeFileSync(join(folder, name), text);
  writeFileSync(join(folder, 'query.mjs'), await page.evaluate(() => navigator.clipboard.readText()));
  const output = execFileSync(process.execPath, ['query.mjs'], { cwd: folder, encoding: 'utf8' });
  assert.match(output, /'<b>bold<\/b>'\W+2\W+5\W+1\W+'plain'\W+1\W+4/);
});

test('a bad file shows its error with the line, and no result', async (t) => {
  const page = await open(t);
  const rows = 'a,1\nb,2\n'.repeat(1000);
  for (const [name, text, message] of [
    ['late.csv', `kind,n\n${rows}a,many\n`, /Line 2002, column "n"/],
    ['broken.ndjson', '{"a":1}\n{"a":}\n', /Line 2, column 6/],
    ['numbers.ndjson', '1\n', /Record 1 is not an object/],
    ['empty.csv', '', /has no columns/],
  ]) {
    await choose(page, name, text);
    await textOnce(page, '#file-error', message);
    assert.equal(await page.isVisible('#results'), false, name);
  }
});

test('a download that meets a bad row fails with its line', async (t) => {
  const page = await open(t);
  await choose(page, 'late.csv', `n\n${'12\n'.repeat(2000)}many\n`);
  await tableOf(page);
  await press(page, 'Download all as CSV');
  assert.match(await textOnce(page, '#file-error'), /Line 2002/);
});

test('a query shows progress while the page goes on working, and is cancelled', async (t) => {
  // A file without an end, so that no machine is fast enough to finish before the cancellation.
  const workerPrelude = `File.prototype.stream = function () {
    const file = this;
    let start = 0;
    return new ReadableStream({ async pull(queue) {
      const rest = file.slice(start);
      start = 'kind,n\\n'.length;
      queue.enqueue(new Uint8Array(await rest.arrayBuffer()));
    } });
  };`;
  const page = await open(t, { workerPrelude });
  await choose(page, 'long.csv', `kind,n\n${'a,1\nb,2\n'.repeat(10_000)}`);
  await textOnce(page, '#figures', /\d{3},\d{3} rows.*MB\/s/);
  await press(page, 'Words');
  await textOnce(page, '#lazy .ending', '"go on up"');
  assert.equal(await page.textContent('#file-status'), 'Reading…');
  await press(page, 'Cancel');
  await textOnce(page, '#file-status', 'Cancelled');
  assert.equal(await page.isVisible('#results'), false);
});
