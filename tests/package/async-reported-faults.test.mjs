// Faults that users have reported in other libraries of asynchronous iterables.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AsyncStream, StreamConsumedError } from 'millrace';
import { assertRejectsExactly } from '../support/assertions.mjs';
import { AsyncRecorder } from '../support/async-recorder.mjs';
import { counter } from '../support/controlled.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { assertLeavesNothing } from '../support/leaks.mjs';
import { FLAT_MEMORY_BYTES } from '../support/memory.mjs';
import { runScript } from '../support/processes.mjs';
import { nextTurn, quiet } from '../support/turns.mjs';

const failure = new Error('from a callback');

function lengthen(stream, times, addStep) {
  return Array.from({ length: times }).reduce(addStep, stream);
}

describeOnEachEngine((engine) => {
  const earlyExits = {
    'take(2)': (stream) => stream.take(2).toArray(),
    async break(stream) {
      for await (const item of stream) if (item === 2) break;
    },
    'a mapper that rejects': (stream) =>
      assertRejectsExactly(stream.map(() => Promise.reject(failure)).count(), failure),
  };
  for (const [title, exit] of Object.entries(earlyExits)) {
    test(`a generator's finally has run to its end after ${title}, and a second pass is refused`, async () => {
      const recorder = new AsyncRecorder();
      const stream = AsyncStream.from(recorder.generator([1, 2, 3], 'source'));
      await exit(stream);
      assert.deepEqual([recorder.count('source.finally'), recorder.breaches], [1, []]);
      await assert.rejects(stream.toArray(), StreamConsumedError);
    });
  }

  test('a break after three items of six merged generators closes them all', async () => {
    const recorder = new AsyncRecorder({ concurrent: true });
    const names = [...'abcdef'];
    let seen = 0;
    for await (const _ of AsyncStream.merge(...names.map((name) => recorder.generator([1, 2, 3, 4], name)))) {
      if (++seen === 3) break;
    }
    await recorder.allAnswered();
    assert.deepEqual(
      names.map((name) => recorder.count(`${name}.finally`)),
      Array(6).fill(1),
    );
  });

  for (const ordered of [true, false]) {
    test(`a source and a mapper that both fail give one error, under ordered: ${ordered}`, () =>
      assertLeavesNothing(async () => {
        const sourceFailure = new Error('from the source');
        async function* failAfterOne() {
          yield 1;
          throw sourceFailure;
        }
        const failLater = () => nextTurn().then(() => Promise.reject(failure));
        const done = AsyncStream.from(failAfterOne).map(failLater, { concurrency: 2, ordered }).toArray();
        await assert.rejects(done, (error) => error === failure || (!ordered && error === sourceFailure));
        await quiet();
      }));
  }

  test('reading stops when the consumer does', async () => {
    const source = counter();
    for await (const _ of AsyncStream.from(source).map(String).chunk(2).flat()) {
      await quiet();
      break;
    }
    assert.equal(source.pulls, 2);
  });

  test('20,000 chained maps give the right answer', async () => {
    const stream = lengthen(AsyncStream.of(0, 1), 20_000, (shorter) => shorter.map((n) => n + 1));
    assert.deepEqual(await stream.toArray(), [20_000, 20_001]);
  });

  test('hundreds of concurrent steps give the right answer and close their source once', async () => {
    const source = counter();
    const stream = lengthen(AsyncStream.from(source), 200, (shorter) =>
      shorter.map((n) => n + 1, { concurrency: 2 }),
    );
    assert.deepEqual([await stream.first(), source.closes], [200, 1]);
  });

  test('a callback runs another pipeline, or its own stream', async () => {
    let nested = false;
    const stream = AsyncStream.of(1, 2).map(async (n) => {
      if (nested) return AsyncStream.range(n + 1).sum();
      nested = true;
      const total = await stream.sum();
      nested = false;
      return n * total;
    });
    assert.deepEqual(await stream.toArray(), [4, 8]);
  });

  test('memory stays flat in long concurrent runs', async () => {
    const growth = Object.entries(
      JSON.parse((await runScript('tests/scripts/long-runs.mjs', engine)).stdout),
    );
    assert.equal(growth.length, 3);
    assert.deepEqual(
      growth.filter(([, bytes]) => bytes > FLAT_MEMORY_BYTES),
      [],
    );
  });
});
