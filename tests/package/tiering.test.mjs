// Under 'auto' a shape moves from the VM to a shared loop to a loop for one call site. No move may show.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Stream } from 'millrace';
import { assertItems } from '../support/assertions.mjs';
import { Recorder } from '../support/recorder.mjs';

const numbersBelow = (length) => Array.from({ length }, (_, index) => index);
const add = (total, n) => total + n;

test('thousands of runs of one shape see the same pulls, calls and closes', () => {
  function run() {
    const recorder = new Recorder();
    const result = Stream.from(recorder.iterable([1, 2, 3, 4]))
      .filter(recorder.callback('filter', (n) => n > 1))
      .flatMap(recorder.callback('flatMap', (n) => recorder.iterator([n, n])))
      .take(3)
      .toArray();
    return { result, log: recorder.log };
  }
  const first = run();
  assert.deepEqual(first.result, [2, 2, 3]);
  for (let repeat = 0; repeat < 2000; repeat++) assert.deepEqual(run(), first);
});

test('one shape gives the same sum, to the last bit, over sources of any kind and length', () => {
  const keep = (n) => n % 3 !== 0;
  const scale = (n, index) => n / 7 + index;
  for (const length of [3, 100, 1000, 300_000, 0, 300_000, 3]) {
    const items = numbersBelow(length);
    const expected = items.filter(keep).map(scale).reduce(add, 0);
    for (const source of [items, Float64Array.from(items), () => items.values(), Stream.range(length)]) {
      const stream = Stream.from(source).filter(keep).map(scale);
      assert.equal(stream.sum(), expected);
      assert.equal([...stream].reduce(add, 0), expected);
    }
  }
});

test('callbacks with the same text keep their own captured values, and counts are not baked in', () => {
  const items = numbersBelow(200_000);
  for (let factor = 1; factor <= 12; factor++) {
    const scale = (n) => n * factor;
    const count = items.length - factor;
    assert.equal(Stream.from(items).map(scale).take(count).sum(), (factor * count * (count - 1)) / 2);
  }
});

test("a callback's text is never run", () => {
  const items = numbersBelow(300_000);
  const disguised = Object.assign((n) => n + 1, { toString: () => '(n) => n - 1' });
  for (const increment of [disguised, add.bind(undefined, 1), new Proxy(disguised, {})]) {
    for (let run = 0; run < 4; run++) assert.equal(Stream.from(items).map(increment).last(), items.length);
  }
});

test('a run that began cold ends correctly after its shape became hot', () => {
  const differences = (length) =>
    Stream.range(length)
      .map((n) => n * n)
      .window(2)
      .map(([left, right]) => right - left);
  const cold = differences(5)[Symbol.iterator]();
  assert.equal(cold.next().value, 1);
  for (let run = 0; run < 50; run++) assert.equal([...differences(5000)].at(-1), 9997);
  assert.deepEqual([...cold], [3, 5, 7]);
  assertItems(differences(3), [1, 3]);
});

test('a run of millions keeps an accumulator of any kind as it is', () => {
  const length = 2_100_000;
  const evens = Stream.range(length).filter((n) => n % 2 === 0);
  const states = [0.5, -0, NaN, 'text', undefined, { id: 1 }, 7n];
  const seen = [];
  const last = evens.reduce((state, _, index) => {
    if (index % 150_000 === 149_999) seen.push(state);
    return states[Math.floor(index / 150_000)];
  }, 0);
  assert.deepEqual(seen, states);
  assert.equal(last, 7n);
  assert.equal(evens.sum(), (length / 2) * (length / 2 - 1));
});
