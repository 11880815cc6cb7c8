import assert from 'node:assert/strict';
import { Writable } from 'node:stream';
import { describe, test } from 'node:test';
import { AsyncStream, Stream, Target } from 'millrace';
import { assertRejectsExactly, throwing } from '../support/assertions.mjs';
import { counter, manualSource } from '../support/controlled.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { runScript } from '../support/processes.mjs';
import { deferred, isPending, never, nextTurn, quiet } from '../support/turns.mjs';

const failure = new Error('failed');
const failing = AsyncStream.of(1).concat(AsyncStream.generate(throwing(failure)));
const HIGH_WATER_MARK = 4;

/** Each makes a writable of `{ write, close }`, which return promises, and tells what has become of it. */
const writables = {
  'a Node Writable'({ write, close }) {
    const writable = new Writable({
      objectMode: true,
      highWaterMark: HIGH_WATER_MARK,
      write: (item, _, done) => void write(item).then(() => done(), done),
      final: (done) => void close().then(() => done(), done),
    });
    return {
      writable,
      state: () => (writable.writableFinished ? 'ended' : writable.destroyed ? 'destroyed' : 'open'),
      isHeld: () =>
        writable.eventNames().some((name) => ['error', 'close', 'drain', 'finish'].includes(name)),
    };
  },
  'a web WritableStream'({ write, close }) {
    let state = 'open';
    const become = (next) => () => {
      state = next;
    };
    const sink = { write, close: () => close().then(become('ended')), abort: become('destroyed') };
    const writable = new WritableStream(sink, { highWaterMark: HIGH_WATER_MARK });
    return { writable, state: () => state, isHeld: () => writable.locked };
  },
};

function testWritable(makeWritable) {
  function make(behaviour) {
    const written = [];
    const write = (item) => nextTurn().then(() => written.push(item));
    return { written, ...makeWritable({ write, close: nextTurn, ...behaviour }) };
  }

  test('has every item and has ended when to() resolves', async () => {
    for (const kind of [Stream, AsyncStream]) {
      const { writable, written, state, isHeld } = make();
      assert.equal(await kind.range(10).to(writable), 10);
      assert.deepEqual([written, state(), isHeld()], [[...Array(10).keys()], 'ended', false]);
    }
  });

  test('is destroyed when the run fails', async () => {
    const { writable, state } = make();
    await assertRejectsExactly(failing.to(writable), failure);
    await quiet();
    assert.equal(state(), 'destroyed');
  });

  test('under end: false, stays open for further runs however each one ends', async () => {
    const { writable, written, state, isHeld } = make();
    const target = Target.from(writable, { end: false });
    await assertRejectsExactly(failing.to(target), failure);
    await AsyncStream.of(2, 3).to(target);
    assert.deepEqual([written, state(), isHeld()], [[1, 2, 3], 'open', false]);
  });

  test('fails a run that comes after it has ended', async () => {
    const { writable, written } = make();
    await AsyncStream.of(1).to(writable);
    await assert.rejects(AsyncStream.of(2).to(writable));
    assert.deepEqual(written, [1]);
  });

  test('holds a fast source back', async () => {
    const [gate, source] = [deferred(), counter()];
    const done = AsyncStream.from(source)
      .take(100)
      .to(make({ write: () => gate.promise }).writable);
    assert.ok(await isPending(done));
    assert.ok(source.pulls <= HIGH_WATER_MARK + 1, `${source.pulls} items were pulled`);
    gate.resolve();
    assert.equal(await done, 100);
  });

  test('fails the run with the error of any write or of its end', async () => {
    const reject = () => nextTurn().then(throwing(failure));
    const source = counter();
    await assertRejectsExactly(AsyncStream.from(source).to(make({ write: reject }).writable), failure);
    assert.equal(source.closes, 1);
    await assertRejectsExactly(
      AsyncStream.of(1).to(Target.from(make({ write: reject }).writable, { end: false })),
      failure,
    );
    await assertRejectsExactly(AsyncStream.of(1).to(make({ close: reject }).writable), failure);
  });

  for (const [title, source] of Object.entries({
    'in mid-run': AsyncStream.range(100),
    'at the end': AsyncStream.of(1),
  })) {
    test(`does not delay an abort with a write that is stuck ${title}`, async () => {
      const controller = new AbortController();
      const done = source.withSignal(controller.signal).to(make({ write: never }).writable);
      assert.ok(await isPending(done));
      controller.abort(failure);
      assert.equal(await isPending(done), false);
      await assertRejectsExactly(done, failure);
    });
  }

  test('is shared by overlapping runs, and ended by the last to finish', async () => {
    const { writable, written, state } = make();
    const [target, slow] = [Target.from(writable), manualSource()];
    const slowRun = AsyncStream.from(slow).to(target);
    await slow.give('first');
    assert.equal(await AsyncStream.of('second').to(target), 1);
    assert.equal(state(), 'open');
    await slow.give('third');
    await slow.end();
    assert.equal(await slowRun, 2);
    assert.deepEqual([written, state()], [['first', 'second', 'third'], 'ended']);
  });
}

describeOnEachEngine(() => {
  for (const [kind, make] of Object.entries(writables)) describe(kind, () => testWritable(make));

  test('a Node Writable that is destroyed under a waiting run fails it', async () => {
    const [writable, source] = [new Writable({ objectMode: true, write() {} }), counter()];
    const done = AsyncStream.from(source).to(writable);
    await quiet();
    writable.destroy();
    await assert.rejects(done, { code: 'TARGET_CLOSED' });
    assert.equal(source.closes, 1);
  });
});

test('stdout and stderr are never ended', async () => {
  const text = 'first run, second run';
  assert.deepEqual(await runScript('tests/scripts/standard-output.mjs'), { stdout: text, stderr: text });
});
