import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { readEntryPoints } from '../../scripts/reference/declarations.mjs';
import { anchorOf, referencePage } from '../../scripts/reference/page.mjs';
import { root } from '../../scripts/toolchain.mjs';
import { examplesOf } from '../support/jsdoc.mjs';
import { assertBlockRuns, BLOCKS, PAGES, projectFor, textOf } from '../support/manual.mjs';

const entryPoints = readEntryPoints();
const exported = entryPoints.flatMap(({ exports }) => exports);

test('docs/api.md is up to date', () => {
  assert.ok(textOf('docs/api.md') === referencePage(entryPoints), 'Run `npm run docs`.');
});

test('everything public has a description, and everything that can be called has an example', () => {
  const all = exported.flatMap((owner) => [
    { ...owner, isCallable: !['Interface', 'TypeAlias'].includes(owner.kind) },
    ...owner.members.map((member) => ({
      ...member,
      name: `${owner.name}.${member.name}`,
      // One example may show all the methods of an interface.
      example: member.example ?? (owner.kind === 'Interface' && owner.example),
    })),
  ]);
  const lacking = all.filter(({ text, example, isCallable }) => !text || (isCallable && !example));
  assert.deepEqual(
    lacking.map(({ name }) => name),
    [],
  );
});

test('docs/errors.md has a row for each error code, and for no other', () => {
  const [declaration] = exported.find(({ name }) => name === 'ErrorCode').declarations;
  const rows = textOf('docs/errors.md').match(/(?<=^\| `)[A-Z_]+(?=` +\|)/gm);
  assert.deepEqual(new Set(rows), new Set(declaration.match(/(?<=')[A-Z_]+(?=')/g)));
});

test('every link within the repository leads to a file and a heading', () => {
  const withoutCode = (page) => textOf(page).replace(/^```.*?^```/gms, '');
  const anchorsOf = (page) =>
    withoutCode(page)
      .match(/(?<=^#+ ).*/gm)
      .map(anchorOf);
  const broken = PAGES.flatMap((page) =>
    Array.from(withoutCode(page).matchAll(/\]\((?!\w+:)([^\s#()]*)(?:#([^)]+))?\)/g))
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});

test('every code block and every JSDoc example type-checks', (t) => {
  const project = projectFor(t);
  const write = (name, text) => writeFileSync(join(project, name.replace(/[/:]/g, '-')), text);
  const importsFor = (text) =>
    entryPoints.map(({ specifier, exports }) => {
      const isUsed = ({ name }) => new RegExp(`\\b${name}\\b`).test(text);
      const isFirst = (item) => exported.find(({ name }) => name === item.name) === item;
      const names = exports.filter((item) => isUsed(item) && isFirst(item)).map(({ name }) => name);
      return `import { ${names} } from '${specifier}';`;
    });
  for (const { place, text, isTyped } of BLOCKS) write(`${place}.${isTyped ? 'ts' : 'js'}`, text);
  for (const { place, text } of examplesOf(() => true))
    write(`${place}.ts`, importsFor(text).join('') + text);
  const compilerOptions = { checkJs: true, lib: ['esnext', 'dom'], types: ['node'], skipLibCheck: true };
  const settings = {
    extends: join(root, 'tests/types/tsconfig.json'),
    compilerOptions: { ...compilerOptions, moduleDetection: 'force' },
    include: ['*', join(root, 'tests/manual/*.d.ts')],
  };
  write('tsconfig.json', JSON.stringify(settings));
  const { status, stdout } = spawnSync(join(root, 'node_modules/.bin/tsc'), {
    cwd: project,
    encoding: 'utf8',
  });
  assert.equal(status, 0, stdout);
});

// Those that need a database run in tests/sql.
describe('a code block runs and gives what it says', { concurrency: availableParallelism() }, () => {
  for (const block of BLOCKS.filter(({ fileName, needsDatabase }) => !fileName && !needsDatabase))
    test(block.place, (t) => assertBlockRuns(projectFor(t), block));
});
