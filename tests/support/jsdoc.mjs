// Runs JSDoc examples. Where a statement's comment begins with a value, it must give that.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { runScriptIn } from './processes.mjs';

const SOURCES = new URL('../../pkg-template/', import.meta.url);
const EXAMPLE = /@example\n(.*?)\n\s*\*(?:\/| @)/gs;
/** The end of a statement, and after it or on the next line a comment that begins as a value does. */
const CLAIM = /;\s\/\/ ((?:[-\d'"[{]|true\b|false\b|null\b|undefined\b).*)$/gm;

function isExpression(code) {
  try {
    return transformSync(`[(${code})]`, { loader: 'ts' }) !== undefined;
  } catch {
    return false;
  }
}

/** Where the unindented expression statement that ends the code begins. */
const startOfLast = (code) =>
  Array.from(code.matchAll(/^(?!console\.)\S/gm), ({ index }) => index).findLast((index) =>
    isExpression(code.slice(index)),
  );

/** The code with its claims made assertions, and the claims that cannot be. */
export function asserting(example) {
  const unchecked = [];
  let code = example;
  for (const { 0: ending, 1: comment, index: end } of [...example.matchAll(CLAIM)].reverse()) {
    const expected = [comment.replace(/[,:] [a-z ]+$/, ''), comment].find(isExpression);
    const start = startOfLast(code.slice(0, end));
    if (expected === undefined || start === undefined) unchecked.push(comment);
    else {
      const assertion = `assert.deepEqual(${code.slice(start, end)}, ${expected});`;
      code = code.slice(0, start) + assertion + code.slice(end + ending.length);
    }
  }
  return { code, unchecked };
}

export const lineAt = (text, index) => text.slice(0, index).split('\n').length;

function examplesIn(name) {
  const source = readFileSync(new URL(name, SOURCES), 'utf8');
  return Array.from(source.matchAll(EXAMPLE), ({ 1: body, index }) => {
    const text = body.replace(/^\s*\* ?/gm, '');
    return { place: `${name}:${lineAt(source, index)}`, text, code: asserting(text).code };
  });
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
