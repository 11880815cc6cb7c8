import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agg, col, desc, MillraceError, Stream } from 'millrace';
import { assertThrowsNaming } from '../support/assertions.mjs';
import { describeOnEachClassAndEngine } from '../support/plans-settings.mjs';

const ORDERS = [
  { id: 1, city: 'Bonn', amount: 30, paid: true },
  { id: 2, city: 'Lyon', amount: 10, paid: false },
  { id: 3, city: null, amount: 20, paid: true },
  { id: 4, city: 'Bonn', amount: null, paid: true },
  { id: 5, amount: 10, paid: false },
  { id: 6, city: 'Bern', amount: undefined, paid: false },
].map(Object.freeze);

const typeErrorNaming = (word) => ({ name: 'TypeError', message: new RegExp(word) });
const keyed = (keys) => keys.map((key, id) => ({ id, key }));
const idsOf = async (stream) => (await stream.toArray()).map(({ id }) => id);

describeOnEachClassAndEngine((from) => {
  const orders = from(ORDERS);

  test('where takes a value, or an operator and a value', async () => {
    const cases = [
      [
        ['city', 'Bonn'],
        [1, 4],
      ],
      [['city', '='], []],
      [
        ['amount', '=', 10],
        [2, 5],
      ],
      [
        ['amount', '!=', 10],
        [1, 3],
      ],
      [['amount', '>', 20], [1]],
      [
        ['amount', '>=', 20],
        [1, 3],
      ],
      [
        ['amount', '<', 20],
        [2, 5],
      ],
      [
        ['amount', '<=', 20],
        [2, 3, 5],
      ],
      [
        ['amount', 'between', [20, 30]],
        [1, 3],
      ],
      [
        ['city', 'in', ['Lyon', 'Bern']],
        [2, 6],
      ],
      [
        ['city', 'not in', ['Lyon', 'Bern']],
        [1, 4],
      ],
      [
        ['city', 'startsWith', 'B'],
        [1, 4, 6],
      ],
      [['city', 'endsWith', 'on'], [2]],
      [
        ['city', 'contains', 'on'],
        [1, 2, 4],
      ],
    ];
    for (const [args, ids] of cases) assert.deepEqual(await idsOf(orders.where(...args)), ids, `${args}`);
  });

  test('where and filter take an expression, and pass on the very items', async () => {
    for (const method of ['where', 'filter'])
      assert.equal(await orders[method](col('amount').lt(col('id').mul(3))).first(), ORDERS[4]);
  });

  test('null, undefined and a missing field are all null', async () => {
    assert.deepEqual(await idsOf(orders.whereNull('city')), [3, 5]);
    assert.deepEqual(await idsOf(orders.whereNull('amount')), [4, 6]);
    assert.deepEqual(await idsOf(orders.whereNotNull('city').whereNotNull('amount')), [1, 2]);
  });

  test('a predicate that returns an expression is an error, not always true', async () => {
    for (const method of ['filter', 'takeWhile', 'dropWhile'])
      await assert.rejects(
        async () => orders[method](() => col('paid')).count(),
        typeErrorNaming('expression'),
      );
    for (const method of ['some', 'every', 'find'])
      await assert.rejects(async () => orders[method](() => col('paid')), typeErrorNaming('expression'));
  });

  test('an error in the data waits until the consumer reaches it', async () => {
    const large = from(keyed([5, 6, 'seven'])).where('key', '>', 1);
    assert.deepEqual(await idsOf(large.take(2)), [0, 1]);
    await assert.rejects(idsOf(large), typeErrorNaming('key'));
  });

  test('select makes plain rows with its fields in order', async () => {
    const row = await orders.drop(4).select('city', 'id').first();
    assert.deepEqual(row, { city: null, id: 5 });
    assert.deepEqual(Object.keys(row), ['city', 'id']);
  });

  test('orderBy is stable and puts nulls last, in both directions', async () => {
    assert.deepEqual(await idsOf(orders.orderBy('amount')), [2, 5, 3, 1, 4, 6]);
    assert.deepEqual(await idsOf(orders.orderBy(desc('amount'))), [1, 3, 2, 5, 4, 6]);
    assert.deepEqual(await idsOf(orders.orderBy('paid', desc('city'))), [2, 6, 5, 1, 4, 3]);
  });

  test('orderBy takes expressions, and calls a callback once an item', async () => {
    assert.deepEqual(await idsOf(orders.orderBy(col('id').mod(2), desc(col('id')))), [6, 4, 2, 5, 3, 1]);
    const calls = [];
    const position = (...args) => calls.push(args);
    assert.deepEqual(await idsOf(orders.orderBy(desc(position))), [6, 5, 4, 3, 2, 1]);
    assert.deepEqual(
      calls,
      ORDERS.map((order, index) => [order, index]),
    );
  });

  test('NaN and invalid dates sort after other values and before nulls', async () => {
    for (const make of [Number, (time) => new Date(time)]) {
      const rows = from(keyed([null, make(NaN), make(2), make(NaN), make(1)]));
      assert.deepEqual(await idsOf(rows.orderBy('key')), [4, 2, 1, 3, 0]);
      assert.deepEqual(await idsOf(rows.orderBy(desc('key'))), [2, 4, 1, 3, 0]);
    }
  });

  test('orderBy mixes numbers with bigints, and no other kinds', async () => {
    const numbers = keyed([2n ** 53n + 1n, 2 ** 53, 0, -0, 0n, -1]);
    assert.deepEqual(await idsOf(from(numbers).orderBy('key')), [5, 2, 3, 4, 1, 0]);
    for (const keys of [
      [1, null, '1'],
      [new Date(0), 0],
      [true, 1],
      [{}, {}],
    ])
      await assert.rejects(idsOf(from(keyed(keys)).orderBy('key')), typeErrorNaming('key'));
  });

  test('groupBy gives flat rows in order of first appearance, with one group for null', async () => {
    const aggregates = {
      orders: agg.count(),
      total: agg.sum('amount'),
      mean: agg.average('amount'),
      least: agg.min(col('amount').mul(2)),
      latest: agg.max((order) => order.id),
    };
    assert.deepEqual(await orders.groupBy('city', aggregates).toArray(), [
      { city: 'Bonn', orders: 2, total: 30, mean: 30, least: 60, latest: 4 },
      { city: 'Lyon', orders: 1, total: 10, mean: 10, least: 20, latest: 2 },
      { city: null, orders: 2, total: 30, mean: 15, least: 20, latest: 5 },
      { city: 'Bern', orders: 1, total: 0, mean: null, least: null, latest: 6 },
    ]);
  });

  test('group keys are equal as in a Map, but dates by time', async () => {
    const keys = [1, '1', 1n, NaN, NaN, 0, -0, new Date(1), new Date(1), 'null', null, undefined];
    const sizes = from(keyed(keys)).groupBy('key', { size: agg.count() }).map(col('size'));
    assert.deepEqual(await sizes.toArray(), [1, 1, 1, 2, 2, 2, 1, 2]);
  });

  test('several group fields never run together', async () => {
    const rows = [
      ['a,b', 'c'],
      ['a', 'b,c'],
      ['ab', 'c'],
      ['a', 'bc'],
      ['c', 'ab'],
    ].map(([x, y]) => ({ x, y }));
    const groups = from([...rows, ...rows]).groupBy(['x', 'y'], { size: agg.count() });
    assert.deepEqual(
      await groups.toArray(),
      rows.map((row) => ({ ...row, size: 2 })),
    );
  });

  test('groupBy without fields gives one row, unless there are no items', async () => {
    assert.deepEqual(await orders.groupBy([], { size: agg.count() }).toArray(), [{ size: 6 }]);
    assert.deepEqual(await from([]).groupBy([], { size: agg.count() }).toArray(), []);
  });

  test('a where after groupBy filters the groups', async () => {
    const busy = orders.groupBy('city', { size: agg.count() }).where('size', '>', 1);
    assert.deepEqual(await busy.map(col('city')).toArray(), ['Bonn', null]);
  });

  test('summing text is an error that names the field', async () => {
    for (const method of ['sum', 'average']) {
      await assert.rejects(async () => orders[method]('city'), typeErrorNaming('city'));
      const grouped = orders.groupBy('paid', { result: agg[method]('city') });
      await assert.rejects(async () => grouped.toArray(), typeErrorNaming('city'));
    }
  });

  test('a key is a field, an expression or a callback', async () => {
    for (const key of ['amount', col('amount'), (order) => order.amount ?? null]) {
      const statistics = [orders.sum(key), orders.average(key), orders.min(key), orders.max(key)];
      assert.deepEqual(await Promise.all(statistics), [70, 17.5, 10, 30]);
      assert.deepEqual(await idsOf(orders.distinct(key)), [1, 2, 3, 4]);
      assert.deepEqual([...(await orders.toGroups(key)).keys()], [30, 10, 20, null]);
      const amounts = await orders.drop(4).toMap('id', key);
      assert.deepEqual(Object.fromEntries(amounts), { 5: 10, 6: null });
      await assert.rejects(async () => orders.toMap(key), { code: 'DUPLICATE_KEY' });
    }
  });

  test('a field that select or groupBy did not make is an error that lists the fields', async () => {
    const isUnknownField = (error) =>
      error instanceof MillraceError &&
      error.code === 'UNKNOWN_FIELD' &&
      /amount.*city.*id/.test(error.message);
    for (const rows of [orders.select('city', 'id'), orders.groupBy('city', { id: agg.min('id') })]) {
      assert.throws(() => rows.where('amount', 1).explain(), isUnknownField);
      await assert.rejects(async () => rows.take(1).orderBy('amount').toArray(), isUnknownField);
      await assert.rejects(async () => rows.select('amount').count(), isUnknownField);
      await assert.rejects(async () => rows.sum('amount'), isUnknownField);
      assert.equal(await rows.map(() => ({ amount: 1 })).max('amount'), 1);
    }
  });

  test('bad arguments are refused at once, with the way out', () => {
    assertThrowsNaming(() => orders.where('city', null), TypeError, 'whereNull');
    assertThrowsNaming(() => orders.where('city', undefined), TypeError, 'whereNull');
    assertThrowsNaming(() => orders.where('city', '!=', null), TypeError, 'whereN');
    assertThrowsNaming(() => orders.where('city', 'like', 'B%'), Error, 'like', 'startsWith');
    assertThrowsNaming(() => orders.orderBy('city').orderBy('id'), Error, 'orderBy(');
    assertThrowsNaming(() => orders.select('id', 'id'), TypeError, 'id');
    assertThrowsNaming(() => orders.groupBy(['id', 'id'], {}), TypeError, 'id');
    assertThrowsNaming(() => orders.groupBy('city', { city: agg.count() }), TypeError, 'city');
    assertThrowsNaming(() => orders.groupBy('city', { total: 'amount' }), TypeError, 'agg');
    const mistakes = [
      () => orders.where('city'),
      () => orders.where('amount', 'between', [1]),
      () => orders.where('city', 'in', 'Bonn'),
      () => orders.whereNull(),
      () => orders.select(),
      () => orders.select('\ud83d'),
      () => orders.orderBy(),
      () => orders.orderBy(null),
      () => orders.map(desc('id')),
      () => orders.map(agg.count()),
    ];
    for (const mistake of mistakes) assert.throws(mistake, TypeError, `${mistake}`);
  });
});

test('an asynchronous stream awaits the keys of orderBy and of aggregates', async () => {
  const orders = Stream.from(ORDERS).toAsync();
  const id = async (order) => order.id;
  assert.deepEqual(await idsOf(orders.orderBy(desc(id)).take(2)), [6, 5]);
  assert.deepEqual(await orders.groupBy([], { total: agg.sum(id) }).toArray(), [{ total: 21 }]);
});

test('a long sort by one number is stable in both directions, with or without a null', () => {
  const keys = Array.from(
    { length: 1001 },
    (_, index) => [0, -0, Infinity, 1.5, -3][(index * index) % 7] ?? index % 50,
  );
  const rows = keys.map((key, id) => ({ key, id }));
  for (const [key, sign] of [
    ['key', 1],
    [desc('key'), -1],
  ]) {
    const expected = rows.toSorted((a, b) => sign * (a.key - b.key) || 0);
    assert.deepEqual(Stream.from(rows).orderBy(key).toArray(), expected);
    assert.deepEqual(Stream.from(rows).orderBy(key).take(300).toArray(), expected.slice(0, 300));
    assert.deepEqual(
      Stream.from([{}, ...rows])
        .orderBy(key)
        .toArray(),
      [...expected, {}],
    );
  }
});
