// Reading and loading, wherever all databases behave alike.
import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import { AsyncStream, agg, col, desc, MillraceError, Stream } from 'millrace';
import { assertRejectsExactly, assertRejectsNaming } from '../support/assertions.mjs';
import {
  CREATE_ORDERS,
  created,
  createNumbers,
  describeOnEachDatabase,
  ORDERS,
  sqlOf,
} from './databases.mjs';

const AWKWARD = [
  'a"b',
  "it's",
  '100%',
  'a_b',
  '?',
  '$1',
  '__proto__',
  '\\',
  '{a,b}',
  'NULL',
  '_1',
  "'); --",
  'é😀',
  '`a\n',
];

/** SQLite throws where PostgreSQL rejects. */
const attempt = async (action) => action();

describeOnEachDatabase((context) => {
  const { dialect, exec } = context;
  const table = (name = 'orders') => context.db.table(name);
  const rowsOf = (name) => table(name).orderBy('id').toArray();
  const load = (rows, name = 'orders', options = {}) => Stream.from(rows).to(context.db.into(name, options));
  beforeEach(() => exec(CREATE_ORDERS));

  test('steps keep their written order', async () => {
    const ids = (stream) => stream.map((row) => row.id).toArray();
    const sorted = table().orderBy('id');
    assert.deepEqual(await ids(sorted.take(2).where('city', 'Kiel')), [1]);
    assert.deepEqual(await ids(sorted.where('city', 'Kiel').take(2)), [1, 3]);
    assert.deepEqual(await ids(sorted.take(3).drop(1)), [2, 3]);
    assert.deepEqual(await ids(table().orderBy(desc('amount'))), [2, 3, 1, 4, 5]);
    assert.deepEqual(await ids(sorted.where(col('id').div(2).eq(1.5))), [3]);
    const totals = table().groupBy('city', { total: agg.sum('amount'), orders: agg.count() });
    assert.deepEqual(await totals.where('orders', '>', 1).toArray(), [
      { city: 'Kiel', total: 17.5, orders: 2 },
    ]);
  });

  test('statistics are numbers, also of nothing', async () => {
    const statistics = (stream) =>
      Promise.all([stream.count(), ...['sum', 'min', 'max', 'average'].map((name) => stream[name]('id'))]);
    assert.deepEqual(await statistics(table()), [5, 15, 1, 5, 3]);
    assert.deepEqual(await statistics(table().where('id', 0)), [0, 0, undefined, undefined, undefined]);
    assert.equal(await table().where('id', 0).sum('amount'), 0);
    assert.equal(await table().where('id', 0).first(), undefined);
  });

  test('both infinities add up to NaN', async () => {
    await load([
      { id: 6, city: 'Jena', amount: Infinity },
      { id: 7, city: 'Jena', amount: -Infinity },
    ]);
    assert.deepEqual([await table().sum('amount'), await table().average('amount')], [NaN, NaN]);
    const totals = (stream) =>
      stream
        .groupBy('city', { total: agg.sum('amount'), mean: agg.average('amount') })
        .orderBy('total')
        .toArray();
    assert.deepEqual(await totals(table()), totals(Stream.from(await rowsOf())));
  });

  test('awkward names and values stay text', async () => {
    const quoted = (name) => `"${name.replaceAll('"', '""')}"`;
    const name = AWKWARD.join('').slice(0, 50);
    await exec(created(quoted(name), `id integer, ${AWKWARD.map((column) => `${quoted(column)} text`)}`));
    // Enough rows for the way that long results are built.
    const rows = Array.from({ length: AWKWARD.length * 40 }, (_, id) =>
      Object.fromEntries([['id', id], ...AWKWARD.map((column) => [column, AWKWARD[id % AWKWARD.length]])]),
    );
    await load(rows, name);
    assert.deepEqual(await rowsOf(name), rows);
    for (const text of AWKWARD) {
      for (const [op, value] of [
        ['=', text],
        ['in', [text]],
        ['contains', text],
        ['startsWith', '%'],
        ['endsWith', '_b'],
      ]) {
        const run = (stream) =>
          stream.where(text, op, value).groupBy(text, { rows: agg.count() }).orderBy(text).toArray();
        assert.deepEqual(await run(table(name)), run(Stream.from(rows)));
      }
    }
  });

  test('an unknown table or column is an error that names it', async () => {
    await assertRejectsNaming(
      attempt(() => table('missing').count()),
      MillraceError,
      '"missing"',
    );
    await assertRejectsNaming(
      attempt(() => table('shop.orders').count()),
      MillraceError,
      '[schema, name]',
    );
    await assertRejectsNaming(load(ORDERS, 'missing'), MillraceError, '"missing"');
    for (const action of [
      () => table().where('town', 'Kiel').toArray(),
      () => table().select('town').toArray(),
      () => table().orderBy('town').first(),
      () => table().sum('town'),
      () => context.db.query('SELECT * FROM orders').where('town', 'Kiel').toArray(),
      () => load([{ id: 9, town: 'Kiel' }]),
      () => load([{ id: 9 }], 'orders', { upsertOn: 'town' }),
    ]) {
      await assertRejectsNaming(attempt(action), MillraceError, 'town', 'city');
    }
  });

  test('text against a number is an error that names the field', async () => {
    await assertRejectsNaming(
      attempt(() => table().where('city', '>', 5).count()),
      TypeError,
      'city',
    );
    await assertRejectsNaming(
      attempt(() => table().where('amount', '5').count()),
      TypeError,
      'amount',
    );
    await assertRejectsNaming(
      attempt(() => table().where('id', 'in', ['1']).count()),
      TypeError,
      'id',
    );
    await assertRejectsNaming(
      attempt(() => table().sum('city')),
      TypeError,
      'city',
    );
  });

  test('each run meets the table as it is then', async () => {
    const [first, atFive, count] = [
      table('changing').take(1),
      table('changing').where('a', 5),
      table('changing').where('b', 1),
    ];
    const recreate = (columns, cells) =>
      exec(`${created('changing', columns)} INSERT INTO changing VALUES ${cells}`);
    await recreate('a integer', '(5)');
    assert.deepEqual([await first.toArray(), await atFive.count()], [[{ a: 5 }], 1]);
    await exec('ALTER TABLE changing ADD b integer DEFAULT 1');
    assert.equal(await count.count(), 1);
    await exec('ALTER TABLE changing ADD c integer');
    assert.deepEqual(await first.toArray(), [{ a: 5, b: 1, c: null }]);
    await recreate('a text, b integer, c integer', "('5', 1, 1)");
    await assertRejectsNaming(
      attempt(() => atFive.count()),
      TypeError,
      '"a"',
    );
    await recreate('a integer NOT NULL', '(5)');
    const ends = () =>
      Promise.all([table('changing').orderBy('a').first(), table('changing').orderBy(desc('a')).first()]);
    assert.deepEqual(await ends(), [{ a: 5 }, { a: 5 }]);
    await recreate('a integer', '(NULL), (5)');
    assert.deepEqual(await table('changing').orderBy(desc('a')).first(), { a: 5 });
    assert.deepEqual(await ends(), [{ a: 5 }, { a: 5 }]);
    for (const [query, expected] of [
      [(rows) => rows.orderBy(desc('a')).select('b').first(), { b: 3 }],
      [(rows) => rows.orderBy(desc('a')).drop(2).first(), { a: null, b: 1 }],
      [(rows) => rows.orderBy(desc('a')).take(1).sum('b'), 3],
    ]) {
      await recreate('a integer NOT NULL, b integer', '(5, 5)');
      await query(table('changing'));
      await recreate('a integer, b integer', '(NULL, 1), (4, 2), (5, 3)');
      assert.deepEqual(await query(table('changing')), expected);
    }
    await exec('DROP TABLE changing');
    await assert.rejects(
      attempt(() => first.toArray()),
      { code: 'UNKNOWN_TABLE' },
    );
  });

  test('views, and tables in a schema', async () => {
    await exec(dialect === 'sqlite' ? `ATTACH ':memory:' AS "a.b"` : 'CREATE SCHEMA "a.b"');
    await exec(
      'CREATE TABLE "a.b".orders (id integer); CREATE VIEW doubled AS SELECT id * 2 AS id FROM orders',
    );
    await load([{ id: 7 }], ['a.b', 'orders']);
    assert.deepEqual(await rowsOf(['a.b', 'orders']), [{ id: 7 }]);
    assert.deepEqual(await rowsOf(), ORDERS);
    assert.equal(await table('doubled').where('id', '>', 6).sum('id'), 18);
    await exec('DROP VIEW doubled');
  });

  test('64-bit integers are exact', async () => {
    const rows = [-(2n ** 63n), 1, 2 ** 53 - 1, 2n ** 53n + 1n, 2n ** 63n - 1n].map((id) => ({ id }));
    await exec(created('long', 'id bigint'));
    await load(rows, 'long');
    assert.deepEqual(await rowsOf('long'), rows);
    assert.deepEqual(await table('long').orderBy('id').filter(Boolean).toArray(), rows);
    assert.deepEqual(
      await table('long')
        .where('id', 2n ** 53n + 1n)
        .toArray(),
      [rows[3]],
    );
    assert.equal(
      await table('long')
        .where('id', 'in', [2 ** 53, 2n ** 63n - 1n])
        .count(),
      1,
    );
    assert.equal(
      await table('long')
        .where('id', 'between', [0, 2n ** 54n])
        .sum('id'),
      2n ** 54n + 1n,
    );
  });

  test('a statement of your own has parameters, and keeps repeated names', async () => {
    const text = `SELECT id, amount AS id FROM orders WHERE city = ${dialect === 'sqlite' ? '?' : '$1'} ORDER BY 1`;
    assert.deepEqual(await context.db.query(text, ['Kiel']).drop(1).toArray(), [{ id: 3, id_2: 12.5 }]);
    assert.deepEqual(await context.db.query('DELETE FROM orders WHERE id = 1').toArray(), []);
    assert.deepEqual(await context.db.query('DELETE FROM orders WHERE id = 2 RETURNING id').toArray(), [
      { id: 2 },
    ]);
    assert.equal(await table().count(), 3);
    await assert.rejects(
      attempt(() => context.db.query('SELECT town FROM orders').toArray()),
      /town/,
    );
  });

  test('an index serves a key, a range and the latest rows', async () => {
    await exec(`${createNumbers(20_000)} CREATE INDEX ON_note ON numbers (note); ANALYZE numbers`);
    const numbers = table('numbers');
    await numbers.first();
    for (const [stream, values] of [
      [numbers.where('id', 7), [7]],
      [numbers.where('note', 'b'), ['b']],
      [numbers.where('id', 'between', [7, 9]), [7, 9]],
      [numbers.where('id', '>', 19_990), [19_990]],
      [numbers.orderBy(desc('id')).take(10), [10]],
      [numbers.orderBy('id').take(10), [10]],
    ]) {
      const prefix = dialect === 'sqlite' ? 'EXPLAIN QUERY PLAN' : 'EXPLAIN';
      const plan = JSON.stringify(await context.db.query(`${prefix} ${sqlOf(stream)}`, values).toArray());
      assert.doesNotMatch(plan, /TEMP B-TREE|Sort|Seq Scan/, sqlOf(stream));
      if (!sqlOf(stream).includes('LIMIT')) assert.match(plan, /SEARCH|Index/, sqlOf(stream));
    }
  });

  test('the first rows in descending order have null last', async () => {
    await load([
      { id: 6, amount: dialect === 'sqlite' ? null : NaN },
      { id: 7, amount: 20 },
    ]);
    const rows = Stream.from(await rowsOf());
    for (const [index, field] of ['amount', 'city', 'amount', 'city'].entries()) {
      if (index === 2) {
        await exec('CREATE INDEX by_amount ON orders (amount); CREATE INDEX by_city ON orders (city)');
        // A load always looks the table up.
        await load([]);
      }
      for (let count = 0; count <= 8; count++) {
        const top = (stream) => stream.orderBy(desc(field), desc('id')).take(count);
        assert.deepEqual(await top(table()).toArray(), top(rows).toArray());
        assert.equal(
          await top(table()).where('id', '>', 1).sum('id'),
          top(rows).where('id', '>', 1).sum('id'),
        );
      }
    }
  });

  test('an upsert changes the fields given, and the last of a key wins', async () => {
    const rows = [
      { id: 1, amount: 6 },
      { id: 6, amount: 1 },
      { id: 6, amount: 2 },
      { id: 2, city: null },
      { id: 3 },
    ];
    assert.equal(await load(rows, 'orders', { upsertOn: 'id' }), 5);
    assert.deepEqual(await rowsOf(), [
      { id: 1, city: 'Kiel', amount: 6 },
      { id: 2, city: null, amount: 20 },
      ...ORDERS.slice(2),
      { id: 6, city: null, amount: 2 },
    ]);
    await exec(created('pairs', 'a text, b integer, id integer, UNIQUE (a, b)'));
    await load(
      Stream.range(30_000).map((id) => ({ a: 'a', b: id % 2, id })),
      'pairs',
      { upsertOn: ['a', 'b'] },
    );
    assert.deepEqual(
      (await rowsOf('pairs')).map(({ id }) => id),
      [29_998, 29_999],
    );
  });

  test('a missing field gets the default, and null stays null', async () => {
    await exec(created('sparse', "id integer DEFAULT 9, a text DEFAULT 'none', b text"));
    await load(
      [{ id: 1, a: 'x' }, { b: 'y', id: 2 }, { id: 3, a: null }, { id: 4, a: undefined }, {}],
      'sparse',
    );
    assert.deepEqual((await rowsOf('sparse')).map(Object.values), [
      [1, 'x', null],
      [2, 'none', 'y'],
      [3, null, null],
      [4, 'none', null],
      [9, 'none', null],
    ]);
    assert.equal(await load([], 'sparse'), 0);
  });

  test('more values than a statement has parameters', async () => {
    const names = Array.from({ length: 700 }, (_, index) => `c${index}`);
    await exec(created('wide', `id integer, ${names.map((name) => `${name} integer`)}`));
    const rows = Array.from({ length: 100 }, (_, id) =>
      Object.fromEntries(['id', ...names].map((name) => [name, id])),
    );
    await load(rows, 'wide');
    assert.deepEqual(await rowsOf('wide'), rows);
    assert.equal(await table().where('id', 'in', Stream.range(2, 70_002).toArray()).count(), 4);
  });

  test('a failed load leaves the table as it was', async () => {
    const many = Stream.range(10, 30_000).map((id) => ({ id, city: 'Jena' }));
    const failure = new Error('The source broke.');
    const controller = new AbortController();
    const into = context.db.into('orders');
    await assert.rejects(many.concat([{ id: 1 }]).to(into), /unique/i);
    await assert.rejects(Stream.of({ id: 1 }).concat(many).to(into), /unique/i);
    await assertRejectsNaming(many.concat(['text']).to(into), TypeError, 'into');
    await assertRejectsNaming(many.concat([{ id: 9, city: '\ud800' }]).to(into), TypeError, 'city');
    await assertRejectsExactly(
      many
        .concat([0])
        .map((row) => row || assert.fail(failure))
        .to(into),
      failure,
    );
    const aborted = AsyncStream.from(many).tap(({ id }) => id === 29_000 && controller.abort(failure));
    await assertRejectsExactly(aborted.withSignal(controller.signal).to(into), failure);
    assert.deepEqual(await rowsOf(), ORDERS);
    assert.equal(await many.to(into), 29_990);
  });

  test('a constraint that fails at the commit fails the load', async () => {
    await exec(created('lines', 'id integer REFERENCES orders DEFERRABLE INITIALLY DEFERRED'));
    await assert.rejects(load([{ id: 1 }, { id: 99 }], 'lines'), /foreign key/i);
    await load([{ id: 2 }], 'lines');
    assert.deepEqual(await rowsOf('lines'), [{ id: 2 }]);
    await exec('DROP TABLE lines');
  });

  test('a pipeline reads a table and adds to it, without meeting its own rows', async () => {
    await exec(createNumbers(20_000));
    const shifted = table('numbers').map(({ id }) => ({ id: id + 20_000 }));
    assert.equal(await shifted.to(context.db.into('numbers')), 20_000);
    assert.equal(await table('numbers').count(), 40_000);
  });
});
