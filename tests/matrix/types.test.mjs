import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/toolchain.mjs';
import { Project } from '../consumer/project.mjs';
import { tool } from './app.mjs';

const project = await Project.withTarball();
project.write({
  'source.cts': `
    import { Stream } from 'millrace';
    export const numbers: Stream<number> = Stream.range(5);`,
  'main.mts': `
    import { Stream } from 'millrace';
    import { parseCsv } from 'millrace/io';
    import { parallel } from 'millrace/parallel';
    import { sqlite } from 'millrace/sql';
    import { numbers } from './source.cjs';

    const shared: Stream<number> = numbers;
    const rows = parseCsv('n\\n1\\n2', { types: { n: 'number' } });
    // @ts-expect-error The item's type survives.
    shared.first()?.length;
    export const outcome = [rows.sum('n'), await parallel(shared).sum(), numbers instanceof Stream, typeof sqlite];`,
});

const COMPILERS = { current: join(root, 'node_modules/.bin/tsc'), 5: tool('tsc') };
const RESOLUTIONS = {
  nodenext: { module: 'nodenext' },
  bundler: { module: 'preserve', moduleResolution: 'bundler' },
};
const NODE = { types: ['node'], typeRoots: [join(root, 'node_modules/@types')] };
const PLATFORMS = {
  none: {},
  DOM: { lib: ['es2022', 'dom'] },
  Node: NODE,
  both: { ...NODE, lib: ['es2022', 'dom'] },
};

function compile(compiler, options) {
  const compilerOptions = {
    strict: true,
    skipLibCheck: false,
    target: 'es2022',
    lib: ['es2022'],
    types: [],
    ...options,
  };
  project.write({ 'tsconfig.json': JSON.stringify({ compilerOptions, files: ['main.mts'] }) });
  return project.run(compiler, ['-p', '.']);
}

for (const [resolution, resolving] of Object.entries(RESOLUTIONS)) {
  for (const [platform, typing] of Object.entries(PLATFORMS)) {
    test(`TypeScript under ${resolution}, with platform types: ${platform}`, () =>
      compile(COMPILERS.current, { ...resolving, ...typing, noEmit: true }));
  }
}

test('TypeScript 5 compiles a program of both module kinds, which runs', async () => {
  await compile(COMPILERS[5], RESOLUTIONS.nodenext);
  const print = "import('./main.mjs').then(({ outcome }) => console.log(JSON.stringify(outcome)))";
  assert.deepEqual(JSON.parse(await project.run(process.execPath, ['-e', print])), [3, 10, true, 'function']);
});

test('publint finds nothing', async () => {
  assert.match(await project.run(tool('publint'), ['run', '--strict', project.tarball]), /All good/);
});

test('are-the-types-wrong finds nothing', async () => {
  assert.match(
    await project.run(tool('attw'), ['--no-definitely-typed', project.tarball]),
    /No problems found/,
  );
});
