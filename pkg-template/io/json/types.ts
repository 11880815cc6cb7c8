import type { BadRecordOptions, ReadOptions } from '../types.js';

interface IntegerOptions {
  /** What an integer beyond `Number.MAX_SAFE_INTEGER` becomes: a `'bigint'` by default. `'number'` rounds it. */
  bigIntegers?: 'bigint' | 'string' | 'number' | undefined;
}

/**
 * The options of `readNdjson` and `parseNdjson`.
 *
 * @example
 * const options: NdjsonOptions = { bigIntegers: 'string' };
 * parseNdjson('{"id":9007199254740993}', options).toArray(); // [{ id: '9007199254740993' }]
 */
export interface NdjsonOptions extends ReadOptions, BadRecordOptions, IntegerOptions {}

/**
 * The options of `readJson` and `parseJson`.
 *
 * @example
 * const options: JsonOptions = { path: ['data', '*', 'id'] };
 * parseJson('{"data":[{"id":1},{"id":2}]}', options).toArray(); // [1, 2]
 */
export interface JsonOptions extends ReadOptions, IntegerOptions {
  /**
   * The keys and array indexes that lead to the records. `'*'` is every element of an array or value of an object, and
   * `[]` the whole document. Without it, the document must be an array.
   */
  path?: readonly (string | number)[] | undefined;
}

/** Nothing is known of a record unless its type is given, as with `JSON.parse`. */
// biome-ignore lint/suspicious/noExplicitAny: with `unknown`, no field could be named in `where` or read in a callback.
export type JsonRecord = any;
