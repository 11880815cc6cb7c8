import { best, isPeer } from './comparison.mjs';

const FAR_BEHIND = 1.25;

/**
 * The scenario without the peers that were far behind the fastest at its `screeningSize`, which it names in
 * `leftOut`. With no such row among `earlierRows`, every peer runs.
 */
export function withoutSlowPeers(scenario, earlierRows) {
  const row = earlierRows.findLast(
    ({ case: name, source, size }) =>
      name === scenario.case && source === scenario.source && size === scenario.screeningSize,
  );
  if (!row) return scenario;
  const leftOut = row.results
    .filter((result) => isPeer(result) && result.cost > best(row, isPeer).cost * FAR_BEHIND)
    .map(({ name }) => name);
  return {
    ...scenario,
    leftOut,
    contenders: scenario.contenders.filter(({ name }) => !leftOut.includes(name)),
  };
}
