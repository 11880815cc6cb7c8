import { objectCases } from './expressions/object-cases.mjs';
import { callSiteContenders, typedSources } from './expressions/programs.mjs';
import { targets } from './expressions/targets.mjs';
import { typedCases } from './expressions/typed-cases.mjs';

const SIZES = [10, 1_000, 1_000_000];
const SITE_COUNTS = [8, 1];
const MAIN_SOURCES = ['float64', 'objects'];
const SHORT_RUN_CASES = ['where-select', 'top-ten', 'group-by'];
const MAIN_CASES = ['filter-map-sum', 'wasm-engine', 'where-select', 'top-ten', 'group-by'];

// Long enough for millrace to give a site its own loop, as in the sync suite.
const WARM_UP_ITEMS_PER_SITE = 130_000;
const WARM_UP_LIMIT_MS = 2_000;

// Many short calls make V8 optimise the site itself, but cost seconds where a peer has much to set up in each.
function warmUpStages({ isTimedPerCall, hasSlowPeers }, size) {
  const stageOf = (items) => ({ size: items, callsPerSite: WARM_UP_ITEMS_PER_SITE / items });
  if (isTimedPerCall) return [{ size: Math.min(size, 1_000), callsPerSite: WARM_UP_ITEMS_PER_SITE }];
  if (hasSlowPeers) return [{ ...stageOf(Math.min(size, 1_000)), limitMs: WARM_UP_LIMIT_MS }];
  if (size === 10) return [stageOf(10)];
  return [{ size: 1_000, callsPerSite: 10 }, stageOf(10)];
}

function isInDefaultRun(scenario) {
  const { case: name, source, size, sites } = scenario;
  if (targets.some(({ covers }) => covers(scenario))) return true;
  if (sites !== 8 || !MAIN_SOURCES.includes(source)) return false;
  return size === 1_000 || (size === 10 && SHORT_RUN_CASES.includes(name));
}

function isMainCase({ case: name, source, size, sites }) {
  const wantedSize = name in typedCases ? 1_000_000 : 1_000;
  return MAIN_CASES.includes(name) && MAIN_SOURCES.includes(source) && size === wantedSize && sites === 8;
}

function warmScenario(name, definition, source, size, sites) {
  const identity = { measure: 'warm', case: name, source, size, sites };
  return {
    ...identity,
    items: definition.isTimedPerCall ? undefined : size,
    isAsync: definition.isAsync,
    warmUp: warmUpStages(definition, size),
    inDefaultRun: isInDefaultRun(identity),
    isMainCase: isMainCase(identity),
    contenders: callSiteContenders(definition, source, sites),
  };
}

const scenariosOf = (cases, defaultSources) =>
  Object.entries(cases).flatMap(([name, definition]) =>
    (definition.sources ?? defaultSources).flatMap((source) =>
      SIZES.flatMap((size) =>
        SITE_COUNTS.map((sites) => warmScenario(name, definition, source, size, sites)),
      ),
    ),
  );

export const scenarios = [...scenariosOf(typedCases, typedSources), ...scenariosOf(objectCases, ['objects'])];
export { targets };
