import { isDate } from './host/realms.js';

const LONGEST_TEXT = 40;

/** A value as an error message or a plan shows it. It is short, and runs none of the value's own methods. */
export function describe(value: unknown): string {
  switch (typeof value) {
    case 'string':
      return JSON.stringify(value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value);
    case 'bigint':
      return `${value}n`;
    case 'function':
      return 'a function';
    case 'object': {
      if (value === null) return 'null';
      if (Array.isArray(value)) return 'an array';
      if (isDate(value)) return `the date ${Date.prototype.toJSON.call(value) ?? 'Invalid Date'}`;
      const tag = Object.prototype.toString.call(value).slice('[object '.length, -1);
      return tag === 'Object' ? 'an object' : `${/^[AEIO]/.test(tag) ? 'an' : 'a'} ${tag}`;
    }
    default:
      return String(value);
  }
}
