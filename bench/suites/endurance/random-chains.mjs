import assert from 'node:assert/strict';
import { seededRandom } from '../../harness/random.mjs';
import { numbers } from '../sync/inputs.mjs';
import { retainedMegabytes } from './heap.mjs';

const SHORT_INPUT = numbers(200);
// One chain a batch runs long enough to be given a loop of its own.
const LONG_INPUT = numbers(150_000);
const CHAINS_A_BATCH = 100;
// Caches fill and are dropped, so one reading of the heap could fall anywhere between empty and full.
const READINGS_A_TENTH = 10;

const alike = (method, callback) => Array(2).fill((items) => items[method](callback));

// Each step on a stream, and on an array to check it by.
const stepsWith = (col) => [
  alike('map', (x) => x + 1),
  alike('map', (x) => (x * 3) & 65535),
  alike('map', (x) => x ^ 85),
  alike('filter', (x) => x % 7 !== 0),
  alike('filter', (x) => x > 50),
  alike('flatMap', (x) => (x % 5 === 0 ? [] : [x])),
  [(items, n) => items.drop(n), (items, n) => items.slice(n)],
  [(items, n) => items.take(n * 50_000), (items, n) => items.slice(0, n * 50_000)],
  [(items) => items.distinct(), (items) => [...new Set(items)]],
  [(items, n) => items.where(col().gt(n)), (items, n) => items.filter((x) => x > n)],
  [(items, n) => items.map(col().add(n)), (items, n) => items.map((x) => x + n)],
];

const add = (sum, x) => sum + x;
const totalOf = (chain, items, side) =>
  chain.reduce((earlier, { step, n }) => step[side](earlier, n), items).reduce(add, 0);

/** Builds and runs chains for `size` seconds. Gives the milliseconds a chain and the most memory kept, by tenth. */
export function runRandomChains({ Stream, col }, { size: seconds }) {
  const random = seededRandom(0x2c1b3c6d);
  const below = (end) => Math.floor(random() * end);
  const steps = stepsWith(col);
  const randomChain = () =>
    Array.from({ length: 1 + below(10) }, () => ({ step: steps[below(steps.length)], n: 1 + below(9) }));

  function timeBatch() {
    const chains = Array.from({ length: CHAINS_A_BATCH }, randomChain);
    const start = performance.now();
    const totals = chains.map((chain, index) =>
      totalOf(chain, Stream.from(index === 0 ? LONG_INPUT : SHORT_INPUT), 0),
    );
    const ms = performance.now() - start;
    assert.equal(totals[1], totalOf(chains[1], SHORT_INPUT, 1));
    return ms;
  }

  function runTenth() {
    const tenth = { ms: 0, chains: 0, mb: 0 };
    for (let reading = 0; reading < READINGS_A_TENTH; reading++) {
      const deadline = performance.now() + (seconds * 100) / READINGS_A_TENTH;
      do {
        tenth.ms += timeBatch();
        tenth.chains += CHAINS_A_BATCH;
      } while (performance.now() < deadline);
      tenth.mb = Math.max(tenth.mb, retainedMegabytes());
    }
    return tenth;
  }

  const tenths = Array.from({ length: 10 }, runTenth);
  const samples = tenths.map(({ ms, chains }) => ms / chains);
  return { samples, answer: 'checked against arrays', firstMb: tenths[0].mb, lastMb: tenths.at(-1).mb };
}
