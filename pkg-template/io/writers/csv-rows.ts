// Rows as the lines of a CSV file, under the header that the first of them settles.
import { describe } from '../../describe.js';
import { fieldsOf } from '../../engine/fields.js';
import type { Chain } from '../../engine/shape.js';
import { MillraceError } from '../../errors.js';
import { Cells, guarded } from './csv-cells.js';
import { type Encoder, type Layout, Unwritable } from './format.js';
import { isRecord } from './json-text.js';

export interface CsvSettings {
  readonly columns: readonly string[] | undefined;
  readonly delimiter: string;
  readonly guardFormulas: boolean;
}

type Row = Record<string, unknown>;

/** What a reader that has to find the delimiter might take for it. */
const USUAL_DELIMITERS = ',;\t|';
const MOST_NAMES_SHOWN = 20;

function notInHeader(name: string, columns: readonly string[], remedy: string): MillraceError {
  const shown = columns.slice(0, MOST_NAMES_SHOWN).map(describe).join(', ');
  const header = columns.length > MOST_NAMES_SHOWN ? `${shown}, …` : shown;
  return new MillraceError(
    'UNKNOWN_FIELD',
    `writeCsv() has no place for the field ${describe(name)} under the header ${header}. ${remedy}`,
  );
}

const OTHER_FILE = 'The file has that header already. Leave the field out, or write another file.';

/** Readers skip a blank row, which one with a quoted cell is not. */
function visible(line: string, width: number): string {
  if (width <= 1) return line.trim() === '' ? `"${line}"` : line;
  return line.length < width ? `""${line}` : line;
}

/** A run's way of writing rows under one header, or under none. */
class Table {
  private readonly settings: CsvSettings;
  private readonly delimiter: string;
  private readonly columns: readonly string[] | undefined;
  private readonly isInherited: boolean;
  private readonly places = new Map<string, number>();
  /** The field in each column. It is undefined where the option `columns` leaves out one that the file has. */
  private readonly fields: (string | undefined)[];
  private readonly cells: Cells;
  /** For the lines from which a reader might infer another delimiter. */
  private readonly waryCells: Cells;

  constructor(
    settings: CsvSettings,
    delimiter: string,
    columns: readonly string[] | undefined,
    isInherited: boolean,
  ) {
    this.settings = settings;
    this.delimiter = delimiter;
    this.columns = columns;
    this.isInherited = isInherited;
    this.waryCells = new Cells(delimiter + USUAL_DELIMITERS, settings.guardFormulas);
    this.cells = columns?.length === 1 ? this.waryCells : new Cells(delimiter, settings.guardFormulas);
    this.fields = (columns ?? []).map((name) => (settings.columns === undefined ? name : undefined));
    for (const [place, name] of (columns ?? []).entries()) this.places.set(name, place);
    for (const name of settings.columns ?? []) this.place(name);
  }

  /** A name in the header of an existing file may have got the guard's mark. */
  private place(name: string): void {
    const place = this.places.get(name) ?? this.places.get(guarded(name));
    if (place === undefined) {
      const remedy = this.isInherited ? OTHER_FILE : 'List the fields to write in the option columns.';
      throw notInHeader(name, this.columns ?? [], remedy);
    }
    this.fields[place] = name;
  }

  header(): string {
    return this.joined(this.columns ?? [], this.waryCells);
  }

  line(row: unknown, isFirst: boolean): string {
    if (Array.isArray(row)) return this.arrayLine(row, isFirst);
    if (typeof row !== 'object' || row === null || this.columns === undefined) return this.anyLine(row);
    return this.matchingLine(row as Row) ?? this.anyLine(row);
  }

  /** The usual case, in which `for…in` reads the values without looking their names up. */
  private matchingLine(row: Row): string | undefined {
    const { fields, cells, delimiter } = this;
    let line = '';
    let place = 0;
    try {
      for (const name in row) {
        if (name !== fields[place]) return undefined;
        line = place++ === 0 ? cells.of(row[name]) : line + delimiter + cells.of(row[name]);
      }
    } catch (error) {
      throw Unwritable.within(fields[place - 1] as string, error);
    }
    return place === fields.length ? visible(line, place) : undefined;
  }

  private anyLine(row: unknown): string {
    if (!isRecord(row))
      throw new Unwritable(row, 'A row is an object or an array. For text, use writeLines().');
    if (this.columns === undefined) {
      throw new Unwritable(
        row,
        'The rows before it were arrays, so there is no header. Give the option columns.',
      );
    }
    if (this.settings.columns === undefined) {
      for (const name of Object.keys(row)) if (row[name] !== undefined) this.place(name);
    }
    const valueIn = (name: string | undefined): unknown =>
      name === undefined || (name in Object.prototype && !Object.hasOwn(row, name)) ? undefined : row[name];
    return this.joined(this.fields.map(valueIn), this.cells);
  }

  private arrayLine(row: unknown[], isFirst: boolean): string {
    const { columns: names = this.columns } = this.settings;
    if (names === undefined)
      return this.joined(row, isFirst || row.length === 1 ? this.waryCells : this.cells);
    if (row.length !== names.length) {
      throw new Unwritable(row, `It has ${row.length} cells for ${names.length} columns. Give one for each.`);
    }
    if (names === this.columns) return this.joined(row, this.cells);
    return this.anyLine(Object.fromEntries(names.map((name, index) => [name, row[index]])));
  }

  private joined(values: readonly unknown[], cells: Cells): string {
    let line = '';
    let place = 0;
    try {
      for (; place < values.length; place++) {
        line = place === 0 ? cells.of(values[0]) : line + this.delimiter + cells.of(values[place]);
      }
    } catch (error) {
      throw Unwritable.within(this.fields[place] ?? place, error);
    }
    return visible(line, place);
  }
}

export class CsvRows implements Encoder {
  private readonly settings: CsvSettings;
  private readonly layout: Layout;
  private readonly feed: Chain | undefined;
  private table: Table | undefined = undefined;

  constructor(settings: CsvSettings, layout: Layout, feed: Chain | undefined) {
    this.settings = settings;
    this.layout = layout;
    this.feed = feed;
  }

  record(row: unknown): string {
    const { layout, settings } = this;
    if (layout.isEmpty) return this.beginning(settings.columns ?? this.columnsOf(row), [row]);
    this.table ??= new Table(settings, layout.delimiter ?? settings.delimiter, layout.columns, true);
    return this.table.line(row, false) + layout.lineEnd;
  }

  ending(): string {
    const columns = this.settings.columns ?? (this.feed && fieldsOf(this.feed));
    return this.layout.isEmpty && columns?.length ? this.beginning(columns, []) : '';
  }

  /** The row has the last word, because a callback on the way may have added or deleted fields. */
  private columnsOf(row: unknown): readonly string[] | undefined {
    if (!isRecord(row)) return undefined;
    const declared = (this.feed && fieldsOf(this.feed)) ?? [];
    const columns = [
      ...new Set([...declared.filter((name) => Object.hasOwn(row, name)), ...Object.keys(row)]),
    ];
    if (columns.length > 0) return columns;
    throw new Unwritable(row, 'It has no fields to make a header of. Give the option columns.');
  }

  private beginning(columns: readonly string[] | undefined, rows: unknown[]): string {
    const { layout, settings } = this;
    const table = new Table(settings, settings.delimiter, columns, false);
    const lines = [...(columns ? [table.header()] : []), ...rows.map((row) => table.line(row, true))];
    Object.assign(layout, { isEmpty: false, delimiter: settings.delimiter, columns });
    this.table = table;
    return lines.join(layout.lineEnd) + layout.lineEnd;
  }
}
