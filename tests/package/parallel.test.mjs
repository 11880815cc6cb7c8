import assert from 'node:assert/strict';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { agg, col, desc, MillraceError, ParseError, Stream } from 'millrace';
import { readCsv, readLines, readNdjson, writeCsv } from 'millrace/io';
import { parallel } from 'millrace/parallel';
import { applySteps, assertSameOutcome, runPlan, withPlanInFailure } from '../support/plans.mjs';
import { randomPlan, randomRows } from '../support/plans-random.mjs';
import { runScript } from '../support/processes.mjs';
import { Random } from '../support/random.mjs';
import { folderFor, written } from '../support/written.mjs';

const SEEDS = Number(process.env.MILLRACE_SEEDS ?? 40);
const udf = (body) =>
  `data:text/javascript,${encodeURIComponent(`const { threadId } = process.getBuiltinModule('worker_threads'); export default ${body}`)}`;

function fileOf(t, content, name = 'input') {
  const path = join(folderFor(t), name);
  writeFileSync(path, content);
  return path;
}

/** Everything that a reader shows of an input, in order. */
async function traceOf(read, wrap, skips) {
  const trace = [];
  const stream = wrap(read(skips ? { onBadRecord: (error) => trace.push(error.message) } : {}));
  await stream
    .forEach((item) => void trace.push(item))
    .catch((error) => trace.push([error instanceof ParseError, error.line, error.column, error.message]));
  return trace;
}

test('random plans give the sequential answer, with their steps before or after parallel()', async (t) => {
  const types = { amount: 'number', serial: 'bigint', city: 'string', placed: 'date', paid: 'boolean' };
  const columns = Object.entries(types).map(([name, type]) => ({
    path: [name],
    kind: type === 'string' ? 'text' : type,
  }));
  const values = {
    number: [0, 1, 2, 2, -4, 0.5],
    bigint: [1n, -2n, 2n ** 64n],
    text: ['a', 'B', 'a\nb', '"\n', 'é,'],
    date: [new Date(0), new Date(1e12)],
    boolean: [true, false],
  };
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = new Random(seed);
    const items = randomRows(random, 60, { columns, values });
    const path = fileOf(t, await written(writeCsv, items, { columns: Object.keys(types) }));
    const plan = randomPlan(random, {
      columns,
      values,
      mostSteps: 3,
      steps: 'where where select map groupBy groupBy orderBy take drop distinct'.split(' '),
    });
    const before = random.below(plan.steps.length + 1);
    await withPlanInFailure({ seed, items, plan }, async () => {
      const divided = parallel(applySteps(readCsv(path, { types }), plan.steps.slice(0, before)), {
        workers: 2,
        partSize: 300,
      });
      const actual = await runPlan(divided, { ...plan, steps: plan.steps.slice(before) });
      const expected = await runPlan(readCsv(path, { types }), plan);
      if (expected.error) assert.equal(actual.error?.name, expected.error.name);
      else assertSameOutcome(actual, expected);
    });
  }
});

test('an untidy CSV gives the same rows, errors and lines wherever its parts are cut', async (t) => {
  const cells = {
    amount: ['1', '2', '', '3', '4', '"1,5"', '"1,234"'],
    placed: ['2024-03-04', '', '2024-03-05', '13/04/2024', '03/04/2024'],
    note: [
      'a',
      '\ufeffb',
      '""',
      '5" nail',
      '6"',
      '"a\nb"',
      '"\n1,,x\n2,,y\n"',
      '"x""\r\n""y"',
      `"${'\nlong'.repeat(40)}"`,
    ],
  };
  for (let seed = 0; seed < SEEDS / 2; seed++) {
    const random = new Random(seed);
    const row = () =>
      Object.values(cells)
        .map((choices) => random.pick(choices))
        .join();
    const lines = random.list(120, () => (random.below(12) ? row() : random.pick(['', '# "', ',,', 'a'])));
    const end = random.pick(['\n', '\r\n', '\r']);
    const text =
      ['Title,,', 'amount,placed,note', '1,2024-01-01,a', ...lines].join(end) +
      random.pick(['', end, `${end}"open`]);
    const input = seed % 4 === 0 ? new Blob([text]) : fileOf(t, text);
    const read = (more) =>
      readCsv(input, { types: { amount: 'number', placed: 'date' }, comment: '#', ...more });
    const divide = (stream) => parallel(stream, { workers: 2, partSize: random.pick([5, 37, 200]) });
    assert.deepEqual(
      await traceOf(read, divide, seed % 5 > 0),
      await traceOf(read, (stream) => stream, seed % 5 > 0),
      `seed ${seed}`,
    );
  }
});

test('lines and NDJSON are cut at any line end', async (t) => {
  const path = fileOf(t, `\ufeff${'{"a":"\\""}\r\n\r{"a":9007199254740993}\n\ufeff1\n\n'.repeat(20)}2`);
  for (const read of [() => readLines(path), (more) => readNdjson(path, more)]) {
    const divide = (stream) => parallel(stream, { workers: 2, partSize: 7 });
    assert.deepEqual(await traceOf(read, divide, true), await traceOf(read, (stream) => stream, true));
  }
});

test('undecodable bytes in a later part give the sequential error', async (t) => {
  const path = fileOf(t, Buffer.from(`${'a\n'.repeat(30)}é\n`, 'latin1'));
  const read = () => readLines(path, { encoding: 'utf8' });
  const divide = (stream) => parallel(stream, { workers: 1, partSize: 20 });
  assert.deepEqual(await traceOf(read, divide), await traceOf(read, (stream) => stream));
});

test('ranges and typed arrays are divided, and a sum does not depend on the number of workers', async () => {
  const [fractions, floats] = [
    Stream.range(0.1, 30, 0.07),
    Float64Array.from({ length: 5000 }, (_, index) => 1 / (index + 1)),
  ];
  assert.deepEqual(await parallel(fractions, { partSize: 50 }).toArray(), fractions.toArray());
  assert.deepEqual(await parallel(Stream.from(Buffer.from('abcde')), { partSize: 2 }).toArray(), [
    ...Buffer.from('abcde'),
  ]);
  assert.equal(
    await parallel(Stream.range(5, -500, -3).toAsync(), { partSize: 20 }).average(),
    Stream.range(5, -500, -3).average(),
  );
  const sums = await Promise.all(
    [1, 3].map((workers) => parallel(Stream.from(floats), { workers, partSize: 300 }).sum()),
  );
  assert.equal(sums[0], sums[1]);
  assert.ok(Math.abs(sums[0] - Stream.from(floats).sum()) < 1e-12);
  const none = parallel(Stream.range(100).where(col().lt(0)), { partSize: 50 });
  assert.deepEqual(
    [await none.count(), await none.sum(), await none.min(), await none.average()],
    [0, 0, undefined, undefined],
  );
});

describe('udf', () => {
  test('maps each part in a worker, to a stream or to a result', async (t) => {
    const path = fileOf(t, `n\n${'1\n2\n3\n'.repeat(100)}`);
    const orders = readCsv(path, { types: { n: 'number' } }).where('n', '>', 1);
    const run = (body) => parallel(orders, { udf: udf(body), workers: 2, partSize: 100 });
    assert.equal(
      await run('rows => rows.aggregate(0, (sum, row) => sum + row.n)').reduce((a, b) => a + b),
      500,
    );
    assert.equal(await run('rows => rows.count()').sum(), 200);
    const threads = await run('rows => rows.take(1).map(() => threadId)').toArray();
    assert.ok(threads.length > 4 && !threads.includes(0), `${threads}`);
  });

  test('sees the whole of a small, compressed or merged input as one part', async (t) => {
    const count = { udf: udf('part => part.count()') };
    assert.deepEqual(await parallel(readLines(fileOf(t, 'a\nb')), count).toArray(), [2]);
    assert.deepEqual(
      await parallel(readLines(fileOf(t, gzipSync('a\nb'), 'x.gz')), { ...count, partSize: 1 }).toArray(),
      [2],
    );
    assert.deepEqual(await parallel(Stream.range(100).take(30), { ...count, partSize: 7 }).toArray(), [30]);
  });

  test('moves a few slow items to workers', async () => {
    const slow = udf(
      'part => part.map(() => (Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25), threadId))',
    );
    assert.notEqual(await parallel(Stream.range(3), { udf: slow }).last(), 0);
  });

  test('is held back by a slow consumer', async (t) => {
    const log = fileOf(t, '');
    const body = `part => part.tap(n => n % 1000 || process.getBuiltinModule('fs').appendFileSync(${JSON.stringify(log)}, '.'))`;
    for await (const n of parallel(Stream.range(Infinity), { udf: udf(body), workers: 2, partSize: 1e9 })) {
      if (n === 0) await new Promise((resolve) => setTimeout(resolve, 300));
      else break;
    }
    assert.ok(readFileSync(log).length < 100);
  });

  test("a line counts from the start of the file, unless the udf's own parser failed", async (t) => {
    const path = fileOf(t, `${'"1"\n'.repeat(50)}"1\\nx"\n?`);
    const run = (body) => parallel(readNdjson(path), { udf: udf(body), workers: 1, partSize: 20 }).count();
    await assert.rejects(run('part => part.map(String)'), { line: 52 });
    const io = JSON.stringify(import.meta.resolve('millrace/io'));
    await assert.rejects(run(`part => part.flatMap(async text => (await import(${io})).parseNdjson(text))`), {
      line: 2,
    });
  });

  test('errors keep their class and properties, and come after the items before them', async () => {
    const [seen, run] = [
      [],
      (body) => parallel(Stream.range(100), { udf: udf(body), workers: 2, partSize: 10 }),
    ];
    const failing = run(
      'part => part.tap(n => { if (n === 25) throw Object.assign(new RangeError("no"), { code: 7, f() {} }); })',
    );
    await assert.rejects(
      failing.forEach((n) => void seen.push(n)),
      (error) => error instanceof RangeError && error.code === 7 && error.message === 'no',
    );
    assert.deepEqual(seen, Stream.range(25).toArray());
    await assert.rejects(
      run('part => part.toMap(() => 1)').count(),
      (error) => error instanceof MillraceError && error.code === 'DUPLICATE_KEY',
    );
    await assert.rejects(run('part => part.map(() => () => 1)').count(), /cannot copy an item/);
    await assert.rejects(run('5').count(), /default export/);
    await assert.rejects(parallel(Stream.range(9), { udf: new URL('missing.js', import.meta.url) }).count(), {
      code: 'WORKER_FAILED',
      message: /missing\.js/,
    });
  });
});

describe('every ending stops the workers, and the process exits by itself', { concurrency: 2 }, () => {
  const endings = {
    take: /^\[0,1,2\]/,
    abandoned: /^0/,
    abort: /timeout/,
    abortedSum: /timeout/,
    exit: /^WORKER_FAILED .*code 3/,
    crash: /^WORKER_FAILED .*stray/,
    consumer: /^RangeError/,
  };
  for (const [name, expected] of Object.entries(endings)) {
    test(name, async () =>
      assert.match((await runScript('tests/scripts/parallel-endings.mjs', name)).stdout, expected),
    );
  }
});

test('a callback or a bad option is an error that names it', () => {
  const range = Stream.range(9);
  for (const stream of [
    range.map(String),
    range.orderBy(desc((n) => n)),
    range.toAsync().map(String, { concurrency: 2 }),
    readCsv('x', { types: { a: String } }),
  ]) {
    assert.throws(() => parallel(stream), { name: 'TypeError', message: /callback.*udf/ });
  }
  assert.throws(() => parallel(range, { workers: 0 }), /workers/);
  assert.throws(() => parallel(range, { udf: './udf.js' }), /import\.meta\.url/);
  assert.throws(() => parallel(range, { udf: () => 1 }), /URL of a module/);
  assert.throws(() => parallel([1]), /a Stream/);
});

test("a CSV's columns are checked for the steps that the workers do not run", async (t) => {
  const path = fileOf(t, `cost,2024\n${'983,1\n7043545,2\n'.repeat(50)}`);
  const rest = parallel(readCsv(path), { partSize: 100 }).drop(1);
  await assert.rejects(rest.max('cost'), { code: 'UNTYPED_COLUMN' });
  await assert.rejects(rest.where('price', 'x').count(), { code: 'UNKNOWN_FIELD' });
  assert.equal(await written(writeCsv, rest.take(1)), 'cost,2024\n7043545,2\n');
});

test('progress adds up, and a file that is replaced meanwhile is an error', async (t) => {
  const [text, reports] = ['line\n'.repeat(200), []];
  const path = fileOf(t, text);
  await parallel(readLines(path, { onProgress: (report) => reports.push(report) }), {
    partSize: 100,
  }).count();
  assert.deepEqual(reports.at(-1), { bytes: 1000, totalBytes: 1000, records: 200 });
  const replace = (_, index) => index === 0 && renameSync(fileOf(t, text), path);
  await assert.rejects(parallel(readLines(path), { workers: 1, partSize: 100 }).forEach(replace), /replaced/);
  await assert.rejects(parallel(readLines(`${path}.none`)).count(), { code: 'ENOENT' });
});

test('explain() shows what the workers run', () => {
  const text = parallel(readCsv('orders.csv').where('a', 'b'), { workers: 2 })
    .groupBy('c', { n: agg.count() })
    .orderBy('n')
    .explain();
  assert.match(
    text,
    /^parallel\(readCsv\("orders.csv"\), up to 2 workers\)\n.*where.*into the workers\n.*groupBy.*into the workers\n.*orderBy.*not pushed/,
  );
});
