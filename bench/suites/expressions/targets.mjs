import { isLimit, isNamed } from '../../harness/comparison.mjs';
import { speedAtLeast, target } from '../../harness/targets.mjs';
import { typedSources } from './programs.mjs';
import { typedCases } from './typed-cases.mjs';

const MILLION = 1_000_000;
const MAIN_ARRAYS = ['float64', 'int32'];

const atEightSites = (cases, sources, sizes) => (scenario) =>
  scenario.sites === 8 &&
  cases.includes(scenario.case) &&
  sources.includes(scenario.source) &&
  sizes.includes(scenario.size);

// Every case, every kind of array and every size, though not every combination of them.
const TYPED_PIPELINES = [
  atEightSites(Object.keys(typedCases), MAIN_ARRAYS, [MILLION]),
  atEightSites(['filter-map-sum'], typedSources, [MILLION]),
  atEightSites(['filter-map-sum', 'map-sum'], ['float64'], [10, 1_000]),
];

const topTen = atEightSites(['top-ten'], ['objects'], [MILLION]);

export const targets = [
  target(
    'unpredictable filter, map and sum on a million typed items, against the hand loop',
    atEightSites(['filter-map-sum'], MAIN_ARRAYS, [MILLION]),
    isLimit,
    speedAtLeast(3, 'worst case'),
  ),
  target(
    'any typed-array pipeline, against its callback form',
    (scenario) => TYPED_PIPELINES.some((covers) => covers(scenario)),
    isNamed('callbacks'),
    speedAtLeast(1, 'worst case'),
  ),
  target(
    '`where` and `select` on objects, against the callback form',
    atEightSites(['where-select'], ['objects'], [1_000, MILLION]),
    isNamed('callbacks'),
    speedAtLeast(1, 'worst case'),
  ),
  target(
    'top 10 of a million objects, against sort and slice',
    topTen,
    isNamed('sort-slice'),
    speedAtLeast(10, 'worst case'),
  ),
  target(
    "the same, against Remeda's `takeFirstBy`",
    topTen,
    isNamed('remeda'),
    speedAtLeast(2, 'worst case'),
  ),
  target(
    '`groupBy` with two aggregates on a million objects, against the faster of lodash and Arquero',
    atEightSites(['group-by'], ['objects', 'many-groups'], [MILLION]),
    isNamed('lodash', 'arquero'),
    speedAtLeast(2, 'worst case'),
  ),
];
