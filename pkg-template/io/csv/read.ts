import * as check from '../../arguments.js';
import type { AsyncStream } from '../../async-stream.js';
import type { Chain } from '../../engine/shape.js';
import type { Stream } from '../../stream.js';
import { parsed } from '../parsing/source.js';
import type { Data, Input } from '../types.js';
import { CSV_OPTIONS, csvFormat } from './format.js';
import type { CsvOptions, CsvRow } from './types.js';

/** An inferred type escapes the compiler's own check for misspelt properties. */
type NoOtherOptions<O> = { [K in keyof O as Exclude<K, keyof CsvOptions>]: never };

function csv<S extends Chain>(method: string, data: unknown, given: CsvOptions | undefined): S {
  const options = check.options(method, given, CSV_OPTIONS);
  return parsed(method, data, options, csvFormat(method, options));
}

/**
 * The rows of a CSV, as objects. Cells are text unless `types` says otherwise. Leading declarative steps run inside the
 * parser, so rows that they drop and columns that they leave out cost almost nothing.
 *
 * @example
 * const orders = new Blob(['city,amount\nKiel,5\nUlm,7\nKiel,2\n']);
 * await readCsv(orders, { types: { amount: 'number' } }).where('city', 'Kiel').sum('amount'); // 7
 */
export function readCsv<const O extends CsvOptions = CsvOptions>(
  input: Input,
  options?: O & NoOtherOptions<O>,
): AsyncStream<CsvRow<O>> {
  return csv('readCsv', input, options);
}

/**
 * As `readCsv`, for text or bytes in memory.
 *
 * @example
 * parseCsv('id,name\n007,Bond').toArray(); // [{ id: '007', name: 'Bond' }]
 */
export function parseCsv<const O extends CsvOptions = CsvOptions>(
  data: Data,
  options?: O & NoOtherOptions<O>,
): Stream<CsvRow<O>> {
  return csv('parseCsv', data, options);
}
