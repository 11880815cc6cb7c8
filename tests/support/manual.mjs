// The code blocks of the README and docs/, in a project of their own that holds the files of tests/manual.
// A block whose first line is `// name.js` is that file, for the page's other blocks, and is not run by itself.
// A `text` block right after a block is what it prints.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { transformSync } from 'esbuild';
import { root } from '../../scripts/toolchain.mjs';
import { asserting, lineAt } from './jsdoc.mjs';
import { runScriptIn } from './processes.mjs';
import { folderFor } from './written.mjs';

const BLOCK = /^( *)```(ts|js|typescript|javascript)\n(.*?)^\1```\n(?:\n```text\n(.*?)^```$)?/gms;

export const PAGES = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export const textOf = (page) => readFileSync(join(root, page), 'utf8');

function blocksIn(page) {
  const markdown = textOf(page);
  return Array.from(markdown.matchAll(BLOCK), ({ 1: indent, 2: language, 3: body, 4: output, index }) => {
    const text = body.replace(new RegExp(`^${indent}`, 'gm'), '');
    return {
      page,
      place: `${page}:${lineAt(markdown, index)}`,
      isTyped: language.startsWith('t'),
      fileName: /^\/\/ ([\w.-]+\.[cm]?[jt]s)\n/.exec(text)?.[1],
      needsDatabase: text.includes("'millrace/sql'"),
      text,
      output,
    };
  });
}

/** The blocks of docs/api.md are the JSDoc's examples, which have no imports and are run from there. */
export const BLOCKS = PAGES.filter((page) => page !== 'docs/api.md').flatMap(blocksIn);

/** A new folder in which millrace and the repository's packages are installed. */
export function projectFor(t) {
  const folder = folderFor(t);
  const project = join(folder, 'project');
  mkdirSync(join(project, 'node_modules'), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
  symlinkSync(root, join(project, 'node_modules/millrace'));
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  return project;
}

export async function assertBlockRuns(project, { page, text, output }) {
  const write = (name, content) => writeFileSync(join(project, name), content);
  cpSync(join(root, 'tests/manual'), project, { recursive: true });
  write('orders.csv.gz', gzipSync(readFileSync(join(project, 'orders.csv'))));
  for (const file of BLOCKS) if (file.page === page && file.fileName) write(file.fileName, file.text);

  const { code, unchecked } = asserting(text);
  assert.deepEqual(unchecked, [], 'A comment that begins as a value must be one, and follow an expression.');
  const program = `import assert from 'node:assert/strict';\n${code}`;
  write('block.js', transformSync(program, { loader: 'ts' }).code);
  const { stdout, stderr } = await runScriptIn(project, 'block.js');
  assert.equal(stderr, '');
  if (output !== undefined) assert.equal(stdout, output);
}
