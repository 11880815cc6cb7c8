import * as check from '../../arguments.js';
import type { AsyncStream } from '../../async-stream.js';
import { parsed } from '../parsing/source.js';
import type { Input } from '../types.js';
import { CSV_OPTIONS, csvFormat, suggestedTypes } from './format.js';
import type { ColumnType, CsvOptions, CsvRow } from './types.js';

/**
 * The options of `inspectCsv`: those of `readCsv`, without `types`.
 *
 * @example
 * const options: InspectCsvOptions = { nulls: ['NA'] };
 * (await inspectCsv(new Blob(['n\n1\nNA\n']), options)).types; // { n: 'number' }
 */
export type InspectCsvOptions = Omit<CsvOptions, 'types'>;

/**
 * What `inspectCsv` found.
 *
 * @example
 * const found: CsvInspection = await inspectCsv(new Blob(['a|b\n1|2\n']));
 * found.delimiter; // '|'
 */
export interface CsvInspection<Row = CsvRow<Record<never, never>>> {
  /** The one that was given or found. */
  delimiter: string;
  /** The names that `readCsv` gives. With `header: false`, the positions from `'0'`. */
  columns: string[];
  /** The first 20, as `readCsv` gives them without `types`. */
  rows: Row[];
  /** For each column, a type that reads all the cells looked at and damages none. */
  types: Record<string, Extract<ColumnType, string>>;
}

const OPTIONS = /* @__PURE__ */ CSV_OPTIONS.filter((name) => name !== 'types');
const ROWS_SHOWN = 20;

/**
 * Looks at up to 1,000 rows of a CSV, and tells its delimiter, columns, first rows and likely `types`. A column of codes
 * such as `007`, or of ids too long for a number, stays text.
 *
 * @example
 * const { types } = await inspectCsv(new Blob(['id;price\n007;1,50\n']));
 * types; // { id: 'string', price: 'number' }
 */
export async function inspectCsv<const O extends InspectCsvOptions = Record<never, never>>(
  input: Input,
  options?: O,
): Promise<CsvInspection<CsvRow<O>>> {
  const method = 'inspectCsv';
  const given: InspectCsvOptions = check.options(method, options as CsvOptions | undefined, OPTIONS);
  const format = { ...csvFormat(method, given), name: 'inspection' };
  const items = await parsed<AsyncStream<unknown>>(method, input, given, format).toArray();
  // src/readers/csv/inspect.rs
  const [delimiter, ...pairs] = items.pop() as [string, ...string[]];
  const columns = pairs.filter((_, index) => index % 2 === 0);
  const types = Object.fromEntries(columns.map((name, index) => [name, pairs[2 * index + 1]]));
  suggestedTypes.add(types);
  return { delimiter, columns, rows: items.slice(0, ROWS_SHOWN), types } as CsvInspection<CsvRow<O>>;
}
