// The operations of expressions, on the values that their inline paths leave over. `subject` names the method and the
// fields in an error.

import { describe } from '../describe.js';
import { isDate } from './realms.js';
import { orderedKind } from './values.js';

const isNull = (value: unknown): boolean => value === null || value === undefined;

export function ownField(owner: unknown, name: string): unknown {
  return !isNull(owner) && Object.hasOwn(owner as object, name)
    ? (owner as Record<string, unknown>)[name]
    : undefined;
}

export function define(record: Record<string, unknown>, name: string, value: unknown): void {
  if (name !== '__proto__') record[name] = value;
  else Object.defineProperty(record, name, { value, writable: true, enumerable: true, configurable: true });
}

export function refuseToCompare(subject: string, left: string, right: string): never {
  throw new TypeError(
    `${subject} cannot compare ${left} with ${right}. Convert the values to one kind first.`,
  );
}

export function shown(value: unknown): string {
  const kind = orderedKind(value);
  return kind === undefined || kind === 'date' ? describe(value) : `the ${kind} ${describe(value)}`;
}

/** Negative, zero or positive as the left is less, equal or greater. NaN if it is none, and null if either is. */
export function order(left: unknown, right: unknown, subject: string): number | null {
  if (isNull(left) || isNull(right)) return null;
  const [leftKind, rightKind] = [orderedKind(left), orderedKind(right)];
  if (leftKind === undefined || rightKind === undefined || (leftKind === 'text') !== (rightKind === 'text')) {
    refuseToCompare(subject, shown(left), shown(right));
  }
  const a = (leftKind === 'date' ? (left as Date).getTime() : left) as number;
  const b = (rightKind === 'date' ? (right as Date).getTime() : right) as number;
  return a < b ? -1 : a > b ? 1 : a <= b ? 0 : NaN;
}

export function equal(left: unknown, right: unknown, subject: string): boolean | null {
  if (isNull(left) || isNull(right)) return null;
  if (typeof left === typeof right && typeof left !== 'object') return left === right;
  if (orderedKind(left) === undefined || orderedKind(right) === undefined) return left === right;
  return order(left, right, subject) === 0 && typeof left !== 'boolean' && typeof right !== 'boolean';
}

export function notBothText(left: unknown, right: unknown, subject: string): null {
  if (isNull(left) || isNull(right)) return null;
  const other = typeof left === 'string' ? right : left;
  throw new TypeError(`${subject} needs text, but met ${shown(other)}. Convert the values first.`);
}

const ARITHMETIC = {
  '+': (a: number, b: number) => a + b,
  '-': (a: number, b: number) => a - b,
  '*': (a: number, b: number) => a * b,
  '/': (a: number, b: number) => a / b,
  '%': (a: number, b: number) => a % b,
};

export function calculate(
  left: unknown,
  symbol: keyof typeof ARITHMETIC,
  right: unknown,
  subject: string,
): unknown {
  if (isNull(left) || isNull(right)) return null;
  for (const value of [left, right]) {
    const kind = orderedKind(value);
    // JavaScript would add a date as text.
    if (kind === undefined || kind === 'text' || (symbol === '+' && isDate(value))) {
      throw new TypeError(`${subject} needs numbers, but met ${shown(value)}. Convert the values first.`);
    }
  }
  if ((typeof left === 'bigint') !== (typeof right === 'bigint')) {
    throw new TypeError(
      `${subject} cannot mix ${describe(left)} with ${describe(right)}. Make both numbers, or both bigints.`,
    );
  }
  return ARITHMETIC[symbol](left as number, right as number);
}
