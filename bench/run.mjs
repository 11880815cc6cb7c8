import { drawChart } from './chart/draw.mjs';
import { scenarioName } from './harness/format.mjs';
import { HOSTS } from './harness/hosts.mjs';
import { readOptions } from './harness/options.mjs';
import { report } from './harness/report.mjs';
import { latestRows, saveResults } from './harness/results.mjs';
import { runScenario } from './harness/scenario.mjs';
import { withoutSlowPeers } from './harness/screening.mjs';
import { selectScenarios } from './harness/selection.mjs';

function stop(message) {
  console.error(message);
  process.exit(2);
}

const loadSuites = ({ suites }) =>
  Promise.all(suites.map(async (name) => ({ name, suite: await import(`./suites/${name}.mjs`) })));

async function chosenSuites(options) {
  const suites = (await loadSuites(options))
    .map(({ name, suite }) => ({ name, suite, selected: selectScenarios(suite, options) }))
    .filter(({ selected }) => selected.length > 0);
  return suites.length > 0
    ? suites
    : stop('Nothing matches these filters. `--list --all` shows what there is.');
}

async function list(options) {
  for (const { name, selected } of await chosenSuites(options)) {
    for (const scenario of selected) {
      console.log(
        `${name}: ${scenarioName(scenario)}: ${scenario.contenders.map(({ name }) => name).join(' ')}`,
      );
    }
  }
}

async function reportSaved(options) {
  for (const { name, suite } of await loadSuites(options)) {
    const current = new Set(suite.scenarios.map(scenarioName));
    const rows = latestRows(name, options.host).filter((row) => current.has(scenarioName(row)));
    const dates = rows.map(({ date }) => date.slice(0, 16)).sort();
    if (rows.length === 0) console.error(`There are no saved results of ${name} on ${options.host}.`);
    else console.log(report(`${name} on ${rows[0].host}, from ${dates[0]} to ${dates.at(-1)}`, suite, rows));
  }
}

async function measure(options) {
  const suites = await chosenSuites(options);
  const host = await HOSTS[options.host].open();
  try {
    for (const { name, suite, selected } of suites) {
      const saved = options.only ? [] : latestRows(name, options.host);
      const rows = [];
      for (const scenario of selected) {
        console.error(`[${rows.length + 1}/${selected.length}] ${name}: ${scenarioName(scenario)}`);
        const row = await runScenario(host, name, withoutSlowPeers(scenario, [...saved, ...rows]));
        for (const failure of row.failures) console.error(`  FAILED ${failure}`);
        if (row.failures.length > 0) process.exitCode = 1;
        rows.push(row);
      }
      console.error(`Raw figures: ${saveResults(name, host.name, rows)}`);
      console.log(report(`${name} on ${host.name}`, suite, rows));
    }
  } finally {
    await host.close();
    for (const { suite } of suites) await suite.cleanUp?.();
  }
}

function orStop(action) {
  try {
    return action();
  } catch (error) {
    stop(error.message);
  }
}

const options = orStop(() => readOptions(process.argv.slice(2)));
if (options.list) await list(options);
else if (options.report) await reportSaved(options);
else if (options.chart) console.error(`Chart: ${orStop(() => drawChart(options.host))}`);
else await measure(options);
