import { HOSTS } from './hosts.mjs';

const DIMENSIONS = ['case', 'source', 'size', 'sites'];

const allows = (chosen, value) => chosen === undefined || chosen.includes(value);

function isInScope(scenario, options) {
  const isNode = options.host === 'node';
  if (!isNode && scenario.measure !== 'warm') return false;
  if (scenario.isExtra && !options.all && !options.case) return false;
  const engine = options.engine ?? (options.all ? scenario.engine : 'auto');
  if ((scenario.engine ?? 'auto') !== (engine ?? 'auto')) return false;
  if (options.targets || options.all || options.source || options.size || options.sites) return true;
  return !isNode && !options.case ? scenario.isMainCase : scenario.inDefaultRun;
}

function chosenContenders(scenario, targets, options) {
  const served = targets.filter((target) => target.covers(scenario));
  return scenario.contenders.filter(
    (contender) =>
      allows(options.only, contender.name) &&
      !(HOSTS[options.host].isBrowser && contender.isNodeOnly) &&
      (!options.targets ||
        served.some((target) => contender.role === 'subject' || target.against(contender))),
  );
}

export function selectScenarios({ scenarios, targets }, options) {
  return scenarios
    .filter((scenario) => isInScope(scenario, options))
    .filter((scenario) => DIMENSIONS.every((dimension) => allows(options[dimension], scenario[dimension])))
    .map((scenario) => ({ ...scenario, contenders: chosenContenders(scenario, targets, options) }))
    .filter((scenario) => scenario.contenders.length > 0);
}
