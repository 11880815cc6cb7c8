import { isPeer } from '../harness/comparison.mjs';
import { generalCases, specialCases } from './sync/cases.mjs';
import { callSiteContenders, coldStartContenders } from './sync/programs.mjs';
import { targets } from './sync/targets.mjs';

const SOURCES = ['array', 'range', 'set', 'generator'];
const SIZES = [10, 1_000, 1_000_000];
const SITE_COUNTS = [8, 1];
const MAIN_CASES = ['sum-of-squares', 'seven-maps', 'flatmap-array', 'objects', 'for-of'];

const WARM_UP_ITEMS_PER_SITE = 130_000;

// Every contender gets the same. The first stage shows the compiler the types that long runs produce. The second
// goes past the point where millrace gives a site its own loop, in calls so many that V8 optimises the site
// itself, which is what inlines the callbacks of Array methods.
function warmUpStages({ itemsPulled = (all) => all, isTimedPerCall }, size) {
  const longRuns = { size: Math.min(size, 1_000), callsPerSite: 10 };
  if (isTimedPerCall) return [{ ...longRuns, callsPerSite: WARM_UP_ITEMS_PER_SITE }];
  return [longRuns, { size: 10, callsPerSite: WARM_UP_ITEMS_PER_SITE / itemsPulled(10) }];
}

// Every combination takes too long for an everyday run, which takes the targets' own, every case on every source
// and from one site at the middle size, and one case on every source at every size.
function isInDefaultRun(scenario) {
  const { case: name, source, size, sites } = scenario;
  if (targets.some(({ covers }) => covers(scenario))) return true;
  if (!(name in generalCases)) return false;
  if (sites === 1) return source === 'array' && size === 1_000;
  return size === 1_000 || name === 'sum-of-squares';
}

function warmScenario(name, definition, source, size, sites) {
  const { itemsPulled = (all) => all, isTimedPerCall } = definition;
  const identity = { measure: 'warm', case: name, source, size, sites };
  return {
    ...identity,
    items: isTimedPerCall ? undefined : itemsPulled(size),
    warmUp: warmUpStages(definition, size),
    inDefaultRun: isInDefaultRun(identity),
    isMainCase: MAIN_CASES.includes(name) && source === 'array' && size === 1_000 && sites === 8,
    contenders: callSiteContenders(definition, source, sites),
  };
}

const warmScenarios = Object.entries({ ...generalCases, ...specialCases }).flatMap(([name, definition]) =>
  (definition.sources ?? SOURCES).flatMap((source) =>
    SIZES.flatMap((size) => SITE_COUNTS.map((sites) => warmScenario(name, definition, source, size, sites))),
  ),
);

const coldStartScenario = {
  measure: 'cold',
  case: 'cold-start',
  source: 'array',
  size: 10,
  sites: 1,
  inDefaultRun: true,
  contenders: coldStartContenders(specialCases.first, 10),
};

const memoryScenarios = ['range', 'generator'].flatMap((source) =>
  [1_000_000, 100_000_000].map((size) => ({
    measure: 'memory',
    case: 'memory',
    source,
    size,
    sites: 1,
    inDefaultRun: true,
    contenders: callSiteContenders(
      { ...specialCases['three-steps'], sourceInput: 'inputs.countTo(size)' },
      source,
      1,
    ).filter((contender) => !isPeer(contender)),
  })),
);

export const scenarios = [...warmScenarios, coldStartScenario, ...memoryScenarios];
export { targets };
