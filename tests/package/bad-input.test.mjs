import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { inspect } from 'node:util';
import { Stream } from 'millrace';
import { assertItems, assertThrowsNaming } from '../support/assertions.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { Recorder } from '../support/recorder.mjs';

const CALLBACK_FIRST =
  'map filter flatMap takeWhile dropWhile scan tap sort pipe some every find reduce forEach'.split(' ');
const KEY_FIRST = 'distinct sum average min max toMap toGroups'.split(' ');

const identity = (item) => item;

// Each row is a method, its arguments with the bad one last, and the error.
const badMethodCalls = [
  ...[...CALLBACK_FIRST, ...KEY_FIRST].map((method) => [method, [42], TypeError]),
  ...['map', 'sort', 'reduce', 'toMap', 'toGroups'].map((method) => [method, [undefined], TypeError]),
  ...['take', 'limit', 'drop'].flatMap((method) =>
    [-1, -Infinity, NaN, undefined, 2 ** 53].map((count) => [method, [count], RangeError]),
  ),
  ...['chunk', 'window'].flatMap((method) => [
    ...[0, -1, 1.5, NaN, Infinity].map((size) => [method, [size], RangeError]),
    ...['2', null, undefined].map((size) => [method, [size], TypeError]),
  ]),
  ['aggregate', [0, 42], TypeError],
  ['toMap', [identity, 42], TypeError],
  ['concat', [[], 42], TypeError],
  ['zip', [null], TypeError],
  ['zip', [[], 42], TypeError],
];

const badSourceCalls = [
  ...[42, true, null, undefined].map((source) => ['from', [source], TypeError]),
  ['range', [0, 5, 0], RangeError],
  ['range', [0, 5, NaN], RangeError],
  ['range', ['5'], TypeError],
  ['iterate', [0, 42], TypeError],
  ['generate', [42], TypeError],
  ...[-1, 1.5, NaN].map((times) => ['repeat', ['item', times], RangeError]),
  ['repeat', ['item', '2'], TypeError],
  ['concat', [[], 42], TypeError],
  ['zip', [[], 42], TypeError],
];

const showCall = (method, args) => `${method}(${args.map((arg) => inspect(arg)).join(', ')})`;

describe('a bad argument is named, and leaves the source untouched', () => {
  for (const [method, args, type] of badMethodCalls) {
    test(`${showCall(method, args)} is a ${type.name}`, () => {
      const recorder = new Recorder();
      const stream = Stream.from(recorder.iterator([1, 2]));
      assertThrowsNaming(() => stream[method](...args), type, method, String(args.at(-1)));
      assert.deepEqual(recorder.log, []);
      assert.deepEqual(stream.toArray(), [1, 2]);
    });
  }

  for (const [method, args, type] of badSourceCalls) {
    test(`Stream.${showCall(method, args)} is a ${type.name}`, () => {
      assertThrowsNaming(() => Stream[method](...args), type, method, String(args.at(-1)));
    });
  }
});

test('an object that is not iterable is refused as a source', () => {
  assertThrowsNaming(() => Stream.from({ length: 1 }), TypeError, 'from', 'iterable');
});

test('an async iterable is refused as a source, although it may have a next method', () => {
  async function* pages() {}
  for (const source of [pages(), { [Symbol.asyncIterator]: pages }]) {
    assert.throws(() => Stream.from(source), { name: 'TypeError', message: /async/i });
  }
});

test('aggregate refuses an object as its seed, which runs would share', () => {
  for (const seed of [[], {}])
    assertThrowsNaming(() => Stream.empty().aggregate(seed, identity), TypeError, 'aggregate', 'seed');
});

test('a count that cannot become a number is a TypeError', () => {
  for (const count of [1n, Symbol('count')]) assert.throws(() => Stream.empty().take(count), TypeError);
});

test('a value that cannot become text still gets the error that names the method', () => {
  for (const value of [Symbol('odd'), Object.create(null), 1n]) {
    assertThrowsNaming(() => Stream.empty().map(value), TypeError, 'map');
  }
});

test('a chain of more than 50,000 steps is refused as it is built', () => {
  let stream = Stream.of(1);
  for (let step = 1; step < 50_000; step++) stream = stream.map(identity);
  assert.throws(() => stream.map(identity).map(identity), { name: 'RangeError', message: /50,?000/ });
});

describeOnEachEngine(() => {
  function assertFailsAndCloses(consume, ...words) {
    const recorder = new Recorder();
    assertThrowsNaming(() => consume(Stream.from(recorder.iterator([1, 2], 'source'))), TypeError, ...words);
    assert.deepEqual(recorder.log, ['source.next', 'source.return']);
  }

  for (const result of ['text', 42, null, undefined]) {
    test(`flatMap refuses ${inspect(result)} from its callback`, () => {
      assertFailsAndCloses((stream) => stream.flatMap(() => result).toArray(), 'flatMap', String(result));
      assertFailsAndCloses((stream) => [...stream.flatMap(() => result)], 'flatMap', String(result));
    });
  }

  test('flatMap refuses a plain object and an async generator', () => {
    assertFailsAndCloses((stream) => stream.flatMap(() => ({})).toArray(), 'flatMap');
    assertFailsAndCloses(
      (stream) =>
        stream
          .flatMap(async function* () {})
          .take(1)
          .toArray(),
      'flatMap',
    );
  });

  for (const method of ['filter', 'takeWhile', 'dropWhile']) {
    test(`${method} refuses a promise from its predicate`, () => {
      assertFailsAndCloses((stream) => stream[method](async () => false).toArray(), method);
    });
  }

  for (const method of ['some', 'every', 'find']) {
    test(`${method} refuses a promise from its predicate`, () => {
      assertFailsAndCloses((stream) => stream[method](async () => false), method);
    });
  }

  test('a source function that returns no source fails at the terminal', () => {
    const stream = Stream.from(() => 42);
    assertThrowsNaming(() => stream.toArray(), TypeError, '42');
  });

  test('an async generator function is refused', () => {
    assert.throws(() => Stream.from(async function* () {}).first(), { name: 'TypeError', message: /async/i });
  });

  test('an error in the data waits until the consumer reaches that item', () => {
    const stream = Stream.of([1], [2], 42).flatMap(identity);
    assertItems(stream.take(2), [1, 2]);
    assert.throws(() => stream.toArray(), TypeError);
  });
});
