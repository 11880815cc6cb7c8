// What is particular to one operator. What they all share is in the laws.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Stream } from 'millrace';
import { assertItems, assertThrowsExactly, throwing } from '../support/assertions.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { Recorder } from '../support/recorder.mjs';

describeOnEachEngine(() => {
  test('one item passes through the whole chain before the next is pulled', () => {
    const recorder = new Recorder();
    const first = Stream.from(recorder.iterator([1, 2, 3], 'source'))
      .map(recorder.callback('map', (n) => n * 2))
      .filter(recorder.callback('filter', (n) => n > 2))
      .first();
    assert.equal(first, 4);
    assert.deepEqual(recorder.log, [
      'source.next',
      'map#0(1,0)',
      'filter#1(2,0)',
      'source.next',
      'map#0(2,1)',
      'filter#1(4,1)',
      'source.return',
    ]);
  });

  test('take and drop coerce their counts as the Iterator helpers do', () => {
    const items = [1, 2, 3];
    const coercions = [
      ['2', 2],
      [1.9, 1],
      [-0.5, 0],
      [null, 0],
      [true, 1],
      [{ valueOf: () => 2 }, 2],
      [2 ** 32, 3],
      [2 ** 53 - 1, 3],
      [Infinity, 3],
    ];
    for (const [count, coerced] of coercions) {
      assertItems(Stream.from(items).take(count), items.slice(0, coerced));
      assertItems(Stream.from(items).drop(count), items.slice(coerced));
    }
  });

  test('chunk and window accept a size far above the length', () => {
    assertItems(Stream.of(1, 2).chunk(2 ** 32 + 1), [[1, 2]]);
    assertItems(Stream.of(1, 2).window(2 ** 32 + 1), []);
  });

  test('changing a chunk or a window does not change the next', () => {
    const drain = (items) => items.splice(0).join('');
    assertItems(Stream.range(5).chunk(2).map(drain), ['01', '23', '4']);
    assertItems(Stream.range(5).window(3).map(drain), ['012', '123', '234']);
  });

  test('flat opens iterable objects by one level and passes on the rest', () => {
    const arrayLike = { length: 1, 0: 'hidden' };
    assertItems(Stream.of([[1]], Stream.of(2), 'ab', null, undefined, arrayLike).flat(), [
      [1],
      2,
      'ab',
      null,
      undefined,
      arrayLike,
    ]);
  });

  test('flatMap is lazy within an endless inner stream', () => {
    assertItems(
      Stream.of(10, 20)
        .flatMap((start) => Stream.range(start, Infinity))
        .take(2),
      [10, 11],
    );
  });

  test("an inner stream's callback has its own index", () => {
    assertItems(
      Stream.of('a', 'b').flatMap((letter) => Stream.from([0, 0]).map((_, index) => letter + index)),
      ['a0', 'a1', 'b0', 'b1'],
    );
  });

  test('distinct compares as a Map does, but dates by time', () => {
    const [object, twin] = [{}, {}];
    assertItems(Stream.of(NaN, NaN, 0, -0, '0', null, undefined, object, object, twin).distinct(), [
      NaN,
      0,
      '0',
      null,
      undefined,
      object,
      twin,
    ]);
    assertItems(Stream.of(new Date(5), new Date(5), 5, new Date(6)).distinct(), [
      new Date(5),
      5,
      new Date(6),
    ]);
    assertItems(
      Stream.of(1, 1, 2).distinct((time) => new Date(time)),
      [1, 2],
    );
  });

  test('sort puts undefined last and leaves its source as it was', () => {
    const items = [10, undefined, 9];
    assertItems(
      Stream.from(items).sort((left, right) => left - right),
      [9, 10, undefined],
    );
    assert.deepEqual(items, [10, undefined, 9]);
  });

  test("sort passes on its comparator's error", () => {
    const failure = new Error('from the comparator');
    assertThrowsExactly(() => Stream.of(2, 1).sort(throwing(failure)).toArray(), failure);
  });

  test('aggregate emits its seed for no items, and makes a fresh seed for each run', () => {
    assertItems(Stream.empty().aggregate(null, assert.fail), [null]);
    assertItems(
      Stream.of(1, 2).aggregate(
        () => new Set(),
        (seen, n) => seen.add(seen.size + n),
      ),
      [new Set([1, 3])],
    );
  });

  test('a stream zips with itself', () => {
    const numbers = Stream.range(3).map((n) => n * 2);
    assertItems(numbers.zip(numbers.drop(1)), [
      [0, 2],
      [2, 4],
    ]);
  });

  test('pipe returns whatever its function does', () => {
    const stream = Stream.of(1);
    assert.equal(
      stream.pipe((piped) => piped === stream),
      true,
    );
  });
});
