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

/** Measures every contender. A result's `cost` is its median: megabytes for memory, otherwise ms a call. */
export async function runScenario(host, suiteName, { contenders, prepare, ...settings }) {
  await prepare?.();
  const nameParts = [suiteName, settings.case, settings.source, settings.size, settings.sites];
  const entries = contenders.map(({ program, ...contender }) => ({
    ...contender,
    programPath: saveProgram([...nameParts, contender.name], program),
    samples: [],
  }));

  // Cold starts take turns, so that a busy moment does not fall on one contender.
  for (let round = 0; round < (settings.measure === 'cold' ? COLD_STARTS : 1); round++) {
    for (const entry of entries.filter(({ error }) => !error)) {
      try {
        const { samples, answer } = await host.measure(entry.programPath, settings);
        entry.samples.push(...samples);
        entry.answer = answer;
      } catch (error) {
        entry.error = `${entry.name}: ${error.message}`;
      }
    }
  }

  const results = entries
    .filter(({ error }) => !error)
    .map(({ programPath, ...entry }) => ({ ...entry, cost: median(entry.samples) }));
  const errors = entries.flatMap(({ error }) => error ?? []);
  return { ...settings, results, failures: [...errors, ...disagreements(results)] };
}
