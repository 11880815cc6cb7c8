import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cacheFolder, installFromCondaForge } from './cache.mjs';
import { findOnPath, installWithApt, isExecutable, stop } from './commands.mjs';

const DEBIAN = '/usr/lib/postgresql';

function findInstalled() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  const candidates = [
    findOnPath('initdb'),
    ...versions.map((version) => join(DEBIAN, version, 'bin', 'initdb')),
    join(cacheFolder('postgresql'), 'bin', 'initdb'),
  ];
  return candidates.find((path) => path !== undefined && isExecutable(path));
}

/** The folder that holds `initdb` and `postgres`. */
export function postgresPrograms() {
  // Root runs the server as another user, who cannot read root's cache folder.
  if (!findInstalled() && !installWithApt(['postgresql']))
    installFromCondaForge(cacheFolder('postgresql'), ['postgresql']);
  return dirname(
    findInstalled() ??
      stop(
        'The SQL tests need PostgreSQL. Install it (on Debian: `sudo apt-get install postgresql`), or micromamba.',
      ),
  );
}
