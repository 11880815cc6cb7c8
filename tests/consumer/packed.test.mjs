import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/toolchain.mjs';
import { Project } from './project.mjs';

const PROGRAM = `
import { Stream } from 'millrace';
import { parseCsv } from 'millrace/io';

let pulled = 0;
let closed = false;

function* naturals(): Generator<number> {
  try {
    for (;;) yield ++pulled;
  } finally {
    closed = true;
  }
}

const first = Stream.from(naturals())
  .map((n) => ({ square: n * n }))
  .filter((item) => item.square > 10)
  .take(5)
  .first();

const square: number | undefined = first?.square;
// @ts-expect-error The item's type survives the chain, so this is not \`any\`.
first?.cube;

const rows = parseCsv('n\\n1\\n2', { types: { n: 'number' } });
const total: number = rows.sum('n');

console.log(JSON.stringify({ square, pulled, closed, total, sameClass: rows instanceof Stream }));
`;

const TSCONFIG = {
  compilerOptions: { strict: true, skipLibCheck: false, target: 'es2022', module: 'nodenext', types: [] },
  files: ['main.ts'],
};

test('a strict TypeScript program installs the tarball and runs a lazy chain with no init', async () => {
  const project = await Project.withTarball();
  project.write({ 'tsconfig.json': JSON.stringify(TSCONFIG), 'main.ts': PROGRAM });
  await project.run(join(root, 'node_modules', '.bin', 'tsc'), ['-p', '.']);

  const printed = await project.run(process.execPath, ['main.js']);
  assert.deepEqual(JSON.parse(printed), { square: 16, pulled: 4, closed: true, total: 3, sameClass: true });
});
