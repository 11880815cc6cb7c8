import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { describe, test } from 'node:test';
import { inspect } from 'node:util';
import { AsyncStream, Stream, Target, Tee } from 'millrace';
import { assertRejectsNaming, assertThrowsNaming } from '../support/assertions.mjs';
import { counter } from '../support/controlled.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';

// Each row is a method, its arguments, the error, and a word that its message has besides the method.
const badPoolOptions = (method) => [
  ...[0, -1, 1.5, NaN].map((concurrency) => [method, [String, { concurrency }], RangeError, 'concurrency']),
  [method, [String, { concurrency: '2' }], TypeError, 'concurrency'],
  [method, [String, { ordered: 'no' }], TypeError, 'ordered'],
  [method, [String, { concurency: 2 }], TypeError, 'concurency'],
  [method, [String, 4], TypeError, '4'],
];
const refusing42 = (methods) => methods.split(' ').map((method) => [method, [42], TypeError, '42']);

const badOperatorCalls = [
  ...['map', 'flatMap'].flatMap(badPoolOptions),
  ...refusing42('map flatMap filter tap sort concat zip withSignal takeUntil catch tee'),
  ...[0, -1, 1.5].map((count) => ['prefetch', [count], RangeError, String(count)]),
  ...[-1, NaN].map((maxWaitMs) => ['chunk', [2, { maxWaitMs }], RangeError, 'maxWaitMs']),
  ['chunk', [2, { maxWaitMs: '5' }], TypeError, 'maxWaitMs'],
  ['chunk', [2, { maxWait: 5 }], TypeError, 'maxWait'],
  ['chunk', [0, { maxWaitMs: 5 }], RangeError, '0'],
  ['take', [-1], RangeError, '-1'],
  ['withSignal', [new AbortController()], TypeError, 'AbortSignal'],
];

const badTerminalCalls = [
  ...badPoolOptions('forEach'),
  ...refusing42('forEach some every find reduce sum average min max toMap toGroups to'),
];

const emitter = new EventEmitter();
const badStaticCalls = [
  ...refusing42('from merge concat zip generate fromEvents').map((row) => [AsyncStream, ...row]),
  [AsyncStream, 'fromEvents', [emitter], TypeError, 'name'],
  [AsyncStream, 'fromEvents', [emitter, 'item', { limit: 0 }], RangeError, 'limit'],
  [AsyncStream, 'fromEvents', [emitter, 'item', { overflow: 'drop' }], Error, 'overflow'],
  [AsyncStream, 'fromEvents', [emitter, 'item', { until: 'end' }], TypeError, 'until'],
  [Target, 'from', [42], TypeError, '42'],
  [Target, 'from', [String, { end: 'no' }], TypeError, 'end'],
  [Target, 'from', [String, { close: false }], TypeError, 'close'],
  ...refusing42('count unique').map((row) => [Tee, ...row]),
  [Tee, 'fold', [0, 42], TypeError, '42'],
  [Tee, 'fold', [[], String], TypeError, 'seed'],
];

const showArgument = (arg) =>
  arg === emitter ? 'emitter' : inspect(arg, { depth: 0, breakLength: Infinity });
const showCall = (method, args) => `${method}(${args.map(showArgument).join(', ')})`;

async function assertLeavesSourceUntouched(refuse) {
  const source = counter();
  const stream = AsyncStream.from(source);
  await refuse(stream);
  assert.deepEqual([source.pulls, source.closes], [0, 0]);
  assert.equal(await stream.first(), 0);
}

describe('a bad argument is named, and leaves the source untouched', () => {
  for (const [method, args, type, word] of badOperatorCalls) {
    test(`${showCall(method, args)} throws a ${type.name}`, () =>
      assertLeavesSourceUntouched((stream) =>
        assertThrowsNaming(() => stream[method](...args), type, method, word),
      ));
  }

  for (const [method, args, type, word] of badTerminalCalls) {
    test(`${showCall(method, args)} rejects with a ${type.name}`, () =>
      assertLeavesSourceUntouched((stream) =>
        assertRejectsNaming(stream[method](...args), type, method, word),
      ));
  }

  for (const [owner, method, args, type, word] of badStaticCalls) {
    test(`${owner.name}.${showCall(method, args)} throws`, () =>
      assertThrowsNaming(() => owner[method](...args), type, method, word));
  }

  test('to on a Stream rejects too', () => assertRejectsNaming(Stream.of(1).to(42), TypeError, 'to', '42'));
});

describeOnEachEngine(() => {
  for (const concurrency of [1, 2]) {
    test(`flatMap at concurrency ${concurrency} refuses what is no source, promised or not`, async () => {
      for (const result of ['text', 42, undefined]) {
        for (const expand of [() => result, async () => result]) {
          const source = counter();
          const done = AsyncStream.from(source).flatMap(expand, { concurrency }).first();
          await assertRejectsNaming(done, TypeError, 'flatMap', String(result));
          assert.equal(source.closes, 1);
        }
      }
    });
  }

  test('a promise, a function, a catch or an open() that gives the wrong thing fails the run', async () => {
    await assertRejectsNaming(AsyncStream.from(Promise.resolve(42)).count(), TypeError, '42');
    await assertRejectsNaming(AsyncStream.from(() => 42).count(), TypeError, '42');
    await assertRejectsNaming(
      AsyncStream.generate(() => Promise.reject())
        .catch(() => 42)
        .count(),
      TypeError,
      'catch',
      '42',
    );
    await assertRejectsNaming(AsyncStream.of(1).to({ open: () => 42 }), TypeError, 'open', '42');
  });
});
