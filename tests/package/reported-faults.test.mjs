// Faults that users have reported in other lazy libraries.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Stream, StreamConsumedError } from 'millrace';
import { assertItems, assertThrowsExactly, throwing } from '../support/assertions.mjs';
import { describeOnEachEngine, describeOnEngine } from '../support/engines.mjs';
import { FLAT_MEMORY_BYTES, retainedBytes } from '../support/memory.mjs';
import { Recorder } from '../support/recorder.mjs';

const failure = new Error('from a callback');

function lengthen(stream, times, addStep) {
  let lengthened = stream;
  for (let step = 0; step < times; step++) lengthened = addStep(lengthened);
  return lengthened;
}

function testReportedFaults() {
  const earlyExits = {
    'take(2)': (stream) => stream.take(2).toArray(),
    break(stream) {
      for (const item of stream) if (item === 2) break;
    },
    destructuring: ([first, second]) => first + second,
    'a mapper that throws': (stream) =>
      assertThrowsExactly(() => stream.map(throwing(failure)).toArray(), failure),
  };
  for (const [title, exit] of Object.entries(earlyExits)) {
    test(`a generator's finally runs once after ${title}`, () => {
      const recorder = new Recorder();
      exit(Stream.from(recorder.generator([1, 2, 3], 'source')));
      assert.equal(recorder.count('source.finally'), 1);
    });
  }

  test('a second pass over a generator throws, and one over an array replays', () => {
    const once = Stream.from(new Recorder().generator([1, 2]));
    assert.deepEqual(once.toArray(), [1, 2]);
    assert.throws(() => once.toArray(), StreamConsumedError);
    assertItems(Stream.from([1, 2]), [1, 2]);
  });

  test('a stop upstream loses nothing downstream', () => {
    assertItems(Stream.of([1, 2], [3, 4]).take(1).flat(), [1, 2]);
    assertItems(Stream.range(Infinity).take(3).chunk(2), [[0, 1], [2]]);
    assertItems(Stream.range(Infinity).take(2).concat([7]).take(5), [0, 1, 7]);
  });

  test('a filter after take does not drain the source', () => {
    const recorder = new Recorder();
    const stream = Stream.from(recorder.iterator([1, 2, 3, 4], 'source'));
    assert.equal(
      stream
        .take(2)
        .filter(() => false)
        .count(),
      0,
    );
    assert.deepEqual(recorder.log, ['source.next', 'source.next', 'source.return']);
  });

  test('20,000 chained maps give the right answer', () => {
    assertItems(
      lengthen(Stream.of(0, 1), 20_000, (stream) => stream.map((n) => n + 1)),
      [20_000, 20_001],
    );
  });

  test('thousands of chained steps that nest, stop or flush give the right answer', () => {
    assertItems(
      lengthen(Stream.of(0, 1), 2000, (stream) => stream.flatMap((n) => [n + 1])),
      [2000, 2001],
    );
    assertItems(
      lengthen(Stream.range(5), 1000, (stream) => stream.take(3).chunk(2).flat()),
      [0, 1, 2],
    );
    assert.equal(lengthen(Stream.empty(), 2000, (stream) => stream.concat([1])).sum(), 2000);
  });

  test('a deep chain stays lazy and closes its source once', () => {
    const recorder = new Recorder();
    const source = Stream.from(recorder.iterator([0, 1, 2], 'source'));
    assert.equal(lengthen(source, 1000, (stream) => stream.map((n) => n + 1)).first(), 1000);
    assert.deepEqual(recorder.log, ['source.next', 'source.return']);
  });

  test('100,000 pipelines that throw leave memory flat and the library working', () => {
    const fail = throwing(failure);
    function countFailures(runs) {
      let failures = 0;
      for (let run = 0; run < runs; run++) {
        try {
          Stream.of(run).map(fail).toArray();
        } catch (error) {
          if (error === failure) failures++;
        }
      }
      return failures;
    }
    countFailures(1000);
    const before = retainedBytes();
    assert.equal(countFailures(100_000), 100_000);
    assert.ok(retainedBytes() - before < FLAT_MEMORY_BYTES);
    assertItems(
      Stream.of(1, 2).map((n) => n * 2),
      [2, 4],
    );
  });

  test('a callback runs another pipeline', () => {
    assertItems(
      Stream.range(5).map((n) =>
        Stream.range(n)
          .map((m) => m * 2)
          .sum(),
      ),
      [0, 0, 2, 6, 12],
    );
  });

  test('a callback runs its own stream', () => {
    let nested = false;
    const totals = Stream.of(1, 2, 3).scan((total, n) => {
      if (nested) return total + n;
      nested = true;
      const innerTotal = totals.toArray().at(-1) + [...totals].at(-1);
      nested = false;
      return total + n * innerTotal;
    }, 0);
    assertItems(totals, [12, 36, 72]);
  });
}

describeOnEachEngine(testReportedFaults);
describeOnEngine('auto', testReportedFaults);
