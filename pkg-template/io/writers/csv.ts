import * as check from '../../arguments.js';
import type { Target } from '../../targets/target.js';
import { inspectCsv } from '../csv/inspect.js';
import { CsvRows } from './csv-rows.js';
import { type Format, type Layout, outputFailed } from './format.js';
import { textTarget } from './text-target.js';
import type { Destination, WriteCsvOptions } from './types.js';

/** The others could be part of a number, a quoted cell or a guarded one. */
const DELIMITER = /^[^\r\n"'.+\-\da-z\ud800-\udfff]$/i;

function checkedColumns(columns: readonly string[]): string[] {
  const isName = (name: unknown): boolean => typeof name === 'string' && !/\p{Surrogate}/u.test(name);
  const names = Array.isArray(columns) ? [...columns] : [];
  if (names.length > 0 && names.every(isName) && new Set(names).size === names.length) return names;
  return check.refuse(TypeError, 'writeCsv', 'columns to be a list of one or more different names', columns);
}

function checkedDelimiter(delimiter: string): string {
  if (typeof delimiter === 'string' && DELIMITER.test(delimiter)) return delimiter;
  const kind = typeof delimiter === 'string' ? RangeError : TypeError;
  return check.refuse(kind, 'writeCsv', "delimiter to be one character such as ';', '\\t' or '|'", delimiter);
}

function defaultDelimiter(destination: Destination): string {
  const name = typeof destination === 'string' ? destination : (destination as URL | undefined)?.href;
  return /\.tsv(\.gz)?$/i.test(name ?? '') ? '\t' : ',';
}

/** `1,234` is left out, as its comma may separate thousands. */
const DECIMAL_COMMA = /^\s*[+-]?[\d.]+,(\d\d?|\d{4,})\s*$/;

async function layoutOf(path: string, given: string | undefined): Promise<Partial<Layout>> {
  // A bad row that is already there says nothing against adding good ones.
  const options = { onBadRecord: () => {}, ...(given === undefined ? {} : { delimiter: given }) };
  const { delimiter, columns, rows } = await inspectCsv(path, options).catch((error) => {
    throw outputFailed(`writeCsv() cannot append to ${JSON.stringify(path)}. ${error.message}`, error);
  });
  const hasDecimalCommas =
    delimiter !== ',' && rows.some((row) => Object.values(row).some((cell) => DECIMAL_COMMA.test(`${cell}`)));
  return { delimiter, columns, hasDecimalCommas };
}

/**
 * A target that writes objects or arrays as CSV. The header is `columns`, else the fields of the source, `select` or
 * `groupBy`, else the first row's keys. Null is written empty, dates in ISO 8601 and nested values as JSON.
 *
 * @example
 * await Stream.of({ city: 'Bonn', total: 12.5 }).to(writeCsv('totals.csv')); // 1
 */
export function writeCsv(destination: Destination, options?: WriteCsvOptions): Target<object> {
  const given = check.options('writeCsv', options, [
    'columns',
    'delimiter',
    'guardFormulas',
    'append',
    'end',
  ]);
  const { columns, delimiter = defaultDelimiter(destination), guardFormulas = true } = given;
  const settings = {
    columns: columns === undefined ? undefined : checkedColumns(columns),
    delimiter: checkedDelimiter(delimiter),
    guardFormulas: check.boolean('writeCsv', 'guardFormulas', guardFormulas),
  };
  const format: Format = {
    method: 'writeCsv',
    encoder: (batch, layout, feed) => new CsvRows(settings, batch, layout, feed),
    examine: (path) => layoutOf(path, given.delimiter),
  };
  return textTarget(format, destination, given);
}
