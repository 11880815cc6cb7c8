// The host's half of src/sql/literals.rs: what class a literal is of, and the value that is bound for it.

import type { Query } from '../engine/query.js';
import { Members } from '../host/members.js';
import { isDate } from '../host/realms.js';

export interface Parameter {
  readonly position: number;
  readonly slot: number;
  readonly binding: 'number' | 'text' | 'uuid' | 'boolean' | 'date' | 'nextDate' | 'truth' | 'count';
}

export type Bound = number | bigint | string | boolean | Date;

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
const NUMERAL = /^\s*[-+]?[\d.][\d.e+-]*\s*$/i;

export const fitsInt64 = (value: number | bigint): boolean => value >= -(2 ** 63) && value < 2 ** 63;

function classOf(value: unknown): string {
  switch (typeof value) {
    case 'string':
      return !value.isWellFormed()
        ? 'other'
        : NUMERAL.test(value)
          ? 'numeral'
          : UUID.test(value)
            ? 'uuid'
            : 'text';
    case 'boolean':
      return 'boolean';
    case 'bigint':
      return value === 0n ? 'zero' : fitsInt64(value) ? 'integer' : 'real';
    case 'number':
      if (Number.isInteger(value) && fitsInt64(value)) return value === 0 ? 'zero' : 'integer';
      return Number.isFinite(value) ? 'real' : Number.isNaN(value) ? 'nan' : 'infinite';
    default:
      return !isDate(value) ? 'other' : Number.isNaN(value.getTime()) ? 'nan' : 'date';
  }
}

export function classesOf(literal: unknown): string[] {
  return literal instanceof Members ? [...new Set(literal.values.map(classOf))].sort() : [classOf(literal)];
}

/** Undefined for a member of a list that has no such form. */
function formOf(value: unknown, binding: Parameter['binding']): Bound | undefined {
  switch (binding) {
    case 'text':
      return typeof value === 'string' && value.isWellFormed() ? value : undefined;
    case 'uuid':
      return typeof value === 'string' && UUID.test(value) ? value : undefined;
    case 'boolean':
      return typeof value === 'boolean' ? value : undefined;
    case 'date':
    case 'nextDate':
      return new Date(Math.min((value as Date).getTime() + (binding === 'date' ? 0 : 1), 8.64e15));
    case 'truth':
      return Boolean(value);
    case 'count':
      return Math.min(value as number, Number.MAX_SAFE_INTEGER);
    default:
      if (typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean')
        return typeof value === 'boolean' ? Number(value) : value;
      return isDate(value) ? value.getTime() : undefined;
  }
}

/** `keepsBooleans` is for a database that has them, where no number equals one. */
export function boundOf(query: Query, parameter: Parameter, keepsBooleans: boolean): Bound | Bound[] {
  const { position, slot, binding } = parameter;
  const literal = query.argument(position, slot);
  if (!(literal instanceof Members)) return formOf(literal, binding) as Bound;
  const dropsBooleans = keepsBooleans && binding !== 'boolean';
  return literal.values
    .map((member) => (dropsBooleans && typeof member === 'boolean' ? undefined : formOf(member, binding)))
    .filter((member) => member !== undefined);
}

/** Every digit of an integer, where `String` would round it to the shortest spelling. */
export function numberText(value: number | bigint): string {
  if (Object.is(value, -0)) return '-0';
  const isLong = typeof value === 'number' && !Number.isSafeInteger(value) && Number.isInteger(value);
  return `${isLong ? BigInt(value) : value}`;
}
