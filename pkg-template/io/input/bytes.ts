import type { Reader } from '../../async/reader.js';
import { causedBy, MillraceError } from '../../errors.js';

/** One run. Its values are non-empty `Uint8Array`s, each valid only until the next `next()` or `[STOP]`. */
export interface Bytes extends Reader {
  /** Of the input as it is stored: before gunzip and transcoding. */
  readonly bytes: number;
  readonly totalBytes: number | undefined;
  /** The latest value came as a string, so it is UTF-8 whatever `encoding` says. */
  readonly wasText?: boolean | undefined;
}

export interface ByteInput {
  /** How `explain()` shows it. */
  readonly label: string;
  /** The path or Blob whose very bytes it gives, so that they can also be read in parts. */
  readonly origin?: string | Blob;
  open(): Bytes;
}

export function inputFailed(message: string, cause?: unknown): MillraceError {
  return new MillraceError('INPUT_FAILED', message, causedBy(cause));
}
