// The programs in app/, put into a project, and what they must give.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { root } from '../../scripts/toolchain.mjs';
import { Project } from '../consumer/project.mjs';

const SUM_OF_EVEN_SQUARES = 166_616_670_000;
const TOTALS = [
  { city: 'Köln', total: 10_000 },
  { city: 'Ulm, Donau', total: 14_000 },
];

export const EXPECTED = {
  callbacks: SUM_OF_EVEN_SQUARES,
  fused: SUM_OF_EVEN_SQUARES,
  expression: 7_499_950_000,
  csv: TOTALS,
  parts: { csv: TOTALS, range: 249_500, places: ['2 in a worker', '2 in a worker'] },
};

export const WITHOUT_CODE_GENERATION = { ...EXPECTED, fused: 'CODE_GENERATION_FORBIDDEN' };

export const tool = (name) => join(root, 'tests/matrix/node_modules/.bin', name);

export function addApp(project) {
  cpSync(join(root, 'tests/matrix/app'), project.folder, { recursive: true });
  return project;
}

export const installedApp = async () => addApp(await Project.withTarball());

/** A program of app/ as a user of `require` would write it, for a file that ends in .cjs. */
export function asCommonJs(project, name) {
  const { code } = transformSync(project.read(name), { format: 'cjs' });
  return code.replace('./pipelines.js', './pipelines.cjs');
}
