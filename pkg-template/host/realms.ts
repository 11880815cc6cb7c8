// A value from another realm, as Node's own are inside a test runner's sandbox, is no instance of our classes.

const hasTag = (value: unknown, tag: string): boolean => Object.prototype.toString.call(value) === tag;

export function isDate(value: unknown): value is Date {
  if (value instanceof Object) return value instanceof Date;
  return typeof value === 'object' && hasTag(value, '[object Date]');
}

export const isBytes = (value: unknown): value is Uint8Array =>
  ArrayBuffer.isView(value) && hasTag(value, '[object Uint8Array]');

export const isError = (value: unknown): value is Error =>
  value instanceof Error || hasTag(value, '[object Error]');
