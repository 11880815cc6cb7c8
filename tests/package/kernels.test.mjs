import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AsyncStream, col, Stream } from 'millrace';
import { describeOnEachEngine } from '../support/engines.mjs';
import { assertMatchesReference, assertSameOutcome, runPlan, withPlanInFailure } from '../support/plans.mjs';
import { AWKWARD_VALUES, randomPlan } from '../support/plans-random.mjs';
import { runReference } from '../support/plans-reference.mjs';
import { withoutOptimizer } from '../support/plans-settings.mjs';
import { Random } from '../support/random.mjs';

const seeds = Number(process.env.MILLRACE_SEEDS ?? 1000) / 10;
const ARRAYS = [
  ...[Float64Array, Float32Array, Int32Array, Uint32Array, Int16Array, Uint16Array],
  ...[Int8Array, Uint8Array, Uint8ClampedArray],
];
/** A multiple of every plausible block size, and enough items for the kernels to be worth starting. */
const BLOCKS = 8192;
const TAILS = [-17, -3, -2, -1, 0, 1, 2, 3, 15, 16, 17];
const FINITE = [0, -0, 1, 2, 3, -1, -7, 0.1, -2.5, 100, 127, 128, 255, 32767, 65535, 2 ** 31 - 1, -(2 ** 31)];

function noise(Type, length, seed = 0) {
  const random = new Random(seed);
  return Type.from({ length }, () => (random.below(2001) - 1000) / 7);
}

function randomCase(seed) {
  const random = new Random(seed);
  const isBig = seed % 20 === 19;
  const Type = random.pick(isBig ? [BigInt64Array, BigUint64Array] : [Float64Array, ...ARRAYS]);
  const numbers = seed % 3 === 0 ? [...FINITE, ...AWKWARD_VALUES.number, 5e-324] : FINITE;
  const values = { ...AWKWARD_VALUES, number: numbers };
  const kind = isBig ? 'bigint' : 'number';
  const offset = random.below(4);
  const length = offset + BLOCKS + random.pick(TAILS);
  const items = Type.from(random.list(length, () => random.pick(values[kind]))).subarray(offset);
  const plan = randomPlan(random, {
    columns: [{ path: [], kind }],
    values,
    mistakes: seed % 8 === 2,
    steps: ['where', 'where', 'map'],
    terminals: ['count', 'sum', 'average', 'min', 'max', 'toArray'],
    mostSteps: 3,
  });
  return { seed, items, plan };
}

/** The filter keeps about half of `noise`, with no pattern, which is when kernels are chosen. */
const positives = (items) => Stream.from(items).where(col().gt(0));
const sumOf = (numbers) => numbers.reduce((total, number) => total + number, 0);

test('explain tells whether the kernels can take a chain', () => {
  const stream = positives(noise(Float64Array, BLOCKS));
  assert.match(stream.explain(), /pushed down into the SIMD kernels/);
  assert.match(stream.map((item) => item).explain(), /not pushed down: a callback/);
  assert.match(stream.take(5).explain(), /not pushed down: the SIMD kernels cannot run take/);
});

describeOnEachEngine(() => {
  test('random plans over typed arrays match the reference, with kernels and without', async () => {
    for (let seed = 0; seed < seeds; seed++) {
      const subject = randomCase(seed);
      const run = (Class) => runPlan(Class.from(subject.items), subject.plan);
      await withPlanInFailure(subject, async () => {
        const optimized = await run(Stream);
        assertMatchesReference(optimized, runReference(subject.items, subject.plan));
        assertSameOutcome(optimized, await withoutOptimizer(() => run(Stream)));
        if (seed % 10 === 0) assertSameOutcome(await run(AsyncStream), optimized);
      });
    }
  });

  for (const Type of ARRAYS) {
    test(`every terminal over a ${Type.name} equals a loop, whatever is left after the last block`, () => {
      const whole = noise(Type, BLOCKS + 20);
      for (const tail of TAILS) {
        const items = whole.subarray(1, 1 + BLOCKS + tail);
        const stream = Stream.from(items).where(col().gt(40)).map(col().mul(0.1).sub(3));
        const expected = [...items].filter((item) => item > 40).map((item) => item * 0.1 - 3);
        assert.deepEqual(stream.toArray(), expected);
        assert.deepEqual(
          [stream.count(), stream.sum(), stream.average(), stream.min(), stream.max()],
          [
            ...[expected.length, sumOf(expected), sumOf(expected) / expected.length],
            ...[Math.min(...expected), Math.max(...expected)],
          ],
        );
      }
    });
  }

  test('an array so long that kernels also replace a fused loop gives the same results', () => {
    const items = noise(Float64Array, 600_001);
    const declarative = positives(items).map(col().div(3));
    const expected = items.filter((item) => item > 0).map((item) => item / 3);
    assert.equal(declarative.count(), expected.length);
    assert.equal(declarative.sum(), sumOf(expected));
    assert.equal(declarative.max(), 1000 / 7 / 3);
    assert.deepEqual(Float64Array.from(declarative.toArray()), expected);
  });

  test('a sum goes left to right', () => {
    const items = noise(Float64Array, BLOCKS * 3).map((item, index) => item * 10 ** (index % 17));
    const kept = [...items].filter((item) => item > 0);
    assert.notEqual(sumOf(kept), sumOf(kept.toReversed()));
    assert.equal(positives(items).sum(), sumOf(kept));
  });

  test('integers neither wrap nor divide as integers', () => {
    const items = noise(Int32Array, BLOCKS).map((item) => (item > 0 ? 2 ** 31 - 1 : item));
    const count = positives(items).count();
    assert.equal(positives(items).sum(), count * (2 ** 31 - 1));
    assert.equal(positives(items).max(col().add(1)), 2 ** 31);
    assert.equal(positives(items).max(col().mul(col())), (2 ** 31 - 1) * (2 ** 31 - 1));
    assert.equal(positives(items).max(col().div(2)), 2 ** 30 - 0.5);
    assert.equal(positives(items).max(col().div(0)), Infinity);
    assert.equal(positives(items).max(col().mul(-1).mod(1)), -0);
    assert.equal(positives(Uint32Array.from(items, (item) => (item > 0 ? -1 : 0))).min(), 2 ** 32 - 1);
  });

  test('a Float32Array is compared and computed in double precision', () => {
    const items = noise(Float32Array, BLOCKS).map((item) => (item > 0 ? 0.1 : -1));
    assert.equal(Stream.from(items).where(col().eq(0.1)).count(), 0);
    assert.equal(Stream.from(items).where(col().gt(0.1)).count(), positives(items).count());
    assert.equal(positives(items).max(col().mul(3)), Math.fround(0.1) * 3);
  });

  test('one NaN or zero counts wherever it lies, unless it is filtered out', () => {
    for (const position of [0, 1, 1023, 1024, BLOCKS - 1, BLOCKS]) {
      const withOne = (value) => noise(Float64Array, BLOCKS + 1).fill(value, position, position + 1);
      const notNegative = (value) => Stream.from(withOne(value)).where(col().lt(0).not());
      for (const terminal of ['sum', 'average', 'min', 'max']) {
        assert.equal(notNegative(NaN)[terminal](), NaN);
        assert.equal(positives(withOne(NaN))[terminal](), positives(withOne(-1))[terminal]());
      }
      assert.equal(notNegative(-0).min(), -0);
      assert.equal(notNegative(-0).max(col().mul(-1)), 0);
    }
  });

  test('a filter that keeps nothing gives what an empty stream gives', () => {
    const none = positives(noise(Float64Array, BLOCKS)).where(col().lt(0));
    assert.deepEqual(
      [none.count(), none.sum(), none.average(), none.min(), none.max(), none.toArray()],
      [0, 0, undefined, undefined, undefined, []],
    );
  });

  test('each run reads the array afresh, and leaves it as it was', () => {
    const items = noise(Float64Array, BLOCKS);
    const doubled = positives(items).map(col().mul(2));
    const before = doubled.toArray();
    assert.deepEqual(items, noise(Float64Array, BLOCKS));
    items[BLOCKS - 1] = 5000;
    assert.equal(doubled.max(), 10_000);
    assert.ok(!before.includes(10_000));
  });

  test('chains of one shape keep their own literals', () => {
    const items = noise(Float64Array, BLOCKS);
    for (const bound of [-20, 0, 20.5, 3n, new Date(7)]) {
      const expected = items.filter((item) => item > bound).length;
      assert.equal(Stream.from(items).where(col().gt(bound)).count(), expected);
    }
    assert.throws(() => Stream.from(items).where(col().gt('0')).count(), TypeError);
  });

  test('an expression with many values alive at once is still right', () => {
    const items = noise(Float64Array, BLOCKS);
    const factors = Array.from({ length: 100 }, (_, index) => index / 3);
    const nested = factors.reduce((inner, factor) => col().mul(factor).sub(inner), col());
    const byHand = (item) => factors.reduce((inner, factor) => item * factor - inner, item);
    assert.equal(positives(items).sum(nested), sumOf(items.filter((item) => item > 0).map(byHand)));
  });

  test('an array in shared memory reads like any other', () => {
    const items = noise(Float64Array, BLOCKS);
    const shared = new Float64Array(new SharedArrayBuffer(items.byteLength));
    shared.set(items);
    assert.equal(positives(shared).sum(), sumOf(items.filter((item) => item > 0)));
  });
});
