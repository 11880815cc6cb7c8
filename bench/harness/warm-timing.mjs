import { digestOfResult } from './digest.mjs';

const PACES = {
  usual: { batchMs: 6, leastSettlingMs: 60, mostSettlingMs: 200, samplingMs: 120 },
  brisk: { batchMs: 2, leastSettlingMs: 25, mostSettlingMs: 80, samplingMs: 30 },
};
const SETTLING = { rounds: 2, stillImproving: 0.95 };
const SAMPLING = { fewest: 3, most: 7 };

/** Gives a function that makes a number of calls, going round the sites, and returns the milliseconds a call. */
function roundRobin(sites, input, isAsync) {
  let turn = 0;
  const nextSite = () => {
    turn = turn + 1 === sites.length ? 0 : turn + 1;
    return sites[turn];
  };
  // Results escape to a global so that the compiler cannot drop the work.
  const callSync = (calls) => {
    for (let call = 0; call < calls; call++) globalThis.lastResult = nextSite()(input);
  };
  const callAsync = async (calls) => {
    for (let call = 0; call < calls; call++) globalThis.lastResult = await nextSite()(input);
  };
  return async (calls) => {
    const start = performance.now();
    await (isAsync ? callAsync : callSync)(calls);
    return (performance.now() - start) / calls;
  };
}

function callsInBatch(msPerCall, siteCount, { batchMs }) {
  const calls = Math.ceil(batchMs / Math.max(msPerCall, 1e-5));
  return calls < siteCount ? calls : calls - (calls % siteCount);
}

/** Runs until the optimising compiler has stopped making a difference, and gives the size of a batch. */
async function settle(time, siteCount, start, pace) {
  let best = Infinity;
  let batch = 1;
  let calls = 0;
  while (performance.now() - start < pace.mostSettlingMs) {
    const msPerCall = await time(batch);
    calls += batch;
    const isSteady = msPerCall > best * SETTLING.stillImproving;
    // One very short call can fall between two ticks of a browser's clock.
    if (msPerCall > 0) best = Math.min(best, msPerCall);
    batch = Math.min(batch * 8, callsInBatch(msPerCall, siteCount, pace));
    const hasRunEnough =
      calls >= SETTLING.rounds * siteCount && performance.now() - start >= pace.leastSettlingMs;
    if (isSteady && hasRunEnough) break;
  }
  return batch;
}

async function sample(time, batch, { samplingMs }) {
  const samples = [];
  const deadline = performance.now() + samplingMs;
  while (
    samples.length < SAMPLING.fewest ||
    (samples.length < SAMPLING.most && performance.now() < deadline)
  ) {
    samples.push(await time(batch));
  }
  return samples;
}

async function runStage(time, siteCount, { callsPerSite, limitMs }) {
  if (limitMs === undefined) return time(callsPerSite * siteCount);
  const deadline = performance.now() + limitMs;
  for (let round = 0; round < callsPerSite && performance.now() < deadline; round++) await time(siteCount);
}

async function digestsOf(program, sites, input) {
  const digests = [];
  for (const site of sites) digests.push(digestOfResult(program, await site(input)));
  return digests;
}

/**
 * Samples the milliseconds a call. Warming up on smaller inputs takes every site of a slow contender through
 * the compiler's tiers in a time that full-size calls could not.
 */
export async function timeWarm(program, { size, warmUp = [], isAsync, pace = 'usual' }) {
  const { sites, createInput } = program;
  const input = await createInput(size);
  const inputOfSize = (wanted) => (wanted === size ? input : createInput(wanted));
  const checkedInput = await inputOfSize(warmUp[0]?.size ?? size);

  const cold = await digestsOf(program, sites, checkedInput);
  for (const stage of warmUp) {
    await runStage(roundRobin(sites, await inputOfSize(stage.size), isAsync), sites.length, stage);
  }
  const warm = warmUp.length > 0 ? await digestsOf(program, sites, checkedInput) : [];

  const start = performance.now();
  const fullSize = await digestsOf(program, sites.slice(0, 1), input);
  const time = roundRobin(sites, input, isAsync);
  const samples = await sample(time, await settle(time, sites.length, start, PACES[pace]), PACES[pace]);
  return { samples, answer: [...cold, ...warm, ...fullSize].join(' ') };
}
