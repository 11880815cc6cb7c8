import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MillraceError, Stream, StreamConsumedError } from 'millrace';
import { assertItems } from '../support/assertions.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { Recorder } from '../support/recorder.mjs';

function assertConsumed(action) {
  assert.throws(action, (error) => {
    assert.ok(error instanceof StreamConsumedError && error instanceof MillraceError, String(error));
    assert.equal(error.code, 'STREAM_CONSUMED');
    assert.equal(error.name, 'StreamConsumedError');
    return true;
  });
}

describeOnEachEngine(() => {
  test('from reads collections, strings by code point, functions and streams', () => {
    assertItems(Stream.from(new Set([1, 2])), [1, 2]);
    assertItems(Stream.from(new Map([['a', 1]])), [['a', 1]]);
    assertItems(Stream.from(Uint8Array.of(1, 2)), [1, 2]);
    assertItems(Stream.from('a😀'), ['a', '😀']);
    assertItems(
      Stream.from(() => [1, 2]),
      [1, 2],
    );
    assertItems(
      Stream.from(() => [1, 2].values()),
      [1, 2],
    );
    assertItems(Stream.from(Stream.of(1, 2)), [1, 2]);
  });

  test('items of every type pass through unchanged', () => {
    const items = [
      undefined,
      null,
      -0,
      NaN,
      2 ** 53,
      1n,
      '',
      '\ud800',
      Symbol('item'),
      {},
      () => {},
      Promise.resolve(),
    ];
    const passed = Stream.from(items)
      .map((item) => item)
      .filter(() => true)
      .toArray();
    assert.equal(passed.length, items.length);
    for (const [index, item] of items.entries()) assert.equal(passed[index], item);
  });

  test('an array is read as for…of reads it: holes, growth and shrinking', () => {
    assertItems(Stream.from(new Array(2)), [undefined, undefined]);
    const growing = [1];
    assert.deepEqual(
      Stream.from(growing)
        .tap((n) => n < 3 && growing.push(n + 1))
        .toArray(),
      [1, 2, 3],
    );
    const shrinking = [1, 2, 3, 4];
    assert.deepEqual(
      Stream.from(shrinking)
        .tap(() => shrinking.pop())
        .toArray(),
      [1, 2],
    );
  });

  test("an array's own iterator is respected", () => {
    const array = Object.assign([1, 2], { [Symbol.iterator]: () => ['own'].values() });
    assertItems(Stream.from(array), ['own']);
    assertItems(
      Stream.of(0).flatMap(() => array),
      ['own'],
    );
  });

  test('each run sees the source as it is then', () => {
    const array = [1];
    const stream = Stream.from(array);
    array.push(2);
    assertItems(stream, [1, 2]);
  });

  test('of and empty give their arguments', () => {
    assertItems(Stream.of([1], 'ab'), [[1], 'ab']);
    assertItems(Stream.of(), []);
    assertItems(Stream.empty(), []);
  });

  test('range excludes its end and steps by 1 unless told', () => {
    assertItems(Stream.range(3), [0, 1, 2]);
    assertItems(Stream.range(2, 5), [2, 3, 4]);
    assertItems(Stream.range(0, 7, 3), [0, 3, 6]);
    assertItems(Stream.range(5, 1, -2), [5, 3]);
    for (const bounds of [[0], [-1], [5, 0], [0, 5, -1]]) assertItems(Stream.range(...bounds), []);
  });

  test('range may be endless, and may pass 32 bits', () => {
    assertItems(Stream.range(0, -Infinity, -1).take(3), [0, -1, -2]);
    assertItems(Stream.range(2 ** 31 - 1, Infinity).take(2), [2 ** 31 - 1, 2 ** 31]);
    assertItems(Stream.range(2 ** 53 - 2, 2 ** 53), [2 ** 53 - 2, 2 ** 53 - 1]);
  });

  test('range does not pile up rounding errors', () => {
    assertItems(
      Stream.range(0, 1, 0.1),
      Array.from({ length: 10 }, (_, index) => index * 0.1),
    );
  });

  test('iterate computes an item only when it is pulled', () => {
    const recorder = new Recorder();
    const powers = Stream.iterate(
      1,
      recorder.callback('double', (n) => n * 2),
    );
    assert.deepEqual(powers.take(3).toArray(), [1, 2, 4]);
    assert.deepEqual(recorder.log, ['double#0(1)', 'double#0(2)']);
  });

  test('generate counts from 0 in each run', () => {
    assertItems(Stream.generate((index) => index * index).take(4), [0, 1, 4, 9]);
  });

  test('repeat is endless unless told', () => {
    assertItems(Stream.repeat('a', 2), ['a', 'a']);
    assertItems(Stream.repeat('a', 0), []);
    assertItems(Stream.repeat('a').take(3), ['a', 'a', 'a']);
    assertItems(Stream.repeat('a', Infinity).take(1), ['a']);
  });

  test('concat joins any number of sources', () => {
    assertItems(Stream.concat(), []);
    assertItems(Stream.concat([1], new Set([2]), Stream.of(3)), [1, 2, 3]);
    assert.equal(Stream.concat(...Array(5000).fill([1, 2])).count(), 10_000);
  });

  test('zip gives tuples until the shortest source ends', () => {
    assertItems(Stream.zip(), []);
    assertItems(Stream.zip([1, 2]), [[1], [2]]);
    assertItems(Stream.zip([[1], [2], [3]], ['a', 'b'], Stream.range(Infinity)), [
      [[1], 'a', 0],
      [[2], 'b', 1],
    ]);
  });

  test('a started iterator is consumed for its parent, children and siblings', () => {
    const root = Stream.from([1, 2, 3].values());
    const sibling = root.drop(1);
    assert.equal(root.map(String).first(), '1');
    for (const stream of [root, sibling, root.take(1), Stream.concat([0], root), Stream.of(0).zip(root)]) {
      assertConsumed(() => stream.toArray());
      assertConsumed(() => [...stream]);
    }
  });

  test('an iterator is consumed while its run is still under way', () => {
    const root = Stream.from([1, 2, 3].values());
    const running = root[Symbol.iterator]();
    running.next();
    assertConsumed(() => root.first());
    assert.deepEqual([...running], [2, 3]);
  });

  test('closing an unopened iterator consumes it', () => {
    const root = Stream.from([1].values());
    root.take(0).toArray();
    assertConsumed(() => root.toArray());
  });

  test('an iterator that concat never reached is still usable', () => {
    const tail = Stream.from([2].values());
    assert.equal(Stream.of(1).concat(tail).first(), 1);
    assert.deepEqual(tail.toArray(), [2]);
  });

  test('each call of from makes a root of its own', () => {
    const iterator = [1, 2, 3].values();
    assert.equal(Stream.from(iterator).first(), 1);
    assert.deepEqual(Stream.from(iterator).toArray(), [2, 3]);
  });

  test('an iterable or a function that hands out the same iterator twice is consumed', () => {
    for (const wrap of [
      (iterator) => () => iterator,
      (iterator) => ({ [Symbol.iterator]: () => iterator }),
    ]) {
      const stream = Stream.from(wrap([1, 2].values()));
      assert.deepEqual(stream.toArray(), [1, 2]);
      assertConsumed(() => stream.toArray());
    }
  });
});
