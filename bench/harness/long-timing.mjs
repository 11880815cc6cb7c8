import { digestOfResult } from './digest.mjs';

const SAMPLES = 3;
const SINGLE_SAMPLE_ABOVE_MS = 1_200;

/** Times calls so long that none can be spared at full size for warming up or for checking the answer. */
export async function timeLong(program, { size, warmUp, singleSampleAboveMs = SINGLE_SAMPLE_ABOVE_MS }) {
  const [site] = program.sites;
  for (const stage of warmUp) {
    const smallInput = await program.createInput(stage.size);
    for (let call = 0; call < stage.callsPerSite; call++) await site(smallInput);
  }

  const input = await program.createInput(size);
  const samples = [];
  let result;
  do {
    const start = performance.now();
    result = await site(input);
    samples.push(performance.now() - start);
  } while (samples.length < SAMPLES && samples[0] <= singleSampleAboveMs);
  return { samples, answer: digestOfResult(program, result) };
}
