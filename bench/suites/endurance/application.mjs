// Times a round of calls, one to each pipeline, and gives the milliseconds a call.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { digest } from '../../harness/digest.mjs';
import { median } from '../../harness/statistics.mjs';
import { retainedMegabytes } from './heap.mjs';

// On 1,000 items, long enough for millrace to give each pipeline its own loop and for V8 to optimise that.
const WARM_UP_ROUNDS = 300;
const SAMPLES = 7;

function timeRound(sites, input) {
  const start = performance.now();
  for (const site of sites) globalThis.lastResult = site(input);
  return (performance.now() - start) / sites.length;
}

export function timeRounds(sites, input, limitMs = Infinity) {
  const deadline = performance.now() + limitMs;
  for (let round = 0; round < WARM_UP_ROUNDS && performance.now() < deadline; round++)
    timeRound(sites, input);
  const samples = Array.from({ length: SAMPLES }, () => timeRound(sites, input));
  return { samples, results: sites.map((site) => site(input)) };
}

/** All the pipelines in one process. Memory is read once they are warm, and again after as many rounds more. */
export function together(sites, createInput, { size }, limitMs) {
  const input = createInput(size);
  timeRounds(sites, input, limitMs);
  const firstMb = retainedMegabytes();
  const { samples, results } = timeRounds(sites, input, limitMs);
  return { samples, answer: digest(results), firstMb, lastMb: retainedMegabytes() };
}

/** The pipelines in groups, each in a new thread, and so with a compiler and a millrace that have seen no other. */
export async function inGroups(programUrl, groupSize, { size, sites: count }) {
  const results = [];
  let totalMs = 0;
  for (let start = 0; start < count; start += groupSize) {
    const workerData = { programUrl, size, start, end: start + groupSize };
    const [group] = await once(
      new Worker(new URL('./group-worker.mjs', import.meta.url), { workerData }),
      'message',
    );
    results.push(...group.results);
    totalMs += median(group.samples) * group.results.length;
  }
  return { samples: [totalMs / count], answer: digest(results) };
}
