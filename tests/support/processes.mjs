import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

/** Only a process that would never exit gets this old. */
const GIVE_UP_MS = 50_000;
const INHERITED_FLAGS = ['--expose-gc', '--disallow-code-generation-from-strings'];

/** Runs a script in a working folder. Rejects unless it exits by itself and with status 0. */
export function runScriptIn(cwd, script, ...args) {
  const flags = process.execArgv.filter((flag) => INHERITED_FLAGS.includes(flag));
  return promisify(execFile)(process.execPath, [...flags, script, ...args], { cwd, timeout: GIVE_UP_MS });
}

/** The same in this folder, for a script given from the repository's root. */
export function runScript(path, ...args) {
  return runScriptIn(process.cwd(), fileURLToPath(new URL(`../../${path}`, import.meta.url)), ...args);
}
