import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { AsyncStream } from 'millrace';
import { assertRejectsExactly } from '../support/assertions.mjs';
import { AsyncRecorder } from '../support/async-recorder.mjs';
import { counter, drain, gatedTasks, manualSource } from '../support/controlled.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { assertLeavesNothing } from '../support/leaks.mjs';
import { isPending, never, quiet } from '../support/turns.mjs';

const failure = new Error('from a callback');
const upTo = (end) => [...Array(end).keys()];
const itself = (source) => source;
const hasFired = (signal) => signal.aborted;

const consumers = {
  map: (stream, task, options) => stream.map(task, options).count(),
  flatMap: (stream, task, options) =>
    stream.flatMap(async (...args) => [await task(...args)], options).count(),
  forEach: (stream, task, options) => stream.forEach(task, options),
};

function testCallbacks(consume) {
  for (const options of [undefined, {}, { ordered: false }]) {
    test(`runs one callback at a time under ${JSON.stringify(options)}`, async () => {
      const [source, tasks] = [counter(), gatedTasks()];
      const done = consume(AsyncStream.from(source).take(2), tasks.run, options);
      await quiet();
      assert.deepEqual([tasks.started, source.pulls], [[0], 1]);
      await tasks.finish(0);
      await tasks.finish(1);
      await done;
      assert.deepEqual(tasks.signals.map(hasFired), [false, false]);
    });
  }

  for (const ordered of [true, false]) {
    test(`reaches its limit and never exceeds it, ${ordered ? 'ordered' : 'unordered'}`, async () => {
      for (const concurrency of [2, 3, 7]) {
        const recorder = new AsyncRecorder({ seed: concurrency, concurrent: true });
        const pause = recorder.callback('pause', () => {});
        let [running, most] = [0, 0];
        async function task(item) {
          most = Math.max(most, ++running);
          await (item < concurrency ? quiet().then(quiet) : pause());
          running--;
        }
        await consume(AsyncStream.from(recorder.generator(upTo(40))), task, { concurrency, ordered });
        assert.deepEqual([most, running], [concurrency, 0]);
      }
    });
  }

  test('starts the third item when the second ends, while the first is still running', async () => {
    const tasks = gatedTasks();
    const done = consume(AsyncStream.of('a', 'b', 'c'), tasks.run, { concurrency: 2 });
    await quiet();
    assert.deepEqual(tasks.started, ['a', 'b']);
    await tasks.finish(1);
    assert.deepEqual(tasks.started, ['a', 'b', 'c']);
    await tasks.finish(2);
    assert.ok(await isPending(done));
    await tasks.finish(0);
    await done;
    assert.deepEqual(tasks.signals.map(hasFired), [false, false, false]);
  });

  test('starts every item under concurrency: Infinity', async () => {
    const tasks = gatedTasks();
    const done = consume(AsyncStream.range(200), tasks.run, { concurrency: Infinity, ordered: false });
    await quiet();
    assert.deepEqual(tasks.started, upTo(200));
    await Promise.all([assertRejectsExactly(done, failure), tasks.fail(199, failure)]);
  });

  test('in order, reports the error of the earliest item and starts nothing after a failure', async () => {
    const [source, tasks] = [counter(), gatedTasks()];
    const done = consume(AsyncStream.from(source), tasks.run, { concurrency: 3, ordered: true });
    const rejected = assertRejectsExactly(done, failure);
    await tasks.fail(2, new Error('from a later item'));
    await tasks.finish(0);
    assert.ok(await isPending(done));
    await tasks.fail(1, failure);
    await rejected;
    assert.deepEqual([tasks.started, source.closes], [[0, 1, 2], 1]);
  });

  test('out of order, fails at once, signals the others and swallows their rejections', () =>
    assertLeavesNothing(async () => {
      const tasks = gatedTasks();
      const done = consume(AsyncStream.range(9), tasks.run, { concurrency: 3, ordered: false });
      await Promise.all([assertRejectsExactly(done, failure), tasks.fail(1, failure)]);
      assert.deepEqual([tasks.signals[0], tasks.signals[2]].map(hasFired), [true, true]);
      await tasks.fail(0, new Error('too late'));
    }));

  for (const options of [undefined, { concurrency: 2 }]) {
    test(`signals a stuck callback on an abort under ${JSON.stringify(options)}`, async () => {
      const [controller, tasks] = [new AbortController(), gatedTasks()];
      const done = consume(AsyncStream.range(9).withSignal(controller.signal), tasks.run, options);
      await quiet();
      assert.equal(tasks.signals[0].aborted, false);
      controller.abort(failure);
      await assertRejectsExactly(done, failure);
      assert.equal(tasks.signals[0].aborted, true);
    });
  }
}

describeOnEachEngine(() => {
  for (const [method, consume] of Object.entries(consumers)) describe(method, () => testCallbacks(consume));

  for (const [ordered, expected] of [
    [undefined, [0, 1, 2]],
    [false, [2, 0, 1]],
  ]) {
    test(`map under ordered: ${ordered} gives ${expected} when items end as 2,0,1`, async () => {
      const tasks = gatedTasks();
      const items = AsyncStream.range(3).map(tasks.run, { concurrency: 3, ordered }).toArray();
      for (const index of [2, 0, 1]) await tasks.finish(index);
      assert.deepEqual(await items, expected);
    });
  }

  test('map hands over a result while its source is silent', async () => {
    const stream = AsyncStream.from(counter(1)).map(async (item) => item + 1, { concurrency: 4 });
    assert.equal(await stream.first(), 1);
  });

  test('map delivers the results before a failed item', async () => {
    const tasks = gatedTasks();
    const { items, done } = drain(AsyncStream.range(3).map(tasks.run, { concurrency: 3 }));
    await tasks.fail(1, failure);
    await tasks.finish(2);
    await tasks.finish(0);
    await assertRejectsExactly(done, failure);
    assert.deepEqual(items, [0]);
  });

  for (const ordered of [true, false]) {
    test(`map under ordered: ${ordered} runs at most its concurrency ahead of a paused consumer`, async () => {
      let started = 0;
      const stream = AsyncStream.range(Infinity).map(async () => started++, { concurrency: 4, ordered });
      const iterator = stream[Symbol.asyncIterator]();
      for (let consumed = 1; consumed <= 3; consumed++) {
        await iterator.next();
        await quiet();
        assert.ok(started - consumed <= 4, `${started} started, ${consumed} consumed`);
      }
      await iterator.return();
    });

    test(`flatMap under ordered: ${ordered} stops reading endless inner sources for a paused consumer`, async () => {
      const inner = [counter(), counter(), counter()];
      const stream = AsyncStream.from(inner).flatMap(itself, { concurrency: 2, ordered });
      const iterator = stream[Symbol.asyncIterator]();
      await iterator.next();
      await quiet();
      const pullsSoFar = inner.map((source) => source.pulls);
      await quiet();
      assert.deepEqual(
        inner.map((source) => source.pulls),
        [...pullsSoFar.slice(0, 2), 0],
      );
      await iterator.return();
      assert.deepEqual(
        inner.map((source) => source.closes),
        [1, 1, 0],
      );
    });
  }

  for (const [concurrency, bound] of [
    [2, 64],
    [32, 128],
  ]) {
    test(`map at concurrency ${concurrency} runs ${bound} items ahead behind a stuck one`, async () => {
      const source = counter();
      const stream = AsyncStream.from(source).map((item) => (item === 0 ? never() : item), { concurrency });
      const iterator = stream[Symbol.asyncIterator]();
      iterator.next();
      await quiet();
      assert.equal(source.pulls, bound);
      await iterator.return();
    });
  }

  test('a stop downstream signals the callbacks in flight and does not wait for them', async () => {
    const tasks = gatedTasks();
    const first = AsyncStream.range(9).map(tasks.run, { concurrency: 2 }).first();
    await tasks.finish(0, 'result');
    assert.equal(await first, 'result');
    assert.equal(tasks.signals[1].aborted, true);
  });

  test('forEach fails fast by default', async () => {
    const failBehindStuckItem = (item) => (item === 0 ? never() : Promise.reject(failure));
    const done = AsyncStream.range(2).forEach(failBehindStuckItem, { concurrency: 2 });
    await assertRejectsExactly(done, failure);
  });

  for (const [ordered, expected] of [
    [true, ['a', 'b', 'c']],
    [false, ['b', 'a', 'c']],
  ]) {
    test(`a flatMap slot lasts until its inner source ends, under ordered: ${ordered}`, async () => {
      const [first, second, third] = [manualSource(), manualSource(), manualSource()];
      const stream = AsyncStream.of(first, second, third).flatMap(itself, {
        concurrency: 2,
        ordered,
      });
      const items = stream.toArray();
      await second.give('b');
      await first.give('a');
      assert.equal(third.pulls, 0);
      await second.end();
      await third.give('c');
      await third.end();
      await first.end();
      assert.deepEqual(await items, expected);
    });
  }

  for (const concurrency of [1, 2]) {
    test(`flatMap at concurrency ${concurrency} closes an iterator that arrives after an abort`, async () => {
      const [controller, tasks, late] = [new AbortController(), gatedTasks(), counter()];
      const { done } = drain(
        AsyncStream.of(0).flatMap(tasks.run, { concurrency }).withSignal(controller.signal),
      );
      await quiet();
      controller.abort(failure);
      await assertRejectsExactly(done, failure);
      await tasks.finish(0, late);
      assert.deepEqual([late.pulls, late.closes], [0, 1]);
    });

    test(`flatMap at concurrency ${concurrency} leaves an iterable that arrives after an exit unopened`, async () => {
      const [tasks, recorder] = [gatedTasks(), new AsyncRecorder()];
      const iterator = AsyncStream.of(0).flatMap(tasks.run, { concurrency })[Symbol.asyncIterator]();
      iterator.next();
      await quiet();
      await iterator.return();
      await tasks.finish(0, recorder.iterable([1]));
      assert.deepEqual(recorder.log, []);
    });
  }
});
