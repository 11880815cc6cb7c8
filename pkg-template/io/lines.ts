import * as check from '../arguments.js';
import type { AsyncStream } from '../async-stream.js';
import type { Stream } from '../stream.js';
import { READ_OPTIONS } from './input/options.js';
import { type Format, parsed, TABULAR_STEPS } from './parsing/source.js';
import type { Data, Input, ReadOptions } from './types.js';

const format = (): Format => ({
  name: 'lines',
  offer: { place: 'the line reader', ...TABULAR_STEPS, kinds: { bare: true, typed: [] } },
});

/**
 * The lines of an input, without their ends. LF, CRLF and CR all end a line, and empty lines are kept.
 *
 * @example
 * const log = new Blob(['INFO up\nERROR down\n']);
 * await readLines(log).where(col().contains('ERROR')).toArray(); // ['ERROR down']
 */
export function readLines(input: Input, options?: ReadOptions): AsyncStream<string> {
  return parsed('readLines', input, check.options('readLines', options, READ_OPTIONS), format());
}

/**
 * As `readLines`, for text or bytes in memory.
 *
 * @example
 * parseLines('a\r\nb').toArray(); // ['a', 'b']
 */
export function parseLines(data: Data, options?: ReadOptions): Stream<string> {
  return parsed('parseLines', data, check.options('parseLines', options, READ_OPTIONS), format());
}
