import { costRatio, isLimit, isNamed, isPeer } from '../../harness/comparison.mjs';
import { times } from '../../harness/format.mjs';
import { speedAtLeast, target, timeAtMost } from '../../harness/targets.mjs';
import { growths, MANY } from './growth.mjs';

// Over three tenfold steps, this is at most 12.6 times the time at each.
const MOST_EXCESS_GROWTH = 2;

const isLarge = ({ size, engine }) => size >= MANY && engine === 'auto';
const isCsvLoop = ({ case: name, source }) => name.startsWith('readCsv') && source === 'for-await';

const neverSlower = speedAtLeast(1, 'worst case');

function judgeEveryPath(rows, against) {
  const { measured, met } = neverSlower.judge(rows, against);
  const slower = rows.filter((row) => costRatio(row, against) > 1);
  return { measured: `${measured}; ${slower.length} of ${rows.length} slower`, met };
}

function judgeGrowth(rows) {
  const [worst] = growths(rows);
  return (
    worst && { measured: `${times(worst.excess)} (${worst.name})`, met: worst.excess <= MOST_EXCESS_GROWTH }
  );
}

export const targets = [
  target(
    'every path of 10,000 items or more, against its fastest peer',
    (path) => isLarge(path) && !isCsvLoop(path),
    isPeer,
    { ...neverSlower, judge: judgeEveryPath },
  ),
  target(
    "`for await` over `readCsv`, against uDSV's callback",
    (path) => isLarge(path) && isCsvLoop(path),
    isNamed('udsv'),
    timeAtMost(2, 'worst case'),
  ),
  target(
    '`lookup`, against a hand-written `Map` loop',
    (path) => isLarge(path) && path.case === 'lookup',
    isLimit,
    timeAtMost(1.5, 'worst case'),
  ),
  target("growth of the cost an item from 10,000 to 10,000,000, beyond the peer's", isLarge, isPeer, {
    goal: `at most ${MOST_EXCESS_GROWTH}x, worst case`,
    judge: judgeGrowth,
  }),
];
