// Values on their way into and out of SQLite.
import { isBytes, isDate } from '../../host/realms.js';
import { jsonText } from '../../serializing/json-text.js';
import { halfPair, Unwritable, validDate } from '../../serializing/unwritable.js';
import type { Encode } from '../batches.js';
import { type Bound, fitsInt64, numberText } from '../literals.js';
import type { Column, KnownTable } from '../printer.js';
import { narrowed } from '../rows.js';

export const decode = (cell: unknown): unknown => (typeof cell === 'bigint' ? narrowed(cell) : cell);
export const decodeSpelled = (cell: unknown): unknown => (cell === 'NaN' ? NaN : decode(cell));

function memberText(member: Bound): string {
  if (typeof member === 'string') return JSON.stringify(member);
  return numberText(member as number).replace('Infinity', '9e999');
}

export function parameterOf(bound: Bound | Bound[]): unknown {
  if (Array.isArray(bound)) return `[${bound.filter((member) => !Number.isNaN(member)).map(memberText)}]`;
  return typeof bound === 'boolean' || (typeof bound === 'bigint' && !fitsInt64(bound))
    ? Number(bound)
    : bound;
}

function encode(value: unknown): unknown {
  switch (typeof value) {
    case 'string':
      if (value.isWellFormed()) return value;
      throw halfPair(value);
    case 'number':
      if (Number.isNaN(value))
        throw new Unwritable(value, 'SQLite would store null. Give null if you mean that.');
      return value;
    case 'bigint':
      if (fitsInt64(value)) return value;
      throw new Unwritable(value, 'SQLite has no integers beyond 64 bits. Store it as text.');
    case 'boolean':
      return value ? 1n : 0n;
    default:
      if (isDate(value)) return validDate(value).toISOString();
      // The rows are written later, and the caller may use its buffer again.
      return isBytes(value) ? new Uint8Array(value) : jsonText(value);
  }
}

/** A CSV's empty cell would be stored as text, which is neither null nor a number. */
function encodeNumeric(value: unknown): unknown {
  if (value !== '') return encode(value);
  throw new Unwritable(
    value,
    "Its column is numeric. Give null, or in a CSV reader's types give the column a type.",
  );
}

/** Both drivers bind every number as a double, which a column that is not numeric would keep as `5.0`. */
export function encoderOf({ type }: Column): Encode {
  if (/INT|REAL|FLOA|DOUB|NUMERIC|DECIMAL/i.test(type)) return encodeNumeric;
  return (value) => (Number.isSafeInteger(value) ? BigInt(value as number) : encode(value));
}

const DATES_AS_TEXT = ' Compare dates that are stored as text with date.toISOString().';

/** The error of `Printer::stray` in src/sql/value.rs, in words. */
export function explained(error: unknown, table: KnownTable | undefined): unknown {
  const [, column, type] = /'mistyped (\d+) (\w+)'/.exec((error as Error | undefined)?.message ?? '') ?? [];
  const name = table?.columns[Number(column)]?.name;
  if (name === undefined) return error;
  const [found, needed] = type === 'text' || type === 'blob' ? [type, 'a number'] : ['a number', 'text'];
  return new TypeError(
    `A step needs ${needed} in the field ${JSON.stringify(name)}, but a row holds ${found === 'blob' ? 'bytes' : found} ` +
      `there. Convert the values to one kind first.${found === 'text' ? DATES_AS_TEXT : ''}`,
    { cause: error },
  );
}
