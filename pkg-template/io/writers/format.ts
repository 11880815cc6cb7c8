// What a file format must supply to be written.
import type { Chain } from '../../engine/shape.js';
import { causedBy, MillraceError } from '../../errors.js';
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
  /** Adds a whole record. If it throws, the layout is as it was, and the caller takes back what it added. */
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

export function outputFailed(message: string, cause?: unknown): MillraceError {
  return new MillraceError('OUTPUT_FAILED', message, causedBy(cause));
}
