import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Stream } from 'millrace';
import { assertItems } from '../support/assertions.mjs';
import { describeOnEachEngine, describeOnEngine } from '../support/engines.mjs';
import { FLAT_MEMORY_BYTES, retainedBytes } from '../support/memory.mjs';
import { Recorder } from '../support/recorder.mjs';

const harmlessSteps = [
  (stream) => stream.map((n) => n),
  (stream) => stream.filter(() => true),
  (stream) => stream.tap(() => {}),
  (stream) => stream.takeWhile(() => true),
];

/** A stream of 1, 2, 3 whose chain has a different shape for each number. */
function streamOfShape(number) {
  const digits = [...number.toString(harmlessSteps.length)];
  return digits.reduce((stream, digit) => harmlessSteps[digit](stream), Stream.of(1, 2, 3));
}

function assertLibraryWorks() {
  assertItems(
    Stream.range(5)
      .filter((n) => n % 2 === 0)
      .chunk(2),
    [[0, 2], [4]],
  );
}

const overflowCallback = () => overflowCallback() + 1;
const overflowTerminals = () => Stream.of(1).map(overflowTerminals).toArray();
const overflowLoops = () => [...Stream.of(1).map(overflowLoops)];
const endlesslyNested = () => Stream.of(1).flatMap(endlesslyNested);

function testEndurance() {
  const overflows = {
    'a callback': overflowCallback,
    'nested terminals': overflowTerminals,
    'nested loops': overflowLoops,
    'nested flatMaps': () => endlesslyNested().first(),
  };
  for (const [place, overflow] of Object.entries(overflows)) {
    test(`a stack overflow in ${place} closes the source and leaves the library working`, () => {
      for (let attempt = 0; attempt < 3; attempt++) {
        const recorder = new Recorder();
        assert.throws(() => Stream.from(recorder.iterator([1, 2], 'source')).forEach(overflow), RangeError);
        assert.deepEqual(recorder.log, ['source.next', 'source.return']);
      }
      assertLibraryWorks();
    });
  }

  test('a pipeline started with any amount of stack left works or overflows cleanly', () => {
    const errors = new Set();
    let shape = 100_000;
    // As the stack unwinds, each level tries a new shape with a little more room than the last.
    function sumAtDeepestLevel() {
      try {
        return sumAtDeepestLevel();
      } catch (error) {
        errors.add(error.name);
        return streamOfShape(shape++).sum();
      }
    }
    assert.equal(sumAtDeepestLevel(), 6);
    assert.deepEqual([...errors], ['RangeError']);
    assertLibraryWorks();
  });

  test('recursive pipelines walk a deep tree', () => {
    const countDown = (n) =>
      n === 0 ? Stream.empty() : Stream.of(n).concat(Stream.of(n - 1).flatMap(countDown));
    assert.equal(countDown(100).sum(), 5050);
  });

  test('runs that are suspended or under way outlive thousands of other shapes', () => {
    const totals = Stream.range(1, 5).scan((total, n) => total + n, 0);
    const suspended = totals[Symbol.iterator]();
    assert.equal(suspended.next().value, 1);
    const sums = Stream.range(3000).map((shape) => streamOfShape(shape).sum());
    assert.deepEqual(sums.toArray(), Array(3000).fill(6));
    assert.deepEqual([...suspended], [3, 6, 10]);
  });

  test('abandoned iterators are collected', () => {
    const abandon = (count) => {
      for (let run = 0; run < count; run++) Stream.from([run, run]).map(String)[Symbol.iterator]().next();
    };
    abandon(1000);
    const before = retainedBytes();
    abandon(100_000);
    assert.ok(retainedBytes() - before < FLAT_MEMORY_BYTES);
  });

  test('memory stays flat in the course of a long run', () => {
    const samples = [];
    Stream.range(500_000)
      .map((n) => ({ n }))
      .window(2)
      .chunk(2)
      .flat()
      .forEach((_, index) => {
        if (index % 200_000 === 50_000) samples.push(retainedBytes());
      });
    assert.ok(samples[2] - samples[0] < FLAT_MEMORY_BYTES);
  });
}

describeOnEachEngine(testEndurance);
describeOnEngine('auto', testEndurance);
