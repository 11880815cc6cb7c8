import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Stream } from 'millrace';
import { assertThrowsExactly, throwing } from '../support/assertions.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { Recorder } from '../support/recorder.mjs';

const DONE = { value: undefined, done: true };
const iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
const endless = (overrides) => ({ next: () => ({ value: 1, done: false }), ...overrides });

function testReadingSources(drain) {
  test('next is read once a run, and called on its iterator with no arguments', () => {
    let reads = 0;
    const calls = [];
    const iterator = {
      get next() {
        reads++;
        return function (...args) {
          return { done: calls.push([this === iterator, args.length]) > 2 };
        };
      },
    };
    drain(Stream.from({ [Symbol.iterator]: () => iterator }).map(String));
    assert.equal(reads, 1);
    assert.deepEqual(calls, Array(3).fill([true, 0]));
  });

  test('done is read before value, once each, and the last value is never read', () => {
    const reads = [];
    const results = [{ done: 0, value: 'item' }, { done: 'yes' }];
    const watched = (result) => new Proxy(result, { get: (_, key) => reads.push(key) && result[key] });
    assert.deepEqual(drain(Stream.from({ next: () => watched(results.shift()) })), ['item']);
    assert.deepEqual(reads, ['done', 'value', 'done']);
  });

  test('a result that is no object is a TypeError, and its source is not closed', () => {
    for (const result of [42, 'text', true, null, undefined]) {
      const recorder = new Recorder();
      const source = { ...recorder.iterator([]), next: () => result };
      assert.throws(() => drain(Stream.from(source).take(3)), TypeError);
      assert.deepEqual(recorder.log, []);
    }
  });

  test('a source whose result throws from a getter is not closed', () => {
    const failure = new Error('from a getter');
    for (const key of ['done', 'value']) {
      const recorder = new Recorder();
      const source = {
        ...recorder.iterator([]),
        next: () => Object.defineProperty({}, key, { get: throwing(failure) }),
      };
      assertThrowsExactly(() => drain(Stream.from(source)), failure);
      assert.deepEqual(recorder.log, []);
    }
  });

  test('return is called on its iterator, and may be absent or null', () => {
    const receivers = [];
    const source = endless({
      return() {
        receivers.push(this);
        return DONE;
      },
    });
    for (const iterator of [source, endless(), endless({ return: null })]) {
      assert.deepEqual(drain(Stream.from(iterator).take(1)), [1]);
    }
    assert.equal(receivers.length, 1);
    assert.equal(receivers[0], source);
  });

  test('a broken return is a TypeError, unless an error is already on its way', () => {
    const failure = new Error('from a callback');
    for (const broken of [() => 42, 42]) {
      assert.throws(() => drain(Stream.from(endless({ return: broken })).take(1)), TypeError);
      assertThrowsExactly(
        () => drain(Stream.from(endless({ return: broken })).map(throwing(failure))),
        failure,
      );
    }
  });

  test('any thrown value passes through, even a falsy one', () => {
    for (const thrown of [undefined, null, 0, '', new WebAssembly.RuntimeError('not a trap')]) {
      const failsToClose = endless({ return: throwing(new Error('from return')) });
      assertThrowsExactly(() => drain(Stream.from(failsToClose).map(throwing(thrown))), thrown);
      assertThrowsExactly(() => drain(Stream.from(endless({ return: throwing(thrown) })).take(1)), thrown);
    }
  });
}

describeOnEachEngine(() => {
  describe('a terminal', () => testReadingSources((stream) => stream.toArray()));
  describe('a loop', () => testReadingSources((stream) => [...stream]));

  test('an iterator inherits from Iterator.prototype and iterates itself', () => {
    const iterator = Stream.of(1).map(String)[Symbol.iterator]();
    assert.ok(Object.prototype.isPrototypeOf.call(iteratorPrototype, iterator));
    assert.equal(iterator[Symbol.iterator](), iterator);
  });

  test('each result is a new object, and done stays done', () => {
    const iterator = Stream.of(1, 2).map(String)[Symbol.iterator]();
    const results = [iterator.next(), iterator.next(), iterator.next(), iterator.next(), iterator.return()];
    assert.deepEqual(results, [{ value: '1', done: false }, { value: '2', done: false }, DONE, DONE, DONE]);
  });

  test('two iterators of one stream keep their own state', () => {
    const totals = Stream.range(1, 4).scan((total, n) => total + n, 0);
    const [left, right] = [totals[Symbol.iterator](), totals[Symbol.iterator]()];
    assert.deepEqual(
      [left, left, right, left, right].map((iterator) => iterator.next().value),
      [1, 3, 1, 6, 3],
    );
  });

  test('take closes its source on the pull after its last item', () => {
    const recorder = new Recorder();
    const iterator = Stream.from(recorder.iterator([1, 2], 'source'))
      .take(1)
      [Symbol.iterator]();
    iterator.next();
    assert.deepEqual(recorder.log, ['source.next']);
    iterator.next();
    assert.deepEqual(recorder.log, ['source.next', 'source.return']);
  });

  test('return before next closes an iterator and leaves an iterable unopened', () => {
    const recorder = new Recorder();
    for (const kind of ['iterator', 'iterable', 'factory']) {
      Stream.from(recorder[kind]([1], kind))
        .map(String)
        [Symbol.iterator]()
        .return();
    }
    assert.deepEqual(recorder.log, ['iterator.return']);
  });

  test('sources close from the most downstream, all of them, and the first failure is thrown', () => {
    const recorder = new Recorder({ failCloses: true });
    const stream = Stream.from(recorder.iterator([1], 'root'))
      .zip(recorder.iterator([1], 'right'))
      .flatMap(() => recorder.iterator([1], 'inner'));
    assert.throws(
      () => stream.first(),
      (error) => error === recorder.injectedErrors[0],
    );
    assert.deepEqual(recorder.log.slice(3), ['inner.return', 'right.return', 'root.return']);
  });

  for (const method of ['next', 'return']) {
    test(`${method} from inside the running iterator is a TypeError that ends the run`, () => {
      const recorder = new Recorder();
      const iterator = Stream.from(recorder.iterator([1, 2], 'source'))
        .map(() => iterator[method]())
        [Symbol.iterator]();
      assert.throws(() => iterator.next(), TypeError);
      assert.deepEqual(iterator.next(), DONE);
      assert.deepEqual(recorder.log, ['source.next', 'source.return']);
    });

    test(`the run goes on if the callback catches the error from ${method}`, () => {
      const iterator = Stream.of(1, 2)
        .tap(() => assert.throws(() => iterator[method](), TypeError))
        [Symbol.iterator]();
      assert.deepEqual([...iterator], [1, 2]);
    });
  }
});
