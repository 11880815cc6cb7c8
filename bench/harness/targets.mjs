import { best, costRatio, isSubject } from './comparison.mjs';
import { figure, rowName, times } from './format.mjs';
import { geometricMean } from './statistics.mjs';

// Room for the heap's young generation to grow.
export const FLAT_MEMORY_MB = 16;

export const target = (measure, covers, against, criterion) => ({ measure, covers, against, ...criterion });

// Each of these gives a target's `goal` and its `judge(rows, against)`.

function overall(rows, against, summary) {
  const ratios = rows.map((row) => costRatio(row, against));
  if (summary === 'geometric mean') return { ratio: geometricMean(ratios), note: '' };
  const ratio = Math.max(...ratios);
  return { ratio, note: rows.length > 1 ? ` (${rowName(rows[ratios.indexOf(ratio)])})` : '' };
}

/** `summary` is 'geometric mean' or 'worst case'. */
export const speedAtLeast = (factor, summary) => ({
  goal: `at least ${factor}x the speed, ${summary}`,
  judge(rows, against) {
    const { ratio, note } = overall(rows, against, summary);
    return { measured: times(1 / ratio) + note, met: 1 / ratio >= factor };
  },
});

export const timeAtMost = (factor, summary) => ({
  goal: `at most ${factor}x the time, ${summary}`,
  judge(rows, against) {
    const { ratio, note } = overall(rows, against, summary);
    return { measured: times(ratio) + note, met: ratio <= factor };
  },
});

/** Compares the smaller size with the larger, for each case and source. */
export const flatMemory = {
  goal: `flat (within ${FLAT_MEMORY_MB} MB)`,
  judge(rows) {
    const peaks = [...Map.groupBy(rows, (row) => `${row.case}, ${row.source}`)]
      .filter(([, pair]) => pair.length === 2)
      .map(([name, pair]) => [name, ...pair.map((row) => best(row, isSubject).cost)]);
    if (peaks.length === 0) return undefined;
    return {
      measured: peaks.map(([name, few, many]) => `${name}: ${figure(few)} to ${figure(many)} MB`).join('; '),
      met: peaks.every(([, few, many]) => many - few <= FLAT_MEMORY_MB),
    };
  },
};
