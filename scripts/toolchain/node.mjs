import { join } from 'node:path';
import { cacheFolder, installFromCondaForge } from './cache.mjs';
import { attempt, outputOf, step, stop } from './commands.mjs';

function isNode24OrLater(binary) {
  return Number.parseInt(outputOf(binary, ['--print', 'process.versions.node']), 10) >= 24;
}

function installFromNpm(folder) {
  step(`Installing Node 24 into ${folder} with npm (first run only)`);
  attempt('npm', ['install', 'node@24', '--prefix', folder, '--no-audit', '--no-fund']);
}

/** The path of a Node binary of version 24 or later. */
export function node24() {
  const folder = cacheFolder('node-24');
  const fromCondaForge = join(folder, 'bin', 'node');
  const fromNpm = join(folder, 'node_modules', 'node', 'bin', 'node');
  const findInstalled = () => [process.execPath, fromCondaForge, fromNpm].find(isNode24OrLater);

  const installed = findInstalled();
  if (installed) return installed;
  if (!installFromCondaForge(folder, ['nodejs=24'])) installFromNpm(folder);
  return findInstalled() ?? stop('Node 24 could not be installed. Install it yourself and run this with it.');
}
