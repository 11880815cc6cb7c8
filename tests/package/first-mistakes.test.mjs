// Habits from other libraries that would otherwise give a wrong result, or an error that shows no way out.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AsyncStream, col, desc, Stream } from 'millrace';
import { parseCsv, parseLines, readCsv, readLines } from 'millrace/io';
import { parallel } from 'millrace/parallel';

const rows = Stream.of({ a: 2, b: 1 }, { a: 1, b: 1 });
const signal = AbortSignal.abort();
const udfOf = (body) => new URL(`data:text/javascript,export default ${body}`);
const udf = udfOf('row => ({ ...row, seen: true })');

const MISTAKES = {
  'Date as a type': [() => parseCsv('a\n2024-01-31', { types: { a: Date } }), /"a".*'date'/],
  'Boolean as a type': [() => parseCsv('a\nfalse', { types: { a: Boolean } }), /"a".*'boolean'/],
  'a path as the text of a CSV': [() => parseCsv('data/orders.csv'), /readCsv/],
  'a list of paths': [() => readCsv(['a.csv', 'b.csv.gz']), /flatMap/],
  'a key as a comparator': [() => rows.sort((row) => row.a), /orderBy/],
  'a comparator as a key': [() => Stream.of(2, 1).orderBy((x, y) => x - y), /sort\(compare\)/],
  'a comparator as a descending key': [() => rows.orderBy(desc((x, y) => x.a - y.a)), /sort\(compare\)/],
  'a udf that returns nothing': [
    () => parallel(Stream.range(1), { udf: udfOf('rows => { rows.map(String) }') }).toArray(),
    /returned nothing/,
  ],
  'two keys for distinct': [() => rows.distinct('b', 'a'), /groupBy/],
  'a callback for groupBy': [() => rows.groupBy((row) => row.a), /map\(\) first/],
  'a nested field for groupBy': [() => rows.groupBy(col('a', 'b')), /map\(\) first/],
  'a path as a target': [() => rows.to('out.csv'), /writeCsv\(path\)/],
  'concurrency on a Stream': [() => rows.map(String, { concurrency: 2 }), /AsyncStream/],
  'concurrency for filter': [() => AsyncStream.of(1).filter(Boolean, { concurrency: 2 }), /map\(\)/],
  'a signal for toArray': [() => AsyncStream.of(1).toArray({ signal }), /withSignal/],
  'a signal for to': [() => rows.to(String, { signal }), /withSignal/],
  'a udf that takes a row': [() => parallel(Stream.range(1), { udf }).toArray(), /rows\.map/],
};

for (const [name, [mistake, message]] of Object.entries(MISTAKES)) {
  test(`${name} is refused with the way out`, () =>
    assert.rejects(async () => mistake(), { name: 'TypeError', message }));
}

test('text that only mentions a file is still data', async () => {
  assert.deepEqual(parseCsv('a.csv\n', { header: false }).toArray(), [['a.csv']]);
  assert.deepEqual(parseLines('a.csv').toArray(), ['a.csv']);
  assert.deepEqual(await readLines(['a.log\n', 'b.log']).toArray(), ['a.log', 'b.log']);
});

test('a key whose index has a default is not taken for a comparator', () => {
  assert.equal(
    Stream.of('a', 'b', 'c')
      .orderBy((_, index = 0) => -index)
      .join(''),
    'cba',
  );
});

test("a part for which the udf's terminal finds nothing gives no item", async () => {
  for (const source of [Stream.range(9), AsyncStream.range(9)]) {
    const options = { udf: udfOf('part => part.filter(n => n > 4).first()'), partSize: 3, workers: 1 };
    assert.deepEqual(await parallel(source, options).toArray(), [5, 6]);
  }
});
