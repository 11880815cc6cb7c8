import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scenarioName } from './format.mjs';

/** The built package, as a saved program imports it. */
export const PACKAGE_DIRECTORY = '../../../pkg';

const RESULTS = new URL('../results/', import.meta.url);

function save(relativePath, text) {
  const path = fileURLToPath(new URL(relativePath, RESULTS));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** Programs stay on disk so that what was measured can be read and profiled. */
export const saveProgram = (nameParts, source) =>
  save(`programs/${nameParts.join('_').replace(/[^\w.-]/g, '-')}.mjs`, source);

export function saveResults(suite, host, rows) {
  const date = new Date().toISOString();
  const results = { suite, host, date, cpu: cpus()[0]?.model, arguments: process.argv.slice(2), rows };
  return save(`${suite}-${date.replace(/[:.]/g, '-')}.json`, `${JSON.stringify(results, null, 2)}\n`);
}

/**
 * The latest saved row of each scenario on a kind of host, with its run's `host`, `cpu` and `date`. Runs with
 * `--only` are passed over, since their fastest peer may be missing.
 */
export function latestRows(suite, hostKind) {
  const rows = (existsSync(RESULTS) ? readdirSync(RESULTS) : [])
    .filter((file) => file.startsWith(`${suite}-`))
    .sort()
    .map((file) => JSON.parse(readFileSync(new URL(file, RESULTS), 'utf8')))
    .filter((run) => run.host.toLowerCase().startsWith(hostKind))
    .filter((run) => !run.arguments.some((argument) => argument.startsWith('--only')))
    .flatMap(({ rows, host, cpu, date }) => rows.map((row) => ({ ...row, host, cpu, date })));
  return [...new Map(rows.map((row) => [scenarioName(row), row])).values()];
}
