import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { outputOf, root, run, step } from './commands.mjs';
import { ensureDependencies } from './dependencies.mjs';

const FOLDER = join(root, 'tests', 'sql', 'native');
const OPEN = "new (require(process.argv[1]))(':memory:')";

/** Installs better-sqlite3, and compiles it unless this Node can load it already. */
export function ensureBetterSqlite3() {
  ensureDependencies(FOLDER);
  const driver = join(FOLDER, 'node_modules', 'better-sqlite3');
  if (outputOf(process.execPath, ['-e', OPEN, driver]) !== undefined) return;
  step(
    'Compiling better-sqlite3 (a minute or two, first run only; it needs Python, make and a C++ compiler)',
  );
  // With Node's own headers, nothing is downloaded.
  const prefix = resolve(process.execPath, '..', '..');
  const headers = existsSync(join(prefix, 'include', 'node', 'node.h')) ? { npm_config_nodedir: prefix } : {};
  const env = { ...process.env, ...headers, npm_config_build_from_source: 'true' };
  run('npm', ['rebuild', 'better-sqlite3'], { cwd: FOLDER, env });
}
