import assert from 'node:assert/strict';
import { Writable } from 'node:stream';
import { describe, test } from 'node:test';
import { AsyncStream, Stream, Target, Tee } from 'millrace';
import { assertRejectsExactly, assertThrowsNaming, throwing } from '../support/assertions.mjs';
import { counter, loggingTarget } from '../support/controlled.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { assertLeavesNothing } from '../support/leaks.mjs';
import { Recorder } from '../support/recorder.mjs';
import { deferred, isPending, quiet } from '../support/turns.mjs';

const failure = new Error('failed');
const fail = throwing(failure);
const ABORT = `abort ${failure}`;

// These are async so that a synchronous throw becomes a rejection.
const writers = {
  'Stream.toSync': [Stream, async (stream, target) => stream.toSync(target)],
  'Stream.to': [Stream, (stream, target) => stream.to(target)],
  'Stream.tee': [Stream, async (stream, target) => stream.tee(target).count()],
  'AsyncStream.to': [AsyncStream, (stream, target) => stream.to(target)],
  'AsyncStream.tee': [AsyncStream, (stream, target) => stream.tee(target).count()],
};

function testWriting(kind, write) {
  test('gives a function the item alone, and counts the items', async () => {
    const calls = [];
    assert.equal(await write(kind.of('a', 'b'), (...args) => calls.push(args)), 2);
    assert.deepEqual(calls, [['a'], ['b']]);
  });

  test('opens and closes a target once for each run, even an empty one', async () => {
    const logging = loggingTarget();
    const target = Target.from(logging);
    assert.deepEqual(logging.log, []);
    assert.deepEqual([await write(kind.of(1, 2), target), await write(kind.empty(), target)], [2, 0]);
    assert.deepEqual(logging.log, ['open', 'write 1', 'write 2', 'close', 'open', 'close']);
  });

  test('calls the methods of a writer on it, and needs only write', async () => {
    const writer = {
      items: [],
      write(item) {
        this.items.push(item);
      },
    };
    await write(kind.of(1), { open: () => writer });
    await assertRejectsExactly(
      write(kind.of(2).concat(kind.generate(fail)), { open: () => writer }),
      failure,
    );
    assert.deepEqual(writer.items, [1, 2]);
  });

  test('aborts on an error upstream, which an error from abort does not hide', async () => {
    const target = loggingTarget({ abort: throwing(new Error('from abort')) });
    await assertRejectsExactly(write(kind.of(1).concat(kind.generate(fail)), target), failure);
    assert.deepEqual(target.log, ['open', 'write 1', ABORT]);
  });

  const logsWhenFailing = {
    open: ['open'],
    write: ['open', 'write 1', ABORT],
    close: ['open', 'write 1', 'close'],
  };
  for (const [method, log] of Object.entries(logsWhenFailing)) {
    test(`passes on an error from ${method}, and leaves no source open`, async () => {
      const [recorder, target] = [new Recorder(), loggingTarget({ [method]: fail })];
      await assertRejectsExactly(write(kind.from(recorder.iterator([1])), target), failure);
      assert.deepEqual([target.log, recorder.breaches], [log, []]);
    });
  }

  test('target.tee makes a new target and leaves the old one as it was', async () => {
    const [logging, copy, seen] = [loggingTarget(), loggingTarget(), Tee.collect()];
    const plain = Target.from(logging);
    await write(kind.of(1), plain.tee(seen).tee(copy));
    await write(kind.of(2), plain);
    assert.deepEqual([seen.value, copy.log], [[1], ['open', 'write 1', 'close']]);
    assert.deepEqual(logging.log, ['open', 'write 1', 'close', 'open', 'write 2', 'close']);
  });

  test("a target's tee that fails keeps the item out and aborts the target", async () => {
    const logging = loggingTarget();
    await assert.rejects(write(kind.of(1, 1), Target.from(logging).tee(Tee.unique(String))), {
      code: 'DUPLICATE_KEY',
    });
    assert.match(logging.log.join(), /^open,write 1,abort MillraceError/);
  });
}

function testTeeToTarget(kind) {
  test('opens at the first pull and closes on an early exit', async () => {
    const target = loggingTarget();
    const stream = kind.range(9).tee(target);
    assert.deepEqual(await stream.take(0).toArray(), []);
    assert.deepEqual(target.log, []);
    assert.equal(await stream.first(), 0);
    for await (const _ of stream) break;
    assert.deepEqual(target.log, ['open', 'write 0', 'close', 'open', 'write 0', 'close']);
  });

  test('aborts on an error further downstream', async () => {
    const target = loggingTarget();
    await assertRejectsExactly(async () => kind.range(9).tee(target).map(fail).count(), failure);
    assert.deepEqual(target.log, ['open', 'write 0', ABORT]);
  });

  test('aborts inside an inner stream on an error further downstream', async () => {
    const target = loggingTarget();
    const stream = kind.of(1).flatMap(() => kind.range(9).tee(target));
    await assertRejectsExactly(async () => stream.forEach(fail), failure);
    assert.deepEqual(target.log, ['open', 'write 0', ABORT]);
  });
}

describeOnEachEngine(() => {
  for (const [title, [kind, write]] of Object.entries(writers))
    describe(title, () => testWriting(kind, write));
  for (const kind of [Stream, AsyncStream])
    describe(`a target in ${kind.name}.tee`, () => testTeeToTarget(kind));

  const stages = {
    prefetch: (stream) => stream.prefetch(1),
    merge: (stream) => AsyncStream.merge(stream),
    'a concurrent map': (stream) => stream.map(String, { concurrency: 2 }),
    takeUntil: (stream) => stream.takeUntil(new AbortController().signal),
    catch: (stream) => stream.catch(() => []),
  };
  for (const [title, addStage] of Object.entries(stages)) {
    test(`a target before ${title} learns how the run ended`, async () => {
      const [stopped, failed] = [loggingTarget(), loggingTarget()];
      await addStage(AsyncStream.range(Infinity).tee(stopped)).first();
      await assertRejectsExactly(
        addStage(Stream.range(Infinity).tee(failed).toAsync()).forEach(fail),
        failure,
      );
      const calls = [stopped, failed].map(({ log }) => log.filter((call) => !call.startsWith('write')));
      assert.deepEqual(calls, [
        ['open', 'close'],
        ['open', ABORT],
      ]);
    });
  }

  for (const kind of [Stream, AsyncStream]) {
    test(`${kind.name}.to waits for open, each write and close, so a slow target holds the source back`, async () => {
      let [gate, pulls] = [undefined, 0];
      function wait() {
        gate = deferred();
        return gate.promise;
      }
      const target = loggingTarget({ open: wait, write: wait, close: wait });
      const done = kind
        .generate(() => ++pulls)
        .take(2)
        .to(target);
      for (const expected of [
        ['open', 0],
        ['write 1', 1],
        ['write 2', 2],
        ['close', 2],
      ]) {
        assert.ok(await isPending(done));
        assert.deepEqual([target.log.at(-1), pulls], expected);
        gate.resolve();
      }
      assert.equal(await done, 2);
    });
  }

  test('a target that finishes opening after an abort is aborted', async () => {
    const [controller, opening, source] = [new AbortController(), deferred(), counter()];
    const target = loggingTarget({ open: () => opening.promise });
    const done = AsyncStream.from(source).withSignal(controller.signal).to(target);
    await quiet();
    controller.abort(failure);
    await assertRejectsExactly(done, failure);
    opening.resolve();
    await quiet();
    assert.deepEqual([target.log, source.pulls], [['open', ABORT], 0]);
  });

  const asynchronousTargets = {
    'a Node Writable': () => new Writable({ objectMode: true }),
    'a web WritableStream': () => new WritableStream(),
    'an async function': () => async () => {},
    'a write that returns a promise': () => () => Promise.reject(failure),
    'an open that returns a promise': () => loggingTarget({ open: () => Promise.resolve() }),
    'a target with an asynchronous tee': () => Target.from(String).tee(async () => {}),
  };
  for (const [title, make] of Object.entries(asynchronousTargets)) {
    test(`a synchronous run refuses ${title}`, () =>
      assertLeavesNothing(() => {
        const recorder = new Recorder();
        const stream = Stream.from(recorder.iterable([1, 2]));
        assertThrowsNaming(() => stream.toSync(make()), TypeError, 'toSync', 'to()');
        assertThrowsNaming(() => stream.tee(make()).count(), TypeError, 'tee', 'toAsync()');
        assert.deepEqual(recorder.breaches, []);
      }));
  }
});
