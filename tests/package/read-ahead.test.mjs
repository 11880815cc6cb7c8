import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { AsyncStream, Stream } from 'millrace';
import { assertRejectsExactly } from '../support/assertions.mjs';
import { counter, drain, manualSource } from '../support/controlled.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { quiet } from '../support/turns.mjs';

const failure = new Error('from a source');

describeOnEachEngine(() => {
  describe('merge', () => {
    test('gives items in order of arrival, and ends with the last source', async () => {
      const [left, right] = [manualSource(), manualSource()];
      const items = AsyncStream.merge(left, right).toArray();
      await right.give('a');
      await left.give('b');
      await left.end();
      await right.give('c');
      await right.end();
      assert.deepEqual(await items, ['a', 'b', 'c']);
      assert.deepEqual([left.closes, right.closes], [0, 0]);
    });

    test('starts every source at the first pull, and reads one item ahead in each', async () => {
      const sources = [counter(), counter(), counter()];
      const iterator = AsyncStream.merge(...sources)[Symbol.asyncIterator]();
      await quiet();
      assert.deepEqual(
        sources.map(({ pulls }) => pulls),
        [0, 0, 0],
      );
      await iterator.next();
      await quiet();
      assert.match(sources.map(({ pulls }) => pulls).join(), /^[12],1,1$/);
      await iterator.return();
    });

    test('does not let a source that is always ready starve the others', async () => {
      const items = await AsyncStream.merge(Stream.repeat('eager'), counter()).take(50).toArray();
      assert.ok(items.includes(2));
    });

    test('fails with the first error, and closes the other sources', async () => {
      const [failing, other] = [manualSource(), counter(1)];
      const { done } = drain(AsyncStream.merge(other, failing));
      await failing.fail(failure);
      await assertRejectsExactly(done, failure);
      assert.deepEqual([other.closes, failing.closes], [1, 0]);
    });

    test('of nothing is empty, and of repeatable sources is repeatable', async () => {
      assert.deepEqual(await AsyncStream.merge().toArray(), []);
      const merged = AsyncStream.merge([1], [], Stream.of(2), async () => [3]);
      assert.deepEqual([await merged.sum(), await merged.sum()], [6, 6]);
    });

    test('refuses a second run over a one-shot source', async () => {
      const merged = AsyncStream.merge([1].values());
      await merged.count();
      await assert.rejects(merged.count(), { code: 'STREAM_CONSUMED' });
    });
  });

  describe('prefetch', () => {
    test('stays that many items ahead, from the first pull on', async () => {
      const source = counter();
      const iterator = AsyncStream.from(source).prefetch(3)[Symbol.asyncIterator]();
      await quiet();
      assert.equal(source.pulls, 0);
      for (let consumed = 1; consumed <= 3; consumed++) {
        assert.equal((await iterator.next()).value, consumed - 1);
        await quiet();
        assert.equal(source.pulls, consumed + 3);
      }
      await iterator.return();
      assert.equal(source.closes, 1);
    });

    test('keeps an error until the consumer reaches it', async () => {
      const stream = AsyncStream.range(3)
        .map((item) => (item === 2 ? Promise.reject(failure) : item))
        .prefetch(5)
        .tap(quiet);
      assert.deepEqual(await stream.take(2).toArray(), [0, 1]);
      await assertRejectsExactly(stream.toArray(), failure);
    });
  });

  describe('chunk with maxWaitMs', () => {
    function chunking(t) {
      t.mock.timers.enable({ apis: ['setTimeout'] });
      const source = manualSource();
      async function pass(milliseconds) {
        await quiet();
        t.mock.timers.tick(milliseconds);
        await quiet();
      }
      return { source, pass, ...drain(AsyncStream.from(source).chunk(3, { maxWaitMs: 1000 })) };
    }

    test("counts from a chunk's first item, and emits no empty chunk", async (t) => {
      const { source, pass, items, done } = chunking(t);
      await pass(5000);
      await source.give('a');
      await pass(600);
      await source.give('b');
      await pass(399);
      assert.deepEqual(items, []);
      await pass(1);
      assert.deepEqual(items, [['a', 'b']]);
      await pass(5000);
      await source.end();
      await done;
      assert.deepEqual(items, [['a', 'b']]);
    });

    test('keeps the item that it was waiting for when time ran out', async (t) => {
      const { source, pass, items, done } = chunking(t);
      await source.give('a');
      await pass(1000);
      assert.equal(source.pulls, 2);
      await source.give('b');
      await source.end();
      await done;
      assert.deepEqual(items, [['a'], ['b']]);
    });

    test('emits a full chunk at once, and starts the clock afresh', async (t) => {
      const { source, pass, items, done } = chunking(t);
      await source.give(1);
      await pass(900);
      for (const item of [2, 3, 4]) await source.give(item);
      await pass(900);
      assert.deepEqual(items, [[1, 2, 3]]);
      await source.end();
      await done;
      assert.deepEqual(items, [[1, 2, 3], [4]]);
    });
  });
});
