// What the calling thread and a worker say to each other.

import type { Configuration } from '../engine/configure.js';
import type { Format } from '../io/parsing/source.js';
import type { Packed } from './packed-errors.js';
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
  /** Always a name of UTF-8, which an error repeats. */
  readonly encoding: string | undefined;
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

export type Request = { job: Job; modules: WebAssembly.Module[] } | { part: Part } | 'more' | 'cancel';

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
