import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = resolve(fileURLToPath(import.meta.url), '../../..');

/** Writes to stderr, because `npm pack --json` shares its stdout with the `prepare` script. */
export function step(message) {
  console.error(`==> ${message}`);
}

/** Ends the script without a stack trace, which would bury the advice in the message. */
export function stop(message) {
  console.error(`\nerror: ${message}`);
  process.exit(1);
}

function failureOf(command, args, options) {
  const { error, signal, status } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (status === 0) return undefined;
  const commandLine = [command, ...args].join(' ');
  if (error?.code === 'ENOENT') return `\`${command}\` was not found. Install it, or add its folder to PATH.`;
  if (error?.code === 'ETIMEDOUT') return `\`${commandLine}\` took more than ${options.timeout / 1000} s.`;
  if (error) return `\`${commandLine}\` could not run: ${error.message}`;
  return `\`${commandLine}\` ${signal ? `was ended by ${signal}` : `failed with exit code ${status}`}.`;
}

/** Runs a command in the repository's root and stops the script if it fails. Takes `spawnSync` options. */
export function run(command, args = [], options = {}) {
  const failure = failureOf(command, args, options);
  if (failure) stop(failure);
}

/** As `run`, for a command that has a fallback: says whether it succeeded. */
export function attempt(command, args, options = {}) {
  const failure = failureOf(command, args, options);
  if (failure) console.error(`warning: ${failure}`);
  return !failure;
}

/** What a command prints, or undefined if it is missing or fails. */
export function outputOf(command, args, env = process.env) {
  const { status, stdout } = spawnSync(command, args, { cwd: root, env, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

export function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findOnPath(name) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isExecutable);
}

export function withFirstOnPath(folder, env = process.env) {
  return { ...env, PATH: `${folder}${delimiter}${env.PATH}` };
}

export const isRoot = () => process.getuid?.() === 0;

/** Says whether it could: that takes root, and Debian or its kin. */
export function installWithApt(packages) {
  if (!isRoot() || !findOnPath('apt-get')) return false;
  step(`Installing ${packages.join(' and ')} with apt-get (a few minutes, first run only)`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-qq', '--no-install-recommends', ...packages], { env });
  return true;
}
