import assert from 'node:assert/strict';
import { EventEmitter, getEventListeners } from 'node:events';
import { test } from 'node:test';
import { AsyncStream, MillraceError } from 'millrace';
import { assertRejectsExactly, assertRejectsNaming } from '../support/assertions.mjs';
import { drain } from '../support/controlled.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { deferred, quiet } from '../support/turns.mjs';

const failure = new Error('from the emitter');

/** Emits `count` numbers and then `ending` while the consumer is busy with an earlier item. */
async function burst(count, options, ending = ['end']) {
  const [emitter, busy] = [new EventEmitter(), deferred()];
  const stream = AsyncStream.fromEvents(emitter, 'item', { end: 'end', ...options });
  const run = drain(stream.tap(() => busy.promise).drop(1));
  emitter.emit('item', 'earlier');
  await quiet();
  for (let item = 0; item < count; item++) emitter.emit('item', item);
  emitter.emit(...ending);
  busy.resolve();
  await Promise.allSettled([run.done]);
  assert.deepEqual(emitter.eventNames(), []);
  return run;
}

describeOnEachEngine(() => {
  test("each run subscribes at its terminal, and gets each event's first argument", async () => {
    const emitter = new EventEmitter();
    const stream = AsyncStream.fromEvents(emitter, 'item').take(2);
    for (const run of ['first', 'second']) {
      assert.deepEqual(emitter.eventNames(), []);
      emitter.emit('item', 'missed');
      const items = stream.toArray();
      emitter.emit('item', run, 'ignored');
      emitter.emit('item');
      assert.deepEqual(await items, [run, undefined]);
    }
  });

  test('an EventTarget gives its events until the end', async () => {
    const [target, event] = [new EventTarget(), new Event('tick')];
    const items = AsyncStream.fromEvents(target, 'tick', { end: 'stop' }).toArray();
    for (const dispatched of [event, new Event('stop'), new Event('tick')]) target.dispatchEvent(dispatched);
    assert.deepEqual(
      (await items).map((item) => item === event),
      [true],
    );
    assert.deepEqual(
      ['tick', 'stop', 'error'].flatMap((name) => getEventListeners(target, name)),
      [],
    );
  });

  test('queued items come before an error', async () => {
    const { items, done } = await burst(3, {}, ['error', failure]);
    await assertRejectsExactly(done, failure);
    assert.deepEqual(items, [0, 1, 2]);
  });

  test('the queue holds 1,024 items, which come before the end or the overflow', async () => {
    const [fitting, overflowing] = [await burst(1024), await burst(1025)];
    await fitting.done;
    await assert.rejects(overflowing.done, { code: 'QUEUE_OVERFLOW' });
    await assertRejectsNaming(overflowing.done, MillraceError, 'limit', 'overflow');
    assert.deepEqual([fitting.items.length, overflowing.items.length], [1024, 1024]);
  });

  for (const [overflow, kept] of Object.entries({ dropOldest: [3, 4], dropNewest: [0, 1] })) {
    test(`overflow: '${overflow}' keeps ${kept} of five`, async () => {
      const { items, done } = await burst(5, { limit: 2, overflow });
      await done;
      assert.deepEqual(items, kept);
    });
  }

  test("an abort while no event comes removes the run's listeners and no others", async () => {
    const [emitter, controller] = [new EventEmitter().on('item', String), new AbortController()];
    const { done } = drain(
      AsyncStream.fromEvents(emitter, 'item', { end: 'end' }).withSignal(controller.signal),
    );
    await quiet();
    controller.abort(failure);
    await assertRejectsExactly(done, failure);
    assert.deepEqual([emitter.eventNames(), emitter.listeners('item')], [['item'], [String]]);
  });
});

test('no event is lost while a target opens, and a target that fails to open leaves no listener', async () => {
  const shapes = [
    (events) => events,
    (events) => events.prefetch(2).tee({ open: async () => ({ write() {} }) }),
    (events) => AsyncStream.merge(events, []),
  ];
  for (const shape of shapes) {
    const [emitter, got] = [new EventEmitter(), []];
    const stream = shape(AsyncStream.fromEvents(emitter, 'item', { end: 'end' }));
    const run = stream.to({ open: async () => ({ write: (item) => got.push(item) }) });
    emitter.emit('item', 1);
    emitter.emit('end');
    assert.deepEqual([await run, got], [1, [1]]);
    await assertRejectsExactly(() => stream.to({ open: () => Promise.reject(failure) }), failure);
    assert.deepEqual(emitter.eventNames(), []);
  }
});
