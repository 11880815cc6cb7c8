// Argument checks. Each gives back the value to use, or throws an error that names the method and the value.
import { describe } from './describe.js';

export function refuse(kind: ErrorConstructor, method: string, needs: string, value: unknown): never {
  throw new kind(`${method}() needs ${needs}, but got ${describe(value)}.`);
}

export function callback<F>(method: string, value: F): F {
  return typeof value === 'function' ? value : refuse(TypeError, method, 'a function', value);
}

/** The count of `take` or `drop`, coerced as the Iterator helpers do. */
export function count(method: string, value: number): number {
  if (typeof value === 'bigint' || typeof value === 'symbol') refuse(TypeError, method, 'a number', value);
  const whole = Math.trunc(value);
  if (whole >= 0 && (whole <= Number.MAX_SAFE_INTEGER || whole === Infinity)) return whole;
  return refuse(RangeError, method, 'a count from 0 to 2^53 - 1, or Infinity', value);
}

export function number(
  method: string,
  what: string,
  value: number,
  fits: (value: number) => boolean,
): number {
  if (typeof value !== 'number') refuse(TypeError, method, what, value);
  return fits(value) ? value : refuse(RangeError, method, what, value);
}

export const isPositiveInteger = (value: number): boolean => Number.isSafeInteger(value) && value > 0;

export function size(method: string, value: number): number {
  return number(method, 'a size that is a positive integer', value, isPositiveInteger);
}

/** A seed that no run can change for the next. */
export function seed<S>(method: string, value: S): S {
  if (typeof value !== 'object' || value === null) return value;
  return refuse(
    TypeError,
    method,
    'a seed that is a primitive, or a function such as () => [] that makes one',
    value,
  );
}

/** Other libraries take a predicate here. Ignoring one would give a wrong answer. */
export function none(method: string, value: unknown): undefined {
  return value === undefined
    ? value
    : refuse(TypeError, method, 'no argument (call filter() before it)', value);
}

/** Node's streams take these options on every method. Ignoring one would leave a run serial, or deaf to an abort. */
export function noOptions(method: string, given: unknown): void {
  if (typeof given !== 'object' || given === null) return;
  if ('signal' in given)
    throw new TypeError(`${method}() takes no signal. Call withSignal() of an AsyncStream before it.`);
  if ('concurrency' in given) {
    throw new TypeError(
      `${method}() takes no concurrency here. Only map(), flatMap() and forEach() of an AsyncStream do.`,
    );
  }
}

/** A misspelt option would otherwise be ignored without a word. */
export function options<O extends object>(
  method: string,
  given: O | undefined,
  names: readonly (keyof O & string)[],
): Partial<O> {
  if (given === undefined) return {};
  const expected = (): string => `options among ${names.join(', ')}`;
  if (typeof given !== 'object' || given === null)
    refuse(TypeError, method, `an object of ${expected()}`, given);
  for (const name of Object.keys(given)) {
    if (!(names as readonly string[]).includes(name)) refuse(TypeError, method, expected(), name);
  }
  return given;
}

export function oneOf<const V>(method: string, option: string, value: V, allowed: V[]): V {
  if (allowed.includes(value)) return value;
  const kind = typeof value === typeof allowed[0] ? RangeError : TypeError;
  return refuse(kind, method, `${option} to be one of ${allowed.map(describe).join(', ')}`, value);
}

export function boolean(method: string, option: string, value: boolean): boolean {
  return oneOf(method, option, value, [true, false]);
}

export function limit(method: string, option: string, value: number): number {
  const fits = (limit: number): boolean => isPositiveInteger(limit) || limit === Infinity;
  return number(method, `${option} to be a positive integer or Infinity`, value, fits);
}

export function signal(method: string, value: AbortSignal): AbortSignal {
  return typeof value?.throwIfAborted === 'function'
    ? value
    : refuse(TypeError, method, 'an AbortSignal', value);
}

export function optionalCallback<F>(method: string, value: F): F {
  return value === undefined ? value : callback(method, value);
}
