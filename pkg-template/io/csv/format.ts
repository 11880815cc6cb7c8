// Checks the options of the CSV readers, and turns them into those of src/readers/csv/options.rs.
import * as check from '../../arguments.js';
import { describe } from '../../describe.js';
import type { Kind } from '../../engine/plan.js';
import { ParseError } from '../../errors.js';
import { fieldName } from '../../expressions/steps.js';
import { READ_OPTIONS } from '../input/options.js';
import { type Format, TABULAR_STEPS } from '../parsing/source.js';
import type { ColumnType, CsvOptions } from './types.js';

export const CSV_OPTIONS: readonly (keyof CsvOptions)[] = [
  'header',
  'delimiter',
  'skipLines',
  'skipFooter',
  'comment',
  'types',
  'nulls',
  'decimal',
  'dateOrder',
  'onBadRecord',
  ...READ_OPTIONS,
];

/** The `types` that `inspectCsv` gave. A copy counts as the user's own choice. */
export const suggestedTypes: WeakSet<object> = /* @__PURE__ */ new WeakSet();

const KINDS: Kind[] = ['string', 'number', 'bigint', 'boolean', 'date'];
/** Each block scans the footer's worth of records again. */
const LONGEST_FOOTER = 1000;

function headerOf(method: string, header: CsvOptions['header']): unknown {
  if (header === undefined || typeof header === 'boolean') return header === false ? 'absent' : undefined;
  const needs = 'header to be true, false, or a list of different names, with null for a column to skip';
  if (!Array.isArray(header)) check.refuse(TypeError, method, needs, header);
  const names = header.filter((name) => name !== null).map((name) => fieldName(method, name));
  if (names.length === 0 || new Set(names).size < names.length)
    check.refuse(TypeError, method, needs, header);
  return { given: [...header] };
}

function textOf(
  method: string,
  needs: string,
  value: string | undefined,
  pattern: RegExp,
): string | undefined {
  if (value === undefined || (typeof value === 'string' && pattern.test(value))) return value;
  return check.refuse(TypeError, method, needs, value);
}

function countOf(
  method: string,
  option: string,
  value: number | undefined,
  most: number,
): number | undefined {
  if (value === undefined) return undefined;
  const fits = (count: number): boolean => Number.isInteger(count) && count >= 0 && count <= most;
  return check.number(method, `${option} to be a whole number from 0 to ${most}`, value, fits);
}

function settingsOf(method: string, options: CsvOptions): object {
  const { nulls = [], decimal, dateOrder } = options;
  if (!Array.isArray(nulls) || nulls.some((text) => typeof text !== 'string')) {
    check.refuse(TypeError, method, "nulls to be a list of text, such as ['NA']", nulls);
  }
  const oneCharacter = 'delimiter to be one ASCII character other than a quote or a line end';
  return {
    header: headerOf(method, options.header),
    delimiter: textOf(method, oneCharacter, options.delimiter, /^(?!["\r\n])\p{ASCII}$/u)?.charCodeAt(0),
    skipLines: countOf(method, 'skipLines', options.skipLines, 2 ** 31),
    skipFooter: countOf(method, 'skipFooter', options.skipFooter, LONGEST_FOOTER),
    comment: textOf(method, 'comment to be text without a line end', options.comment, /^[^\r\n]+$/),
    typesAreSuggested: suggestedTypes.has(options.types as object) || undefined,
    nulls: nulls.length === 0 ? undefined : [...nulls],
    decimal:
      decimal === undefined ? undefined : check.oneOf(method, 'decimal', decimal, ['.', ',']).charCodeAt(0),
    dateOrder:
      dateOrder === undefined
        ? undefined
        : check.oneOf(method, 'dateOrder', dateOrder, ['dmy', 'mdy', 'ymd']),
  };
}

function kindOf(method: string, name: string, type: ColumnType): Kind {
  // Called with a cell, `Date` gives the present time, and `Boolean` makes true of "false".
  if (type === Date || type === Boolean) {
    throw new TypeError(
      `${method}() would misread ${describe(name)} with the function ${type.name}. Give its type as '${type.name.toLowerCase()}'.`,
    );
  }
  if (typeof type === 'function') return 'other';
  return KINDS.includes(type) ? type : check.oneOf(method, `the type of ${describe(name)}`, type, KINDS);
}

type Conversion = [name: string, convert: (cell: string) => unknown];

function converting(conversions: Conversion[]): Format['finish'] {
  return (row: Record<string, unknown>, line) => {
    for (const [name, convert] of conversions) {
      const cell = row[name];
      if (typeof cell !== 'string') continue;
      try {
        row[name] = convert(cell);
        if (Number.isNaN(row[name])) throw new RangeError('it gave NaN');
      } catch (cause) {
        const reason = cause instanceof Error ? cause.message : describe(cause);
        throw new ParseError(`the function in types refused ${describe(cell)}: ${reason}`, line(), name, {
          cause,
        });
      }
    }
    return row;
  };
}

export function csvFormat(method: string, options: CsvOptions): Format {
  const { types = {} } = options;
  if (typeof types !== 'object' || types === null || Symbol.iterator in types) {
    check.refuse(TypeError, method, "types to be an object such as { amount: 'number' }", types);
  }
  const entries = Object.entries<ColumnType>(types);
  const conversions = entries.filter((entry): entry is Conversion => typeof entry[1] === 'function');
  const typed = entries.map(([name, type]): [string, Kind] => [
    fieldName(method, name),
    kindOf(method, name, type),
  ]);
  const kinds = { bare: false, typed };
  // A function must see every row that is reached, so none may be dropped before it.
  const hindrance =
    conversions.length > 0 ? 'with a function in types' : options.header === false && 'with header: false';
  return {
    name: 'csv',
    settings: settingsOf(method, options),
    offer: hindrance
      ? { place: `the CSV parser, ${hindrance},`, steps: [], last: [], kinds }
      : { place: 'the CSV parser', ...TABULAR_STEPS, kinds },
    finish: conversions.length === 0 ? undefined : converting(conversions),
  };
}
