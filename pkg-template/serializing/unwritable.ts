// Values that a file or a table cannot hold.
import { describe } from '../describe.js';

/** It gathers its place on the way out of the record. */
export class Unwritable extends Error {
  readonly path: (string | number)[] = [];

  constructor(value: unknown, remedy: string) {
    super(`${describe(value)}. ${remedy}`);
  }

  static within(key: string | number, error: unknown): unknown {
    if (error instanceof Unwritable) error.path.unshift(key);
    return error;
  }

  toTypeError(method: string, item: number): TypeError {
    const field = this.path.length === 0 ? '' : `, field ${describe(this.path.join('.'))},`;
    return new TypeError(`${method}() cannot write item ${item}${field} which is ${this.message}`);
  }
}

/** UTF-8 has no form for it. */
export function halfPair(text: string): Unwritable {
  return new Unwritable(
    text,
    'It has half of a surrogate pair, as when text is cut inside an emoji. Repair it with toWellFormed().',
  );
}

export function validDate(date: Date): Date {
  if (Number.isNaN(date.getTime())) throw new Unwritable(date, 'Replace it with null or a valid date.');
  return date;
}
