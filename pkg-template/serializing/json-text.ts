// JSON.stringify with exact bigints, and an error where it would write null or {} for something else.
import { isDate } from '../host/realms.js';
import { Unwritable, validDate } from './unwritable.js';

const DEEPEST = 1000;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';

export const hasToJson = (value: unknown): value is { toJSON(key: string): unknown } =>
  typeof value === 'object' && typeof (value as { toJSON?: unknown } | null)?.toJSON === 'function';

/** Whether the platform's serialiser, which is several times faster than `spelled`, loses nothing of it. */
function isPlain(value: unknown, depth: number): boolean {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null || value === undefined)
    return true;
  if (typeof value !== 'object') return Number.isFinite(value);
  if (depth === DEEPEST) return false;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) if (!isPlain(value[index], depth + 1)) return false;
    return !hasToJson(value);
  }
  if (Object.getPrototypeOf(value) !== Object.prototype)
    return isDate(value) && !Number.isNaN(value.getTime());
  for (const key in value) if (!isPlain((value as Record<string, unknown>)[key], depth + 1)) return false;
  return true;
}

function member(value: unknown, key: string | number, depth: number): string | undefined {
  try {
    return spelled(value, `${key}`, depth + 1);
  } catch (error) {
    throw Unwritable.within(key, error);
  }
}

function spelled(given: unknown, key: string, depth: number): string | undefined {
  if (isDate(given)) validDate(given);
  const value = hasToJson(given) ? given.toJSON(key) : given;
  if (typeof value === 'bigint') return `${value}`;
  if (typeof value !== 'object' || value === null) {
    if (isPlain(value, depth)) return JSON.stringify(value);
    throw new Unwritable(value, 'JSON has no such value. Replace it with null or text.');
  }
  if (depth === DEEPEST) {
    throw new Unwritable(
      value,
      `It contains itself, or lies deeper than ${DEEPEST} levels. Leave that part out.`,
    );
  }
  const parts: string[] = [];
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++)
      parts.push(member(value[index], index, depth) ?? 'null');
    return `[${parts.join(',')}]`;
  }
  if (!isRecord(value)) throw new Unwritable(value, 'Convert it to text, an array or a plain object first.');
  if ((JSON as { isRawJSON?(value: unknown): boolean }).isRawJSON?.(value)) return JSON.stringify(value);
  for (const name of Object.keys(value)) {
    const text = member(value[name], name, depth);
    if (text !== undefined) parts.push(`${JSON.stringify(name)}:${text}`);
  }
  return `{${parts.join(',')}}`;
}

export function jsonText(value: unknown): string {
  const text = isPlain(value, 0) ? JSON.stringify(value) : spelled(value, '', 0);
  if (text === undefined) throw new Unwritable(undefined, 'Give null instead, or filter it out.');
  return text;
}
