// What primitives do with the values that their inline fast paths leave over.
import { describe } from '../describe.js';
import { Expr } from '../expressions/expr.js';
import { isDate } from './realms.js';

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  // Looking for a field on every kind of value that comes here is slow.
  if (typeof value !== 'object' && typeof value !== 'function') return false;
  return typeof (value as PromiseLike<unknown> | null)?.then === 'function';
}

export const isAsyncFunction = (value: unknown): boolean =>
  Object.prototype.toString.call(value) === '[object AsyncFunction]';

/** Whether a predicate's result holds. One that would always hold by mistake is refused. */
export function holds(result: unknown, method: string): boolean {
  if (isThenable(result)) {
    throw new TypeError(
      `The predicate of ${method}() returned a promise, which a synchronous stream cannot wait for. ` +
        'Call toAsync() first.',
    );
  }
  if (result instanceof Expr) {
    throw new TypeError(
      `The predicate of ${method}() returned an expression, which would always hold. Pass the expression itself to ` +
        'where(), or return a boolean.',
    );
  }
  return Boolean(result);
}

export function canonical(dates: Map<number, Date>, key: unknown, onlyLooks = false): unknown {
  if (!isDate(key)) return key;
  const first = dates.get(key.getTime());
  if (first === undefined && !onlyLooks) dates.set(key.getTime(), key);
  return first ?? key;
}

export function addOther(bigints: bigint | undefined, value: unknown, subject: string): bigint {
  if (typeof value === 'bigint') return (bigints ?? 0n) + value;
  const found = typeof value === 'string' ? `the text ${describe(value)}` : describe(value);
  throw new TypeError(`${subject} needs numbers, but met ${found}. Convert the values first.`);
}

export function total(numbers: number, bigints: bigint | undefined, subject: string): number | bigint {
  if (bigints === undefined) return numbers;
  if (numbers === 0) return bigints;
  throw new TypeError(`${subject} met both numbers and bigints. Convert the values to one kind first.`);
}

export function mean(sum: number | bigint, count: number): number | undefined {
  return count === 0 ? undefined : Number(sum) / count;
}

/** Values are ordered only among their own kind. */
export function orderedKind(value: unknown): string | undefined {
  const type = typeof value;
  if (type === 'number' || type === 'bigint') return 'number';
  if (type === 'string') return 'text';
  if (type === 'boolean') return 'boolean';
  return isDate(value) ? 'date' : undefined;
}

export function extreme(best: unknown, value: unknown, direction: number, subject: string): unknown {
  const kind = orderedKind(value);
  if (kind === undefined) {
    throw new TypeError(
      `${subject} cannot order ${describe(value)}. Give it a key that is a number, text or a date.`,
    );
  }
  if (best === undefined) return value;
  if (kind !== orderedKind(best)) {
    throw new TypeError(
      `${subject} cannot compare ${describe(best)} with ${describe(value)}: ${orderedKind(best)} and ${kind} have ` +
        'no common order. Convert the values to one kind first.',
    );
  }
  const [held, challenger] = [best as number, value as number];
  if (direction < 0 ? challenger < held : challenger > held) return value;
  // As with Math.min, one NaN or invalid date decides the result.
  return kind !== 'text' && Number.isNaN(Number(value)) ? value : best;
}
