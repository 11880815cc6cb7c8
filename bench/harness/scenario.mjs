import { saveProgram } from './results.mjs';
import { median } from './statistics.mjs';

const COLD_STARTS = 21;

function disagreements(results) {
  const [reference, ...others] = results;
  return others
    .filter(({ answer }) => answer !== reference.answer)
    .map(
      ({ name, answer }) => `${name} answered ${answer}, but ${reference.name} answered ${reference.answer}`,
    );
}

const measuredPeers = new Map();

/** Scenarios that differ only in how millrace is used share one measurement of each peer. */
function measureOnce(host, { role, program, programPath }, settings) {
  const { measure, size, warmUp } = settings;
  if (role !== 'peer' || measure === 'cold') return host.measure(programPath, settings);
  const key = JSON.stringify([program, measure, size, warmUp]);
  if (!measuredPeers.has(key)) measuredPeers.set(key, host.measure(programPath, settings));
  return measuredPeers.get(key);
}

/** Measures every contender. A result's `cost` is its median: megabytes for memory, otherwise ms a call. */
export async function runScenario(host, suiteName, { contenders, prepare, ...settings }) {
  await prepare?.();
  const nameParts = [suiteName, settings.case, settings.source, settings.size, settings.sites];
  const entries = contenders.map((contender) => ({
    ...contender,
    programPath: saveProgram([...nameParts, contender.name], contender.program),
    samples: [],
  }));

  // Cold starts take turns, so that a busy moment does not fall on one contender.
  for (let round = 0; round < (settings.measure === 'cold' ? COLD_STARTS : 1); round++) {
    for (const entry of entries.filter(({ error }) => !error)) {
      try {
        const { samples, ...findings } = await measureOnce(host, entry, settings);
        entry.samples.push(...samples);
        Object.assign(entry, findings);
      } catch (error) {
        entry.error = `${entry.name}: ${error.message}`;
      }
    }
  }

  const results = entries
    .filter(({ error }) => !error)
    .map(({ program, programPath, ...entry }) => ({ ...entry, cost: median(entry.samples) }));
  const errors = entries.flatMap(({ error }) => error ?? []);
  return { ...settings, results, failures: [...errors, ...disagreements(results)] };
}
