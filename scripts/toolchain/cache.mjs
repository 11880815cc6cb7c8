import { rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { attempt, findOnPath, step } from './commands.mjs';

export function cacheFolder(name) {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'millrace', name);
}

/** Says whether micromamba is present and installed the packages. */
export function installFromCondaForge(folder, packages) {
  if (!findOnPath('micromamba')) return false;
  step(`Installing ${packages.join(' and ')} into ${folder} with micromamba (first run only)`);
  // micromamba refuses a folder that an interrupted install left behind.
  rmSync(folder, { recursive: true, force: true });
  const options = ['--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
  return attempt('micromamba', ['create', ...options, '--prefix', folder, ...packages]);
}
