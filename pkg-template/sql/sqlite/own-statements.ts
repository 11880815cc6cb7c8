// What better-sqlite3 checks of a user's statement, and node:sqlite does not: it binds null for a parameter that has no
// value, and ignores all text after the first statement.
import { describe } from '../../describe.js';
import { isRecord } from '../../serializing/json-text.js';

const COMMENT = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/g;
const QUOTED = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]/;
const PARAMETER = /\?\d*|[:@$#](?:[\w$\x80-\uffff]|::)+(?:\([^\s)]*\))?/;
/** It may have a dollar sign inside. */
const WORD = /[\w\x80-\uffff][\w$\x80-\uffff]*/;
const TOKEN = new RegExp(`${COMMENT.source}|${QUOTED.source}|${WORD.source}|(${PARAMETER.source})`, 'g');

const isBlank = (text: string): boolean => !/[^\s;]/.test(text.replace(COMMENT, ''));

/** SQLite gives each parameter a place, and a list of values fills those without a name in turn. */
function listedValuesNeeded(text: string, named: object): number {
  const placesOfNames = new Map<string, number>();
  let [highest, lastNeeded] = [0, 0];
  for (const [, name] of text.matchAll(TOKEN)) {
    if (name === undefined || placesOfNames.has(name)) continue;
    const place = /^\?\d/.test(name) ? Number(name.slice(1)) : highest + 1;
    highest = Math.max(highest, place);
    const isGiven = Object.hasOwn(named, name) || Object.hasOwn(named, name.slice(1));
    if (name.startsWith('?')) lastNeeded = Math.max(lastNeeded, isGiven ? 0 : place);
    else if (isGiven) placesOfNames.set(name, place);
    else
      throw new RangeError(`query() got no value for ${name}. Give one in an object of parameters, or null.`);
  }
  return lastNeeded - [...placesOfNames.values()].filter((place) => place <= lastNeeded).length;
}

function checkParameters(text: string, values: readonly unknown[]): void {
  const named = isRecord(values[0]) ? values[0] : undefined;
  const listed = values.slice(named === undefined ? 0 : 1);
  const object = listed.find(
    (value) => typeof value === 'object' && value !== null && !ArrayBuffer.isView(value),
  );
  if (object !== undefined)
    throw new TypeError(`query() cannot bind ${describe(object)} in SQLite. Give it as text or a number.`);
  const needed = listedValuesNeeded(text, named ?? {});
  if (listed.length < needed) {
    throw new RangeError(
      `query() got values for ${listed.length} of ${needed} parameters. Give one for each, or null.`,
    );
  }
}

/** Once node:sqlite has prepared such text, the process may crash when the database is closed. */
export function refuseBlank(text: string): void {
  if (isBlank(text)) throw new RangeError('query() needs a statement, but got only comments or semicolons.');
}

/** `prepared` is the part of the text that the driver took. */
export function checkStatement(text: string, prepared: string, values: readonly unknown[]): void {
  if (!isBlank(text.slice(prepared.length)))
    throw new RangeError(
      "query() runs one statement, but got several. Use the driver's exec() for a script.",
    );
  checkParameters(prepared, values);
}
