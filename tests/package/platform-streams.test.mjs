import assert from 'node:assert/strict';
import { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { describe, test } from 'node:test';
import { AsyncStream, Stream, StreamConsumedError } from 'millrace';
import { assertRejectsExactly, throwing } from '../support/assertions.mjs';
import { counter, drain } from '../support/controlled.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { quiet } from '../support/turns.mjs';

const failure = new Error('from a stream');

/** Each gives a source that holds `items` and stays open, and the ways to end it and to see whether it was closed. */
const readables = {
  'a Node Readable'(items) {
    const source = new Readable({ objectMode: true, read() {} });
    for (const item of items) source.push(item);
    return {
      source,
      end: () => source.push(null),
      fail: (error) => source.destroy(error),
      isClosed: () => source.destroyed,
    };
  },
  'a web ReadableStream'(items) {
    let controller;
    let cancels = 0;
    const source = new ReadableStream({
      start(given) {
        controller = given;
        for (const item of items) controller.enqueue(item);
      },
      cancel: () => void cancels++,
    });
    return {
      source,
      end: () => controller.close(),
      fail: (error) => controller.error(error),
      isClosed: () => cancels === 1 && !source.locked,
    };
  },
};

function testReadable(make) {
  test('is read once, directly or through a promise', async () => {
    for (const wrap of [(source) => source, (source) => Promise.resolve(source)]) {
      const { source, end } = make([1, 2]);
      end();
      const stream = AsyncStream.from(wrap(source));
      assert.deepEqual(await stream.toArray(), [1, 2]);
      await assert.rejects(stream.map(String).toArray(), StreamConsumedError);
    }
  });

  test('is made afresh for each run by a function', async () => {
    const stream = AsyncStream.from(async () => make([1, 2]).source);
    assert.deepEqual([await stream.first(), await stream.first()], [1, 1]);
  });

  test('passes on its error', async () => {
    const { source, fail } = make([1]);
    const { items, done } = drain(AsyncStream.from(source));
    await quiet();
    fail(failure);
    await assertRejectsExactly(done, failure);
    assert.deepEqual(items, [1]);
  });

  const exits = {
    'an early exit': (stream) => stream.first(),
    'take(0)': (stream) => stream.take(0).count(),
    'an error': (stream) => assertRejectsExactly(stream.forEach(throwing(failure)), failure),
    'an early exit while it is silent': (stream) => stream.prefetch(4).tap(quiet).first(),
    'an abort while it is silent'(stream) {
      const controller = new AbortController();
      quiet().then(() => controller.abort(failure));
      return assertRejectsExactly(stream.withSignal(controller.signal).count(), failure);
    },
  };
  for (const [title, exit] of Object.entries(exits)) {
    test(`is closed by ${title}`, async () => {
      const { source, isClosed } = make([1, 2]);
      await exit(AsyncStream.from(source));
      assert.ok(isClosed());
    });
  }
}

describeOnEachEngine(() => {
  for (const [kind, make] of Object.entries(readables)) describe(kind, () => testReadable(make));

  test('a promise of an array replays, and one that rejects fails the run', async () => {
    const stream = AsyncStream.from(Promise.resolve([1, 2]));
    assert.deepEqual([await stream.sum(), await stream.sum()], [3, 3]);
    await assertRejectsExactly(AsyncStream.from(Promise.reject(failure)).count(), failure);
  });

  test('toAsync is lazy, closes the source and shares its root', async () => {
    const log = [];
    function* numbers() {
      try {
        yield log.push('pulled');
      } finally {
        log.push('closed');
      }
    }
    const parent = Stream.from(numbers());
    const stream = parent.map(String).toAsync();
    assert.ok(stream instanceof AsyncStream);
    assert.deepEqual(log, []);
    assert.equal(await stream.first(), '1');
    assert.deepEqual(log, ['pulled', 'closed']);
    assert.throws(() => parent.count(), StreamConsumedError);
  });

  describe('toReadableStream', () => {
    test('pulls only what is read, and closes the source when cancelled during a read', async () => {
      const source = counter(1);
      const reader = AsyncStream.from(source).toReadableStream().getReader();
      await quiet();
      assert.equal(source.pulls, 0);
      assert.equal((await reader.read()).value, 0);
      await quiet();
      assert.equal(source.pulls, 1);
      const pending = reader.read();
      await quiet();
      await reader.cancel();
      assert.deepEqual([(await pending).done, source.closes], [true, 1]);
    });

    test('passes on the end and the error', async () => {
      const bytes = AsyncStream.of('a', 'b').map((text) => Buffer.from(text));
      assert.equal(await new Response(bytes.toReadableStream()).text(), 'ab');
      await assertRejectsExactly(bytes.map(throwing(failure)).toReadableStream().getReader().read(), failure);
    });
  });

  for (const kind of [Stream, AsyncStream]) {
    test(`Readable.from and pipeline accept ${kind.name}`, async () => {
      assert.deepEqual(await Readable.from(kind.range(3)).toArray(), [0, 1, 2]);
      const written = [];
      const write = (item, _, done) => done(void written.push(item));
      await pipeline(kind.range(3), new Writable({ objectMode: true, write }));
      assert.deepEqual(written, [0, 1, 2]);
    });
  }

  test('a destroyed Readable.from and a failed pipeline close the source', async () => {
    const [read, piped] = [counter(), counter()];
    for await (const _ of Readable.from(AsyncStream.from(read))) break;
    const refusing = new Writable({ objectMode: true, write: (_, __, done) => done(failure) });
    await assertRejectsExactly(pipeline(AsyncStream.from(piped), refusing), failure);
    await quiet();
    assert.deepEqual([read.closes, piped.closes], [1, 1]);
  });
});
