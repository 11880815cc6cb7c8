// What the calling thread and a worker say to each other.

import type { Configuration } from '../engine/configure.js';
import { type ErrorCode, MillraceError, ParseError } from '../errors.js';
import { isError } from '../host/realms.js';
import type { Format } from '../io/parsing/source.js';
import type { Recipe } from './recipes.js';

/** A file, and where its parts are meant to begin. */
export interface FileLayout {
  readonly origin: string | Blob;
  /** Tells the file from another that has taken its path. */
  readonly identity: string;
  readonly size: number;
  /** The first part is shorter, because the others wait for what it finds. */
  readonly firstSize: number;
  readonly partSize: number;
  readonly count: number;
}

export interface FileSource {
  readonly layout: FileLayout;
  readonly method: string;
  readonly format: Pick<Format, 'name' | 'settings' | 'offer'>;
  readonly maxRecordBytes: number;
  readonly skipsBadRecords: boolean;
}

export type Part =
  | { readonly file: FileSource; readonly index: number; readonly carried: unknown }
  | {
      readonly range: readonly [first: number, count: number, start: number, step: number];
      readonly asynchronous: boolean;
    }
  | { readonly array: ArrayBufferView; readonly asynchronous: boolean };

export interface Job {
  readonly recipe: Recipe;
  readonly udf: string | undefined;
  readonly configuration: Configuration;
}

export type Request = { job: Job } | { part: Part } | 'more' | 'cancel';

/** Of a part of a file. */
export interface Outcome {
  /** The index of the first part that it has not read into. */
  readonly next: number;
  readonly end: number;
  readonly lines: number;
  readonly records: number;
  readonly carried: unknown;
}

/** A part's replies end with a `failure` or an `outcome`. */
export type Reply =
  { items: unknown[] } | { badRecord: Packed } | { failure: Packed } | { outcome: Outcome | undefined };

/** How many of a part's replies may wait in the calling thread. */
export const WINDOW = 32;

export interface Packed {
  readonly thrown: unknown;
  /** What copying an error would lose. */
  readonly properties?: Record<string, unknown>;
}

const BUILT_IN = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

function isCopyable(value: unknown): boolean {
  try {
    structuredClone(value);
    return true;
  } catch {
    return false;
  }
}

export function packed(error: unknown): Packed {
  if (!isError(error)) return { thrown: isCopyable(error) ? error : String(error) };
  const { name, message, stack } = error;
  const properties = Object.entries({ ...error, name, message, stack }).filter(([, value]) =>
    isCopyable(value),
  );
  return {
    thrown: isCopyable(error) ? error : new Error(message),
    properties: Object.fromEntries(properties),
  };
}

/** `linesBefore` is that of the part in which it was thrown. */
export function unpacked({ thrown, properties }: Packed, linesBefore: number): unknown {
  if (properties === undefined) return thrown;
  const { name, code, message, line, column } = properties as unknown as ParseError;
  const { cause } = thrown as Error;
  const options = cause === undefined ? undefined : { cause };
  if (name === 'ParseError') {
    const place = new ParseError('', line, column).message;
    return new ParseError(message.slice(place.length), line + linesBefore, column, options);
  }
  if (name === 'MillraceError') return new MillraceError(code as ErrorCode, message, options);
  const isOurs = thrown instanceof Error && !(thrown instanceof DOMException);
  // In a test runner's sandbox, a message arrives with the classes of the realm outside.
  const Class = BUILT_IN.find((each) => each.name === (thrown as Error).name) ?? Error;
  const error = isOurs ? thrown : new Class(message, options);
  for (const [key, value] of Object.entries(properties)) {
    if (error[key as 'name'] !== value)
      Object.defineProperty(error, key, {
        value,
        writable: true,
        configurable: true,
        enumerable: key !== 'stack',
      });
  }
  return error;
}
