// What better-sqlite3 checks of a user's statement, and node:sqlite does not: it binds null for a parameter that has no
// value, and ignores all text after the first statement.
import { describe } from '../../describe.js';
import { isBytes } from '../../host/realms.js';
import { isRecord } from '../../serializing/json-text.js';

const COMMENT = /--.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const QUOTED = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]/;
const PARAMETER = /\?\d*|[:@$][\w$\x80-\uffff]+/;
/** It may have a dollar sign inside. */
const WORD = /[\w\x80-\uffff][\w$\x80-\uffff]*/;
const TOKEN = new RegExp(`${COMMENT.source}|${QUOTED.source}|${WORD.source}|(${PARAMETER.source})`, 'g');

function checkParameters(text: string, values: readonly unknown[]): void {
  const named = isRecord(values[0]) ? values[0] : undefined;
  const listed = values.slice(named === undefined ? 0 : 1);
  const object = listed.find((value) => typeof value === 'object' && value !== null && !isBytes(value));
  if (object !== undefined)
    throw new TypeError(`query() cannot bind ${describe(object)} in SQLite. Give it as text or a number.`);
  let needed = 0;
  const numbered = new Set<string>();
  for (const [, name] of text.matchAll(TOKEN)) {
    if (name === undefined || (named !== undefined && (name in named || name.slice(1) in named))) continue;
    if (name === '?') needed++;
    else if (name.startsWith('?')) numbered.add(name);
    else
      throw new RangeError(`query() got no value for ${name}. Give one in an object of parameters, or null.`);
  }
  needed += numbered.size;
  if (listed.length < needed) {
    throw new RangeError(
      `query() got values for ${listed.length} of ${needed} parameters. Give one for each, or null.`,
    );
  }
}

/** `prepared` is the part of the text that the driver took. */
export function checkStatement(text: string, prepared: string, values: readonly unknown[]): void {
  if (/[^\s;]/.test(text.slice(prepared.length).replace(COMMENT, '')))
    throw new RangeError(
      "query() runs one statement, but got several. Use the driver's exec() for a script.",
    );
  checkParameters(prepared, values);
}
