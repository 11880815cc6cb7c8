// Runs in Jest and Vitest. What Node's own modules make is of another realm than a Jest test's classes.
import { Buffer } from 'node:buffer';
import { statSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { col, ParseError, Stream } from 'millrace';
import { parseCsv, readCsv, readNdjson, writeNdjson } from 'millrace/io';
import { parallel } from 'millrace/parallel';
import { sqlite } from 'millrace/sql';
import { everything, ORDERS } from './pipelines.js';

const { expect, test } = globalThis;
const failureOf = (running) => running.catch((error) => error);

test('pipelines', async () => {
  writeFileSync('orders.csv', ORDERS);
  const outcome = await everything({ file: 'orders.csv', udf: pathToFileURL('udf.js') });
  expect(outcome).toEqual(JSON.parse(process.env.EXPECTED));
});

test("rows and dates are of the test's own classes", () => {
  const rows = parseCsv(Buffer.from('day\n2020-01-02'), { types: { day: 'date' } }).toArray();
  expect(rows).toStrictEqual([{ day: new Date('2020-01-02') }]);
});

test('rows from workers', async () => {
  writeFileSync('days.csv', `day\n${'2020-01-02\n'.repeat(20)}`);
  const rows = await parallel(readCsv('days.csv', { types: { day: 'date' } }), {
    workers: 1,
    partSize: 100,
  }).toArray();
  expect(rows).toEqual(Array(20).fill({ day: new Date('2020-01-02') }));
});

test('dates, arrays and objects of another realm', async () => {
  const { mtime } = statSync('package.json');
  const rows = runInNewContext('[{ day: new Date(0) }, { day: new Date(8e15) }]');
  expect(Stream.from(rows).where('day', '<', mtime).count()).toBe(1);
  expect(Stream.from(runInNewContext('new Float64Array(1e5).fill(2)')).map(col().mul(2)).sum()).toBe(4e5);
  expect(() => Stream.of(rows[0].day).sum()).toThrow('the date 1970-01-01');
  await Stream.from(rows).take(1).to(writeNdjson('days.ndjson'));
  expect(await readNdjson('days.ndjson').toArray()).toStrictEqual([{ day: '1970-01-01T00:00:00.000Z' }]);
});

test("errors are of the test's own classes", async () => {
  expect(() => parseCsv('a\n"').count()).toThrow(ParseError);
  expect(() => Stream.of('a').sum()).toThrow(TypeError);
  expect(await failureOf(readCsv('missing.csv').count())).toMatchObject({ code: 'ENOENT' });
  const udf = 'data:text/javascript,export default () => { throw new RangeError("far") }';
  const error = await failureOf(parallel(Stream.range(4), { workers: 1, partSize: 2, udf }).count());
  expect(error).toBeInstanceOf(RangeError);
  expect(error.message).toBe('far');
});

test('a udf in the calling thread', async () => {
  writeFileSync('total.cjs', 'module.exports = (part) => part.sum();');
  expect(await parallel(Stream.of(1, 2), { udf: pathToFileURL('total.cjs') }).toArray()).toEqual([3]);
});

const nodeSqlite = process.getBuiltinModule('node:sqlite');

(nodeSqlite ? test : test.skip)('SQLite stores bytes of another realm as bytes', async () => {
  const connection = new nodeSqlite.DatabaseSync(':memory:');
  connection.exec('create table files (data blob)');
  const db = sqlite(connection);
  await Stream.of({ data: runInNewContext('Uint8Array.of(1, 2)') }).to(db.into('files'));
  expect(db.query('select hex(data) as data from files').toArray()).toEqual([{ data: '0102' }]);
});
