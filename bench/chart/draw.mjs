import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { best, costRatio, isPeer } from '../harness/comparison.mjs';
import { latestRows } from '../harness/results.mjs';
import { geometricMean } from '../harness/statistics.mjs';
import { headlines } from './headlines.mjs';
import { barChart } from './svg.mjs';

const CHART = fileURLToPath(new URL('../../docs/performance.svg', import.meta.url));

function barOf([suite, label, covers], hostKind) {
  const rows = latestRows(suite, hostKind).filter(
    (row) => covers(row) && row.failures.length === 0 && costRatio(row, isPeer) > 0,
  );
  if (rows.length === 0) {
    console.error(`Left out "${label}": run \`npm run bench -- ${suite} --targets\`.`);
    return [];
  }
  const peers = [...new Set(rows.map((row) => best(row, isPeer).name))];
  return {
    label,
    speed: 1 / geometricMean(rows.map((row) => costRatio(row, isPeer))),
    peer: peers.length > 2 ? 'the fastest in each case' : peers.join(' or '),
    machine: `${rows[0].host}, ${rows[0].cpu}`,
  };
}

/** Draws the headline cases from the latest saved results, and gives the file's path. */
export function drawChart(hostKind) {
  const bars = headlines.flatMap((headline) => barOf(headline, hostKind));
  if (bars.length === 0) throw new Error('There are no saved results to draw.');
  writeFileSync(CHART, barChart(bars, [...new Set(bars.map(({ machine }) => machine))].join('; ')));
  return CHART;
}
