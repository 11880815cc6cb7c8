import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { root, run, step, stop } from './commands.mjs';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

// Versions rather than file times: a checkout touches the lock file, and so does the install that runs `prepare`.
function matchesLockFile(folder, lockFile) {
  return Object.entries(readJson(lockFile).packages)
    .filter(([path, locked]) => path.startsWith('node_modules/') && !locked.link)
    .every(([path, locked]) => {
      const manifest = join(folder, path, 'package.json');
      return existsSync(manifest) ? readJson(manifest).version === locked.version : locked.optional;
    });
}

/** Installs a folder's npm packages unless they already match its lock file. */
export function ensureDependencies(dir = root) {
  const folder = resolve(root, dir);
  const lockFile = join(folder, 'package-lock.json');
  if (!existsSync(lockFile)) stop(`${lockFile} is missing. Run \`npm install\` in ${folder} to create it.`);
  if (matchesLockFile(folder, lockFile)) return;
  step(`Installing the npm packages of ${folder}`);
  // Without --ignore-scripts npm would run `prepare`, which is one of this function's callers.
  run('npm', ['ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund'], { cwd: folder });
}

/** Runs a command of a development dependency, such as `tsc`. */
export function runPackageBinary(name, args, options) {
  run(join(root, 'node_modules', '.bin', name), args, options);
}
