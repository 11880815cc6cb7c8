import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AsyncStream, Stream } from 'millrace';
import { assertRejectsExactly, throwing } from '../support/assertions.mjs';
import { counter, DONE, manualSource } from '../support/controlled.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { assertLeavesNothing } from '../support/leaks.mjs';
import { runScript } from '../support/processes.mjs';
import { Recorder } from '../support/recorder.mjs';
import { deferred, isPending, never, quiet } from '../support/turns.mjs';

const failure = new Error('thrown');
const iteratorOver = (source) => AsyncStream.from(source).map(String)[Symbol.asyncIterator]();
// biome-ignore lint/suspicious/noThenProperty: a thenable that is no promise is the point
const thenable = (value) => ({ then: (resolve) => void setImmediate(resolve, value) });

test('using and await using close a run', {
  skip: !globalThis.DisposableStack && 'no using here',
}, async () => {
  const { stdout } = await runScript('tests/scripts/using.mjs');
  assert.equal(stdout, '1\nsync closed\n1\nasync closed\nafter\n');
});

describeOnEachEngine(() => {
  test('overlapping calls of next() queue, and pull one item at a time', async () => {
    const source = manualSource();
    const iterator = iteratorOver(source);
    const results = Promise.all([iterator.next(), iterator.next(), iterator.next(), iterator.next()]);
    await source.give(1);
    assert.equal(source.pulls, 2);
    await source.give(2);
    await source.end();
    assert.deepEqual(await results, [{ value: '1', done: false }, { value: '2', done: false }, DONE, DONE]);
  });

  test('an error goes to one of the queued calls, and the others find the end', async () => {
    const iterator = AsyncStream.generate(() => Promise.reject(failure))[Symbol.asyncIterator]();
    const [first, second] = [iterator.next(), iterator.next()];
    await assertRejectsExactly(first, failure);
    assert.deepEqual(await second, DONE);
  });

  test('return() does not wait for pending calls of next(), which get no late item', async () => {
    const source = manualSource();
    const iterator = iteratorOver(source);
    const pending = [iterator.next(), iterator.next()];
    await quiet();
    assert.deepEqual(await Promise.all([iterator.return(), iterator.return()]), [DONE, DONE]);
    await source.give('late');
    assert.deepEqual(await Promise.all([...pending, iterator.next()]), [DONE, DONE, DONE]);
    assert.deepEqual([source.pulls, source.closes], [1, 1]);
  });

  test('a source whose return() is stuck behind its next() is given up on', () =>
    assertLeavesNothing(async () => {
      const iterator = iteratorOver({ next: never, return: never });
      iterator.next();
      await quiet();
      assert.deepEqual(await iterator.return(), DONE);
    }));

  test("a terminal waits for an idle source's return(), however long it takes", async (t) => {
    t.mock.timers.enable({ apis: ['setTimeout'] });
    const closing = deferred();
    const first = AsyncStream.from(Object.assign(counter(), { return: () => closing.promise })).first();
    await quiet();
    t.mock.timers.tick(60_000);
    assert.ok(await isPending(first));
    closing.resolve(DONE);
    assert.equal(await first, 0);
  });

  test('throw() closes the source and rejects with its argument', async () => {
    const source = counter();
    const iterator = iteratorOver(source);
    await iterator.next();
    await assertRejectsExactly(iterator.throw(failure), failure);
    assert.deepEqual([await iterator.next(), source.closes], [DONE, 1]);
  });

  test('an iterator is iterable, and disposing of it closes the source', async () => {
    const [source, recorder] = [counter(), new Recorder()];
    const asyncIterator = iteratorOver(source);
    assert.equal(asyncIterator[Symbol.asyncIterator](), asyncIterator);
    await asyncIterator.next();
    await asyncIterator[Symbol.asyncDispose]();
    assert.equal(source.closes, 1);

    const iterator = Stream.from(recorder.iterator([1, 2], 'source'))[Symbol.iterator]();
    iterator.next();
    iterator[Symbol.dispose]();
    assert.deepEqual(recorder.log, ['source.next', 'source.return']);
  });

  test("any thenable is awaited, among a synchronous source's items and from callbacks", async () => {
    const items = [thenable(3), Promise.resolve(1), 2, 4];
    for (const source of [items, new Set(items), Stream.from(items)]) {
      const stream = AsyncStream.from(source)
        .filter((item) => thenable(item < 4))
        .map((item) => thenable(item * 2))
        .map(thenable, { concurrency: 2 });
      assert.deepEqual(await stream.toArray(), [6, 2, 4]);
    }
  });

  test('a rejected item closes its synchronous source', async () => {
    const recorder = new Recorder();
    await assertRejectsExactly(
      AsyncStream.from(recorder.iterator([Promise.reject(failure)], 'source')).count(),
      failure,
    );
    assert.deepEqual(recorder.log, ['source.next', 'source.return']);
  });

  test('sort awaits its comparator and is stable', async () => {
    const words = AsyncStream.of('pear', 'fig', 'plum', 'a', 'yam');
    assert.equal(
      await words.sort(async (left, right) => left.length - right.length).join(),
      'a,fig,yam,pear,plum',
    );
    await assertRejectsExactly(words.sort(() => Promise.reject(failure)).count(), failure);
  });

  test('flat opens asynchronous items too', async () => {
    const stream = AsyncStream.of([1], AsyncStream.of(2), new Response('3').body, 'ab').flat();
    assert.deepEqual(await stream.toArray(), [1, 2, Uint8Array.of(0x33), 'ab']);
  });

  test('undefined is an error like any other', async () => {
    const failing = AsyncStream.range(3).map(throwing(undefined), { concurrency: 2 });
    for (const stream of [failing, failing.prefetch(1), AsyncStream.merge(failing)]) {
      await assertRejectsExactly(stream.count(), undefined);
    }
  });

  test('runs of one stream that overlap share no state', async () => {
    const totals = AsyncStream.range(1, 5)
      .scan(async (total, item) => total + item, 0)
      .chunk(3);
    assert.deepEqual(await Promise.all([totals.join(';'), totals.join(';')]), ['1,3,6;10', '1,3,6;10']);
  });
});
