import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { AsyncStream } from 'millrace';
import { assertRejectsExactly, throwing } from '../support/assertions.mjs';
import { counter, drain, loggingTarget, manualSource } from '../support/controlled.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { abortListenersOf, assertLeavesNothing } from '../support/leaks.mjs';
import { deferred, isPending, never, quiet } from '../support/turns.mjs';

const reason = new Error('the reason');

const stuckSteps = {
  'a next()': (stream) => stream.drop(1),
  'a map callback': (stream) => stream.map(never),
  'a predicate': (stream) => stream.filter(never),
  'concurrent callbacks': (stream) => stream.map(never, { concurrency: 2 }),
  'an inner source': (stream) => stream.flatMap(() => counter(0)),
  'a promise of a source': (stream) => stream.zip(never()),
  'a write': (stream) => stream.tee(never),
  'the opening of a target': (stream) => stream.tee({ open: never }),
  'a timed chunk': (stream) => stream.chunk(2, { maxWaitMs: 60_000 }),
};

/** A run that starves the timers would starve the test runner's timeout too, so the source itself gives up. */
function endlessUnlessStarving() {
  const giveUpAt = Date.now() + 5000;
  return AsyncStream.generate(() => assert.ok(Date.now() < giveUpAt, 'no timer got a turn'));
}

/** Aborts once the stream is stuck, and gives a run that has settled without the help of a timer. */
async function abortWhenStuck(build) {
  const controller = new AbortController();
  // Like an async generator's, its return() waits behind the pending next().
  const source = Object.assign(counter(1), {
    return() {
      source.closes++;
      return source.pulls > 1 ? never() : Promise.resolve({ done: true });
    },
  });
  const run = drain(build(AsyncStream.from(source), controller.signal));
  assert.ok(await isPending(run.done));
  controller.abort(reason);
  assert.equal(await isPending(run.done), false);
  assert.equal(source.closes, 1);
  assert.deepEqual(abortListenersOf(controller.signal), []);
  return run;
}

describeOnEachEngine(() => {
  for (const [place, stick] of Object.entries(stuckSteps)) {
    describe(`with ${place} that never settles`, () => {
      test('withSignal downstream rejects at once', () =>
        assertLeavesNothing(async () => {
          const { done } = await abortWhenStuck((stream, signal) => stick(stream).withSignal(signal));
          await assertRejectsExactly(done, reason);
        }));

      test('withSignal upstream rejects at once', () =>
        assertLeavesNothing(async () => {
          const { done } = await abortWhenStuck((stream, signal) => stick(stream.withSignal(signal)));
          await assertRejectsExactly(done, reason);
        }));

      test('takeUntil downstream ends at once', () =>
        assertLeavesNothing(async () => {
          const { done } = await abortWhenStuck((stream, signal) => stick(stream).takeUntil(signal));
          assert.equal(await done, undefined);
        }));
    });
  }

  test('a signal that has already fired lets nothing be pulled', async () => {
    const [first, second] = [counter(), counter()];
    await assertRejectsExactly(
      AsyncStream.from(first).withSignal(AbortSignal.abort(reason)).toArray(),
      reason,
    );
    assert.deepEqual(await AsyncStream.from(second).takeUntil(AbortSignal.abort()).toArray(), []);
    assert.deepEqual([first.pulls, first.closes, second.pulls, second.closes], [0, 1, 0, 1]);
  });

  for (const [title, keep] of Object.entries({ 'every item': true, 'no item': false })) {
    test(`a timeout ends a source that never awaits, behind a filter that keeps ${title}`, async () => {
      const busy = () => endlessUnlessStarving().filter(() => keep);
      await assert.rejects(busy().withSignal(AbortSignal.timeout(2)).count(), { name: 'TimeoutError' });
      await assert.doesNotReject(busy().takeUntil(AbortSignal.timeout(2)).count());
    });
  }

  for (const method of ['withSignal', 'takeUntil']) {
    test(`${method} listens only while a run lasts`, async () => {
      const { signal } = new AbortController();
      const stream = AsyncStream.range(3)[method](signal);
      assert.deepEqual(abortListenersOf(signal), []);
      assert.deepEqual([await stream.count(), await stream.first()], [3, 0]);
      await assertRejectsExactly(stream.forEach(throwing(reason)), reason);
      assert.deepEqual(abortListenersOf(signal), []);
    });

    test(`${method} closes the source while the consumer is not pulling`, async () => {
      const [controller, source] = [new AbortController(), counter()];
      const iterator = AsyncStream.from(source)[method](controller.signal)[Symbol.asyncIterator]();
      await iterator.next();
      controller.abort(reason);
      await quiet();
      assert.equal(source.closes, 1);
      if (method === 'withSignal') await assertRejectsExactly(iterator.next(), reason);
      assert.equal((await iterator.next()).done, true);
      assert.deepEqual([source.pulls, source.closes], [1, 1]);
    });
  }

  test('the first of two signals to fire gives the reason', async () => {
    const idle = new AbortController().signal;
    const { done } = await abortWhenStuck((stream, signal) => stream.withSignal(signal).withSignal(idle));
    await assertRejectsExactly(done, reason);
    assert.deepEqual(abortListenersOf(idle), []);
  });

  test('after takeUntil chunks flush and targets commit, and after withSignal neither', async () => {
    const [committed, aborted] = [loggingTarget(), loggingTarget()];
    await abortWhenStuck((stream, signal) => stream.takeUntil(signal).chunk(5).tee(committed));
    await abortWhenStuck((stream, signal) => stream.withSignal(signal).chunk(5).tee(aborted));
    assert.deepEqual(committed.log, ['open', 'write 0', 'close']);
    assert.deepEqual(aborted.log, ['open', `abort ${reason}`]);
  });

  test('a next() that rejects after the abort goes unnoticed', () =>
    assertLeavesNothing(async () => {
      const [controller, source] = [new AbortController(), manualSource()];
      const { done } = drain(AsyncStream.from(source).withSignal(controller.signal));
      await quiet();
      controller.abort(reason);
      await assertRejectsExactly(done, reason);
      await source.fail(new Error('too late'));
    }));

  test('after an abort no callback starts upstream, although an inner source is slow to close', async () => {
    const [controller, source, closing, started] = [new AbortController(), manualSource(), deferred(), []];
    const done = AsyncStream.from(source)
      .map((item) => started.push(item), { concurrency: 2 })
      .flatMap(() => Object.assign(counter(), { return: () => closing.promise }))
      .withSignal(controller.signal)
      .forEach(() => void controller.abort(reason));
    const rejected = assertRejectsExactly(done, reason);
    await source.give('before');
    await source.give('after');
    closing.resolve({ done: true });
    await rejected;
    assert.deepEqual(started, ['before']);
  });

  describe('catch', () => {
    test('closes what failed, then goes on with the source made of the error', async () => {
      const source = counter();
      const stream = AsyncStream.from(source)
        .map((item) => (item === 2 ? Promise.reject(reason) : item))
        .catch(async (error) => [error, source.closes]);
      assert.deepEqual(await stream.toArray(), [0, 1, reason, 1]);
    });

    test('sees no error from downstream, from its callback or from the replacement', async () => {
      const seen = [];
      const replaceWith = (source) => (error) => seen.push(error) && source();
      const failing = AsyncStream.generate(throwing('first'));
      await assertRejectsExactly(
        AsyncStream.of(1).catch(replaceWith(Array)).forEach(throwing(reason)),
        reason,
      );
      await assertRejectsExactly(failing.catch(replaceWith(throwing(reason))).count(), reason);
      await assertRejectsExactly(
        failing.catch(replaceWith(() => AsyncStream.generate(throwing(reason)))).count(),
        reason,
      );
      assert.deepEqual(seen, ['first', 'first']);
    });

    test('closes the replacement on an early exit', async () => {
      const replacement = counter();
      assert.equal(
        await AsyncStream.generate(throwing(reason))
          .catch(() => replacement)
          .first(),
        0,
      );
      assert.equal(replacement.closes, 1);
    });

    test('sees an abort upstream as an error', async () => {
      const run = await abortWhenStuck((stream, signal) =>
        stream.withSignal(signal).catch((error) => [error]),
      );
      assert.deepEqual(run.items, [0, reason]);
    });

    test('cannot swallow an abort downstream', async () => {
      const run = await abortWhenStuck((stream, signal) => stream.catch(() => ['caught']).withSignal(signal));
      await assertRejectsExactly(run.done, reason);
      assert.deepEqual(run.items, [0]);
    });
  });
});
