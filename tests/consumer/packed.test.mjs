import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/toolchain.mjs';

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

function outputOf(command, args, cwd) {
  const { error, status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8' });
  assert.ifError(error);
  assert.equal(status, 0, `${command} ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout;
}

test('a strict TypeScript program installs the tarball and runs a lazy chain with no init', (t) => {
  const project = mkdtempSync(join(tmpdir(), 'millrace-consumer-'));
  t.after(() => rmSync(project, { recursive: true, force: true }));

  outputOf('npm', ['pack', '--ignore-scripts', '--pack-destination', project], root);
  const [tarball] = readdirSync(project);

  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify(TSCONFIG));
  writeFileSync(join(project, 'main.ts'), PROGRAM);
  outputOf('npm', ['install', '--offline', '--no-audit', '--no-fund', `./${tarball}`], project);
  outputOf(join(root, 'node_modules', '.bin', 'tsc'), ['-p', '.'], project);

  const printed = outputOf(process.execPath, ['main.js'], project);
  assert.deepEqual(JSON.parse(printed), { square: 16, pulled: 4, closed: true, total: 3, sameClass: true });
});
