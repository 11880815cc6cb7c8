import { join } from 'node:path';
import { cacheFolder, installFromCondaForge } from './cache.mjs';
import { findOnPath, isExecutable, stop } from './commands.mjs';

/** The path of `deno` or `firefox`: from PATH, else from conda-forge's package of that name. */
export function runtime(name) {
  const folder = cacheFolder(name);
  const findInstalled = () => findOnPath(name) ?? [join(folder, 'bin', name)].find(isExecutable);
  if (!findInstalled()) installFromCondaForge(folder, [name]);
  return findInstalled() ?? stop(`The platform tests need ${name}. Put it on PATH, or install micromamba.`);
}
