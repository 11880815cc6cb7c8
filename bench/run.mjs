import { readOptions } from './harness/options.mjs';
import { report } from './harness/report.mjs';
import { saveResults } from './harness/results.mjs';
import { runScenario } from './harness/scenario.mjs';
import { selectScenarios } from './harness/selection.mjs';

function stop(message) {
  console.error(message);
  process.exit(2);
}

async function plan() {
  const options = readOptions(process.argv.slice(2));
  const suites = [];
  for (const name of options.suites) {
    const suite = await import(`./suites/${name}.mjs`);
    suites.push({ name, suite, selected: selectScenarios(suite, options) });
  }
  if (suites.every(({ selected }) => selected.length === 0)) {
    stop('Nothing matches these filters. `--list --all` shows what there is.');
  }
  return { options, suites: suites.filter(({ selected }) => selected.length > 0) };
}

const label = (scenario) =>
  `${scenario.case}, ${scenario.source}, size ${scenario.size}, sites ${scenario.sites}`;

const { options, suites } = await plan().catch((error) => stop(error.message));

if (options.list) {
  for (const { name, selected } of suites) {
    for (const scenario of selected) {
      console.log(`${name}: ${label(scenario)}: ${scenario.contenders.map(({ name }) => name).join(' ')}`);
    }
  }
} else {
  const { openHost } = await import(
    options.browser ? './harness/browser-host.mjs' : './harness/node-host.mjs'
  );
  const host = await openHost();
  try {
    for (const { name, suite, selected } of suites) {
      const rows = [];
      for (const scenario of selected) {
        console.error(`[${rows.length + 1}/${selected.length}] ${name}: ${label(scenario)}`);
        const row = await runScenario(host, name, scenario);
        for (const failure of row.failures) console.error(`  FAILED ${failure}`);
        if (row.failures.length > 0) process.exitCode = 1;
        rows.push(row);
      }
      console.log(report(`${name} on ${host.name}`, suite, rows));
      console.error(`Raw figures: ${saveResults(name, host.name, rows)}`);
    }
  } finally {
    await host.close();
    for (const { suite } of suites) await suite.cleanUp?.();
  }
}
