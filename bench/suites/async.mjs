import { cases } from './async/cases.mjs';
import { callSiteContenders, memoryContenders } from './async/programs.mjs';
import { targets } from './async/targets.mjs';

const SIZES = [10, 1_000, 50_000];
const SITE_COUNTS = [8, 1];
const SHORT_RUN_CASES = ['three-steps', 'for-await', 'concurrent-map'];
const MAIN_CASES = ['three-steps', 'for-await', 'wasm-engine', 'concurrent-map'];

// Long enough for millrace to give a site its own loop, as in the sync suite.
const WARM_UP_ITEMS_PER_SITE = 130_000;
// The slowest peers would take a minute over that, and are as warm as they get long before.
const WARM_UP_LIMIT_MS = 2_000;

function warmUpStages(size) {
  const stageSize = Math.min(size, 1_000);
  return [{ size: stageSize, callsPerSite: WARM_UP_ITEMS_PER_SITE / stageSize, limitMs: WARM_UP_LIMIT_MS }];
}

function isInDefaultRun(scenario) {
  const { case: name, source, size, sites } = scenario;
  if (targets.some(({ covers }) => covers(scenario))) return true;
  if (sites !== 8) return false;
  return size === 1_000 || (size === 10 && source === 'generator' && SHORT_RUN_CASES.includes(name));
}

function warmScenario(name, definition, source, size, sites) {
  const identity = { measure: 'warm', case: name, source, size, sites };
  return {
    ...identity,
    items: size,
    isAsync: true,
    warmUp: warmUpStages(size),
    inDefaultRun: isInDefaultRun(identity),
    isMainCase: MAIN_CASES.includes(name) && source === 'generator' && size === 1_000 && sites === 8,
    contenders: callSiteContenders(definition, source, sites),
  };
}

const warmScenarios = Object.entries(cases).flatMap(([name, definition]) =>
  definition.sources.flatMap((source) =>
    SIZES.flatMap((size) => SITE_COUNTS.map((sites) => warmScenario(name, definition, source, size, sites))),
  ),
);

const memoryScenarios = [1_000_000, 10_000_000].map((size) => ({
  measure: 'memory',
  case: 'memory',
  source: 'generator',
  size,
  sites: 1,
  inDefaultRun: true,
  contenders: memoryContenders,
}));

export const scenarios = [...warmScenarios, ...memoryScenarios];
export { targets };
