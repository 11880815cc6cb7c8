import * as check from '../../arguments.js';
import type { AsyncStream } from '../../async-stream.js';
import type { Chain } from '../../engine/shape.js';
import type { Stream } from '../../stream.js';
import { READ_OPTIONS } from '../input/options.js';
import { parsed } from '../parsing/source.js';
import type { Data, Input } from '../types.js';
import { jsonFormat } from './format.js';
import type { JsonOptions, JsonRecord, NdjsonOptions } from './types.js';

function ndjson<S extends Chain>(method: string, data: unknown, given: NdjsonOptions | undefined): S {
  const options = check.options(method, given, ['bigIntegers', 'onBadRecord', ...READ_OPTIONS]);
  return parsed(method, data, options, jsonFormat(method, 'ndjson', options));
}

function json<S extends Chain>(method: string, data: unknown, given: JsonOptions | undefined): S {
  const options = check.options(method, given, ['path', 'bigIntegers', ...READ_OPTIONS]);
  return parsed(method, data, options, jsonFormat(method, 'json', options));
}

/**
 * The JSON values of an input that has one on each line. Records that a leading `where` drops, and fields that no step
 * reads, are validated but never built.
 *
 * @example
 * const events = new Blob(['{"city":"Kiel","amount":5}\n{"city":"Ulm","amount":7}\n']);
 * await readNdjson(events).where('city', 'Ulm').select('amount').toArray(); // [{ amount: 7 }]
 */
export function readNdjson<T = JsonRecord>(input: Input, options?: NdjsonOptions): AsyncStream<T> {
  return ndjson('readNdjson', input, options);
}

/**
 * As `readNdjson`, for text or bytes in memory.
 *
 * @example
 * parseNdjson('{"id":1}\n\n{"id":2}').toArray(); // [{ id: 1 }, { id: 2 }]
 */
export function parseNdjson<T = JsonRecord>(data: Data, options?: NdjsonOptions): Stream<T> {
  return ndjson('parseNdjson', data, options);
}

/**
 * The elements of a JSON array, or the values at `path`, as they arrive. The document may be larger than memory.
 *
 * @example
 * const page = new Blob(['{"total":2,"data":[{"id":1},{"id":2}]}']);
 * await readJson(page, { path: ['data', '*'] }).toArray(); // [{ id: 1 }, { id: 2 }]
 */
export function readJson<T = JsonRecord>(input: Input, options?: JsonOptions): AsyncStream<T> {
  return json('readJson', input, options);
}

/**
 * As `readJson`, for text or bytes in memory.
 *
 * @example
 * parseJson('[1, 9007199254740993]').toArray(); // [1, 9007199254740993n]
 */
export function parseJson<T = JsonRecord>(data: Data, options?: JsonOptions): Stream<T> {
  return json('parseJson', data, options);
}
