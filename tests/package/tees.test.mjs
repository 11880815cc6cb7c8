import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { AsyncStream, MillraceError, Stream, Tee } from 'millrace';
import { assertRejectsNaming } from '../support/assertions.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';

const isOdd = (n) => n % 2 === 1;

function keepOdd(kept, n) {
  if (isOdd(n)) kept.push(n);
  return kept;
}

// Each row makes a tee, and gives its value at first and after two runs over 1, 2, 3, and then its items.
const tees = {
  count: [() => Tee.count(), 0, 6, [6]],
  'count with a predicate': [() => Tee.count(isOdd), 0, 4, [4]],
  collect: [() => Tee.collect(), [], [1, 2, 3, 1, 2, 3], [1, 2, 3, 1, 2, 3]],
  fold: [() => Tee.fold(10, (total, n) => total + n), 10, 22, [22]],
  'fold with a made seed': [() => Tee.fold(Array, keepOdd), [], [1, 3, 1, 3], [[1, 3, 1, 3]]],
  unique: [() => Tee.unique((n) => n * 2), new Set(), new Set([2, 4, 6]), [2, 4, 6]],
};

function testTees(kind) {
  for (const [title, [make, initial, value, items]] of Object.entries(tees)) {
    test(`Tee.${title} builds up over runs until it is reset`, async () => {
      const tee = make();
      const [stream, state] = [kind.of(1, 2, 3).tee(tee), tee.toStream()];
      for (let round = 0; round < 2; round++) {
        assert.deepEqual(tee.value, initial);
        assert.deepEqual([await stream.join(), await stream.join()], ['1,2,3', '1,2,3']);
        assert.deepEqual([tee.value, state.toArray()], [value, items]);
        tee.reset();
      }
    });
  }

  test('a tee sees only the items that are pulled, each before the next step does', async () => {
    const seen = Tee.count();
    assert.deepEqual(
      await kind
        .range(Infinity)
        .tee(seen)
        .map(() => seen.value)
        .take(2)
        .toArray(),
      [1, 2],
    );
    assert.equal(seen.value, 2);
  });

  test('reset leaves an earlier value as it was', async () => {
    const kept = Tee.collect();
    await kind.of(1).tee(kept).count();
    const { value } = kept;
    kept.reset();
    assert.deepEqual([value, kept.value], [[1], []]);
  });

  test('Tee.unique fails at a repeated key, which it names, and takes dates by time', async () => {
    const passed = Tee.collect();
    const run = async (...keys) =>
      kind
        .from(keys)
        .tee(Tee.unique((key) => key))
        .tee(passed)
        .count();
    await assertRejectsNaming(run('fig', 'yam', 'fig', 'pear'), MillraceError, 'fig');
    assert.deepEqual(passed.value, ['fig', 'yam']);
    await assert.rejects(run(new Date(5), new Date(5)), { code: 'DUPLICATE_KEY' });
  });
}

describeOnEachEngine(() => {
  for (const kind of [Stream, AsyncStream]) describe(kind.name, () => testTees(kind));

  test("a tee's promises are awaited on an AsyncStream, and refused on a Stream", async () => {
    const [odd, total] = [Tee.count(async (n) => isOdd(n)), Tee.fold(0, async (sum, n) => sum + n)];
    await AsyncStream.of(1, 2, 3).tee(odd).tee(total).count();
    assert.deepEqual([odd.value, total.value], [2, 6]);
    assert.throws(() => Stream.of(2).tee(odd).count(), TypeError);
  });

  test('overlapping runs lose nothing of an asynchronous fold', async () => {
    const total = Tee.fold(0, async (sum, n) => sum + n);
    const stream = AsyncStream.of(1, 2, 3).tee(total);
    await Promise.all([stream.count(), stream.count()]);
    assert.equal(total.value, 12);
  });

  test('overlapping runs do not share the keys of Tee.unique', async () => {
    const stream = AsyncStream.of(1, 2).tee(Tee.unique(async (n) => n));
    assert.deepEqual(await Promise.all([stream.count(), stream.count()]), [2, 2]);
  });
});
