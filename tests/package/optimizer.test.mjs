import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agg, col, configure, desc, Stream } from 'millrace';
import { describeOnEachEngine } from '../support/engines.mjs';
import { FLAT_MEMORY_BYTES, retainedBytes } from '../support/memory.mjs';
import { describeOnEachClassAndEngine, withoutOptimizer } from '../support/plans-settings.mjs';
import { Random } from '../support/random.mjs';

const ROWS = [7, 3, null, 9, 3, 6].map((amount, id) => ({ id, amount, country: id % 2 ? 'DE' : 'FR' }));
const opaque = (item) => item;
const byId = (left, right) => right.id - left.id;
const doubled = col('amount').mul(2);
const size = { size: agg.count() };

const stepsOf = (stream) => Array.from(stream.explain().matchAll(/^ {2}\.(\w+)\(/gm), ([, name]) => name);

/** Each pass has the note that it leaves, chains with the steps that they become, and chains that it must not touch. */
const PASSES = {
  'merged filters': {
    rewrites: [
      [(rows) => rows.where('amount', '>', 5).where('country', 'DE'), 'where'],
      [(rows) => rows.whereNotNull('amount').filter(col('id').gt(0)).where('id', '<', 5), 'where'],
      [(rows) => rows.where('id', '>', 0).select('id').where('id', '<', 5), 'where select'],
    ],
    nearMisses: [
      (rows) => rows.where('amount', '>', 5).filter(opaque),
      (rows) => rows.where('amount', '>', 5).tap(opaque).where('country', 'DE'),
      (rows) => rows.where('amount', '>', 5).take(1).where('country', 'DE'),
    ],
  },
  'moved before': {
    rewrites: [
      [(rows) => rows.select('id', 'amount').where('amount', 3), 'where select'],
      [(rows) => rows.select('id').take(2), 'take select'],
      [(rows) => rows.select('id').drop(2), 'drop select'],
      [(rows) => rows.map(doubled).map(col().add(1)).take(2), 'take map map'],
    ],
    nearMisses: [
      (rows) => rows.select('id').where(col().isNotNull()),
      (rows) => rows.select('id').filter(opaque),
      (rows) => rows.take(2).where('amount', 3),
      (rows) => rows.drop(2).where('amount', 3),
      (rows) => rows.orderBy('id').where('amount', 3),
      (rows) => rows.distinct('country').where('amount', 3),
      (rows) => rows.groupBy('country', size).where('country', 'DE'),
      (rows) => rows.where('amount', 3).take(1),
      (rows) => rows.map(opaque).take(2),
      (rows) => rows.map(doubled).drop(2),
    ],
  },
  pruned: {
    rewrites: [
      [(rows) => rows.select('id', 'amount').map(doubled), 'map'],
      [(rows) => rows.select('id', 'country').groupBy('country', size), 'groupBy'],
      [(rows) => rows.select('id', 'amount', 'country').orderBy('id').map(doubled), 'select orderBy map'],
    ],
    nearMisses: [
      (rows) => rows.select('id', 'amount').map(col()),
      (rows) => rows.select('id', 'amount').map(Object.keys),
      (rows) => rows.select('id', 'amount').tap(opaque).map(doubled),
      (rows) => rows.select('id', 'amount').sort(byId).map(doubled),
      (rows) => rows.select('id', 'amount').orderBy('id').map(doubled),
      (rows) => rows.select('id', 'amount').groupBy('id', { most: agg.max((row) => row.amount) }),
    ],
  },
  'top-k': {
    rewrites: [
      [(rows) => rows.orderBy('amount').take(2), 'orderBy take'],
      [(rows) => rows.orderBy(desc('amount')).drop(1).take(2), 'orderBy drop take'],
      [(rows) => rows.orderBy('amount').select('id').take(2), 'orderBy take select'],
      [(rows) => rows.sort(byId).take(2), 'sort take'],
    ],
    nearMisses: [
      (rows) => rows.orderBy('amount').drop(2),
      (rows) => rows.orderBy('amount').where('country', 'FR').take(2),
      (rows) => rows.orderBy('amount').distinct('amount').take(2),
      (rows) => rows.take(2).orderBy('amount'),
    ],
  },
};

const bodyOf = (chain) => String(chain).replace(/\s+/g, ' ').replace('(rows) => ', '');

describeOnEachClassAndEngine((from) => {
  async function assertSameItems(stream) {
    assert.deepEqual(await stream.toArray(), await withoutOptimizer(() => stream.toArray()));
  }

  for (const [note, { rewrites, nearMisses }] of Object.entries(PASSES)) {
    for (const [chain, steps] of rewrites) {
      test(`${note}: rewrites ${bodyOf(chain)}`, async () => {
        const stream = chain(from(ROWS));
        assert.equal(stepsOf(stream).join(' '), steps);
        assert.match(stream.explain(), new RegExp(`//.*${note}`));
        assert.doesNotMatch(await withoutOptimizer(() => stream.explain()), new RegExp(note));
        await assertSameItems(stream);
      });
    }
    for (const chain of nearMisses) {
      test(`${note}: leaves ${bodyOf(chain)}`, async () => {
        const stream = chain(from(ROWS));
        assert.deepEqual(stepsOf(stream), await withoutOptimizer(() => stepsOf(stream)));
        assert.doesNotMatch(stream.explain(), new RegExp(note));
        await assertSameItems(stream);
      });
    }
  }

  test('a merged filter never meets an item that the one before it dropped', async () => {
    const rows = from([
      { kind: null, value: 'text' },
      { kind: 'word', value: 'text' },
      { kind: 'size', value: 2 },
    ]);
    assert.equal(await rows.where('kind', 'size').where('value', '>', 1).count(), 1);
  });

  test('no pass hides an error on an item that is later left out', async () => {
    const rows = from([{ id: 0, amount: 'many' }, ...ROWS.slice(1)]);
    const streams = [
      rows.map(doubled).drop(1),
      rows.orderBy('amount').where('id', '>', 0),
      rows.orderBy(desc('id'), 'amount').take(1),
      rows.groupBy('id', { total: agg.sum('amount') }).select('id'),
    ];
    for (const stream of streams)
      await assert.rejects(async () => stream.count(), { name: 'TypeError', message: /amount/ });
  });

  test('a top-k is the start of the stable sort, for every k', async () => {
    const random = new Random(1);
    const ties = random.list(300, () => random.below(20));
    const byKey = (left, right) => left.key - right.key;
    for (const keys of [ties, ties.toSorted((a, b) => a - b), ties.toSorted((a, b) => b - a)]) {
      const rows = keys.map((key, id) => ({ key, id }));
      const expected = rows.toSorted(byKey);
      for (const sorted of [from(rows).orderBy('key'), from(rows).sort(byKey)]) {
        assert.equal(await sorted.first(), expected[0]);
        for (const count of [0, 1, 2, 16, 149, 150, 299, 300, 301, 2 ** 53 - 1, Infinity]) {
          assert.deepEqual(await sorted.take(count).toArray(), expected.slice(0, count));
          assert.deepEqual(await sorted.drop(3).take(count).toArray(), expected.slice(3, 3 + count));
        }
      }
    }
  });

  test('a top-k after sort puts undefined last without comparing it, as a whole sort does', async () => {
    const sorted = from([undefined, 2, undefined, 1]).sort((a, b) => a.valueOf() - b.valueOf());
    assert.deepEqual(await sorted.take(3).toArray(), [1, 2, undefined]);
    assert.equal(await sorted.first(), 1);
  });

  test('a top-k calls every key for every item, as a whole sort does', async () => {
    const calls = [];
    const key =
      (name) =>
      (row, index = 0) =>
        calls.push(`${name} ${row.id} ${index}`);
    await from(ROWS).orderBy(key('first'), key('second')).take(1).toArray();
    assert.deepEqual(
      calls,
      ROWS.flatMap(({ id }) => [`first ${id} ${id}`, `second ${id} ${id}`]),
    );
  });
});

describeOnEachEngine(() => {
  const cuts = {
    'orderBy then take': (rows) => rows.orderBy(desc('id')).take(10).toArray()[0],
    'orderBy then first': (rows) => rows.orderBy(desc('id')).first(),
    'sort then take': (rows) => rows.sort(byId).take(10).toArray()[0],
  };
  for (const [name, cut] of Object.entries(cuts)) {
    test(`${name} holds few items, even if each is the best so far`, () => {
      let growth;
      function* rows() {
        const before = retainedBytes();
        for (let id = 1; id <= 50_000; id++) yield { id, ballast: Array(16).fill(id) };
        growth = retainedBytes() - before;
      }
      assert.equal(cut(Stream.from(rows)).id, 50_000);
      assert.ok(growth < FLAT_MEMORY_BYTES, `${growth} bytes`);
    });
  }
});

test('explain writes out an expression, and says why it is not pushed down', () => {
  const plan = Stream.from(ROWS).where('amount', '>', 5).where('country', 'DE').explain();
  assert.match(plan, /^ {2}\.where\(amount > 5 and country = "DE"\) {2}\/\/ merged filters/m);
  assert.match(plan, /not pushed down: this source runs no steps itself/);
});

test('explain keeps a step on one line, whatever its field is called', () => {
  const linesFor = (text) => Stream.from([]).where(text, text).select(text).explain().split('\n').length;
  assert.equal(linesFor('two\nlines'), linesFor('plain'));
});

test('optimize is true or false', () => {
  assert.throws(() => configure({ optimize: 'no' }), { name: 'TypeError', message: /optimize/ });
});
