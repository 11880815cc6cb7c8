// Runs JSDoc examples. Where a statement's comment begins with a value, it must give that.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { runScriptIn } from './processes.mjs';

const SOURCES = new URL('../../pkg-template/', import.meta.url);
const EXAMPLE = /@example\n(.*?)\n\s*\*(?:\/| @)/gs;
/** An expression that may go on over indented lines, and then a comment that begins as a value does. */
const CLAIM = /^(?!console\.|\s)(.+(?:\n\s.+)*); \/\/ ((?:[-\d'"[{]|true|false|null|undefined).*)$/gm;

function isExpression(code) {
  try {
    return transformSync(`[(${code})]`, { loader: 'ts' }) !== undefined;
  } catch {
    return false;
  }
}

function asserting(example) {
  return example.replace(CLAIM, (statement, actual, comment) => {
    const expected = [comment.replace(/[,:] [a-z ]+$/, ''), comment].find(isExpression);
    return expected && isExpression(actual) ? `assert.deepEqual(${actual}, ${expected});` : statement;
  });
}

function examplesIn(name) {
  const source = readFileSync(new URL(name, SOURCES), 'utf8');
  return Array.from(source.matchAll(EXAMPLE), ({ 1: body, index }) => ({
    place: `${name}:${source.slice(0, index).split('\n').length}`,
    code: asserting(body.replace(/^\s*\* ?/gm, '')),
  }));
}

/** Those of the files in pkg-template whose path `accepts` takes. */
export const examplesOf = (accepts) =>
  readdirSync(SOURCES, { recursive: true })
    .filter((name) => name.endsWith('.ts') && accepts(name))
    .flatMap(examplesIn);

/** Code that makes a module's exports global. */
export const exposing = (name) =>
  `Object.assign(globalThis, await import(${JSON.stringify(import.meta.resolve(name))}));`;

export async function assertExamplesRun(folder, preamble, examples) {
  const program = [
    "import assert from 'node:assert/strict';",
    ...preamble,
    ...examples.map(
      ({ place, code }) =>
        `try {\n${code}\n} catch (error) { console.error(${JSON.stringify(place)}, String(error)); }`,
    ),
    "console.log('finished');",
  ];
  const script = join(folder, 'examples.mjs');
  writeFileSync(script, transformSync(program.join('\n'), { loader: 'ts' }).code);
  const { stdout, stderr } = await runScriptIn(folder, script);
  assert.equal(stderr, '');
  assert.ok(stdout.endsWith('finished\n'));
}
