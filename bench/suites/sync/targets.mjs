import { best, isLimit, isPeer, isSubject } from '../../harness/comparison.mjs';
import { figure } from '../../harness/format.mjs';
import { flatMemory, speedAtLeast, target, timeAtMost } from '../../harness/targets.mjs';
import { generalCases } from './cases.mjs';

const COLD_START_MS = 15;

const isLazyPeer = (contender) => isPeer(contender) && !contender.isEager;
const isNative = ({ name }) => name === 'native';

const atEightSites = (cases, sources, sizes) => (scenario) =>
  scenario.sites === 8 &&
  cases.includes(scenario.case) &&
  sources.includes(scenario.source) &&
  sizes.includes(scenario.size);

const LARGE = [1_000, 1_000_000];
export const largeArraysAndRanges = atEightSites(Object.keys(generalCases), ['array', 'range'], LARGE);
const tenItems = atEightSites(Object.keys(generalCases), ['array'], [10]);

function judgeColdStart([row]) {
  const extra = best(row, isSubject).cost - best(row, isLimit).cost;
  return { measured: `${figure(extra)} ms`, met: extra <= COLD_START_MS };
}

export const targets = [
  target(
    "arrays and ranges of 1,000 or more, against each case's fastest peer",
    largeArraysAndRanges,
    isPeer,
    speedAtLeast(3, 'geometric mean'),
  ),
  target('the same, no case slower', largeArraysAndRanges, isPeer, speedAtLeast(1, 'worst case')),
  target('the same, against the hand loop', largeArraysAndRanges, isLimit, timeAtMost(2.5, 'geometric mean')),
  target(
    'the same, the headline against the fastest peer',
    largeArraysAndRanges,
    isPeer,
    speedAtLeast(4, 'geometric mean'),
  ),
  target(
    'the same, the headline against the hand loop',
    largeArraysAndRanges,
    isLimit,
    timeAtMost(2, 'geometric mean'),
  ),
  target(
    'generator source, three steps, against a hand `for…of`',
    atEightSites(['three-steps'], ['generator'], LARGE),
    isLimit,
    timeAtMost(1.3, 'worst case'),
  ),
  target(
    '`for…of` over filter and map, against native helpers',
    atEightSites(['for-of'], ['array'], LARGE),
    isNative,
    speedAtLeast(3, 'worst case'),
  ),
  target(
    'arrays of 10, against the fastest lazy peer',
    tenItems,
    isLazyPeer,
    timeAtMost(1.25, 'geometric mean'),
  ),
  target('the same, in every case', tenItems, isLazyPeer, timeAtMost(1.25, 'worst case')),
  target(
    '`first()` on a large array, against the fastest lazy peer',
    atEightSites(['first'], ['array'], [1_000_000]),
    isLazyPeer,
    timeAtMost(1.25, 'worst case'),
  ),
  target(
    "`engine: 'wasm'`, filter, map and reduce, against native helpers",
    atEightSites(['wasm-engine'], ['array'], LARGE),
    isNative,
    timeAtMost(1.5, 'worst case'),
  ),
  target('import to first result, in a new process', ({ measure }) => measure === 'cold', isLimit, {
    goal: `at most ${COLD_START_MS} ms over bare Node`,
    judge: judgeColdStart,
  }),
  target(
    'peak memory, 1 million items to 100 million',
    ({ measure }) => measure === 'memory',
    isSubject,
    flatMemory,
  ),
];
