import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, stop } from './commands.mjs';

/** Runs a folder's test files, or those whose names start with one of `only`, on the built package. */
export function nodeTest(node, flags, folder, { only = [''], ...options } = {}) {
  if (!existsSync(join(root, 'pkg', 'index.js'))) stop('pkg/ is not built. Run `npm run build` first.');
  // Node 20 expands no globs.
  const files = readdirSync(join(root, folder)).filter(
    (name) => name.endsWith('.test.mjs') && only.some((start) => name.startsWith(start)),
  );
  if (files.length === 0)
    stop(`${folder} has no ${only.map((start) => `${start}*.test.mjs`).join(' or ')} files.`);
  const paths = files.map((name) => join(folder, name));
  run(node, [...flags, '--test', '--test-reporter=spec', ...paths], options);
}
