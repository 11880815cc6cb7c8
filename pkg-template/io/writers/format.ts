// What a file format must supply to be written.
import { describe } from '../../describe.js';
import type { Chain } from '../../engine/shape.js';
import { MillraceError } from '../../errors.js';
import type { Batch } from './batch.js';

/** What the text so far has settled. Runs that write to one output share it. */
export interface Layout {
  isEmpty: boolean;
  lineEnd: string;
  hasDecimalCommas?: boolean;
  delimiter?: string | undefined;
  columns?: readonly string[] | undefined;
}

/** Puts one run's items into a batch. */
export interface Encoder {
  /** Adds a whole record. If it throws, the batch and the layout are as they were. */
  record(item: unknown): void;
  /** Adds what follows the last record of a good run. */
  finish?(): void;
}

export interface Format {
  readonly method: string;
  encoder(batch: Batch, layout: Layout, feed: Chain | undefined): Encoder;
  /** What else there is to learn from a file before adding to it. */
  examine?(path: string): Promise<Partial<Layout>>;
}

export const emptyLayout = (): Layout => ({ isEmpty: true, lineEnd: '\n' });

/** A value that the format cannot hold. It gathers its place on the way out of the record. */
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

export function outputFailed(message: string, cause?: unknown): MillraceError {
  return new MillraceError('OUTPUT_FAILED', message, cause === undefined ? undefined : { cause });
}
