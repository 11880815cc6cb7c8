// Prints how much memory long runs gain. In the test runner's process, its tracking of promises would count too.
import { AsyncStream, configure } from 'millrace';
import { retainedBytes } from '../support/memory.mjs';

const ITEMS = Number(process.env.MILLRACE_LONG_RUN ?? 100_000);
const WARM_UP = 10_000;

configure({ engine: process.argv[2] });

async function* objects() {
  for (let n = 0; ; n++) yield { n };
}

const { signal } = new AbortController();
const silent = { next: () => new Promise(() => {}) };
const streams = {
  'merge, map and withSignal': AsyncStream.merge(objects, objects, silent)
    .map(async (item) => item, { concurrency: 16 })
    .withSignal(signal),
  'flatMap, prefetch and takeUntil': AsyncStream.from(objects)
    .flatMap((item) => [item, item, item, item], { concurrency: 4 })
    .prefetch(8)
    .takeUntil(signal),
  'timed chunks': AsyncStream.from(objects).chunk(4, { maxWaitMs: 60_000 }).flat(),
};

const growth = {};
for (const [title, stream] of Object.entries(streams)) {
  let before;
  await stream.take(WARM_UP + ITEMS + 1).forEach((_, index) => {
    if (index === WARM_UP) before = retainedBytes();
    if (index === WARM_UP + ITEMS) growth[title] = retainedBytes() - before;
  });
}
console.log(JSON.stringify(growth));
