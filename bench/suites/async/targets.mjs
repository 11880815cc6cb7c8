import { isLimit, isNamed, isPeer } from '../../harness/comparison.mjs';
import { flatMemory, speedAtLeast, target, timeAtMost } from '../../harness/targets.mjs';

const longRunsOf = (name, sources) => (scenario) =>
  scenario.case === name &&
  sources.includes(scenario.source) &&
  scenario.size === 50_000 &&
  scenario.sites === 8;

const threeSteps = longRunsOf('three-steps', ['generator']);

export const targets = [
  target(
    'three synchronous steps over an async generator, against the fastest peer',
    threeSteps,
    isPeer,
    speedAtLeast(2.5, 'worst case'),
  ),
  target('the same, against a hand `for await`', threeSteps, isLimit, timeAtMost(1.3, 'worst case')),
  target(
    "`map` at concurrency 16 over settled promises, against p-map's iterable form",
    longRunsOf('concurrent-map', ['generator', 'array']),
    isNamed('p-map'),
    speedAtLeast(2, 'worst case'),
  ),
  target(
    'the same, read with `for await` as p-map is',
    longRunsOf('concurrent-for-await', ['generator', 'array']),
    isNamed('p-map'),
    speedAtLeast(2, 'worst case'),
  ),
  target(
    'peak memory through `merge`, concurrency and `withSignal`, 1 million items to 10 million',
    ({ measure }) => measure === 'memory',
    isLimit,
    flatMemory,
  ),
];
