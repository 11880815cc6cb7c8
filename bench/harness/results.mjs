import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The built package, as a saved program imports it. */
export const PACKAGE_DIRECTORY = '../../../pkg';

function save(relativePath, text) {
  const path = fileURLToPath(new URL(`../results/${relativePath}`, import.meta.url));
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
