import type { BadRecordOptions, ReadOptions } from '../types.js';

/**
 * What a column's cells become. A function is given the text of each cell that is not empty.
 *
 * @example
 * const tags: ColumnType = (cell) => cell.split('|');
 * parseCsv('tags\na|b', { types: { tags } }).first(); // { tags: ['a', 'b'] }
 */
export type ColumnType = 'string' | 'number' | 'bigint' | 'boolean' | 'date' | ((cell: string) => unknown);

/**
 * The options of `readCsv` and `parseCsv`.
 *
 * @example
 * parseCsv('1,5;-', { header: ['a', 'b'], types: { a: 'number' }, nulls: ['-'], delimiter: ';' }).first(); // { a: 1.5, b: null }
 */
export interface CsvOptions extends ReadOptions, BadRecordOptions {
  /** `false` gives arrays. A list names the columns of a file that has no header, and `null` in it skips a column. */
  header?: boolean | readonly (string | null)[] | undefined;
  /** One ASCII character. By default it is found among `,` `;` tab and `|`. */
  delimiter?: string | undefined;
  /** How many physical lines come before the table. No title is then looked for. */
  skipLines?: number | undefined;
  /** How many records at the end are not data, up to 1,000. */
  skipFooter?: number | undefined;
  /** A line that begins with this text is skipped. */
  comment?: string | undefined;
  /** By column name, whatever its letter case or padding in the header. With `header: false`, by position from 0. */
  types?: { readonly [column: string]: ColumnType } | undefined;
  /** Cells that stand for null, in any column. */
  nulls?: readonly string[] | undefined;
  /** Needed only where the numbers leave it open. */
  decimal?: '.' | ',' | undefined;
  /** Needed only where the dates leave it open. */
  dateOrder?: 'dmy' | 'mdy' | 'ymd' | undefined;
}

interface Named {
  string: string;
  number: number;
  bigint: bigint;
  boolean: boolean;
  date: Date;
}

type Cell<T> = (T extends keyof Named ? Named[T] : T extends (cell: string) => infer R ? R : never) | null;
type TypesOf<O> = O extends { types: infer T extends object } ? T : Record<never, never>;
type Typed<O> = { -readonly [K in keyof TypesOf<O>]: Cell<TypesOf<O>[K]> };
type Text<O> = O extends { nulls: readonly string[] } ? string | null : string;

/**
 * The rows that a CSV gives under these options.
 *
 * @example
 * const row: CsvRow<{ types: { n: 'number' } }> | undefined = parseCsv('n\n1', { types: { n: 'number' } }).first();
 */
export type CsvRow<O> = O extends { header: false }
  ? Typed<O> & Text<O>[]
  : O extends { header: readonly (infer Name)[] }
    ? Typed<O> & { [K in Exclude<Name & string, keyof TypesOf<O>>]: Text<O> }
    : Typed<O> & { [column: string]: Text<O> };
