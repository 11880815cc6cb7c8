import { costRatio } from './comparison.mjs';
import { rowName, times } from './format.mjs';
import { geometricMean } from './statistics.mjs';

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
