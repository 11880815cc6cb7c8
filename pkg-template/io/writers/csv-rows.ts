// Rows as the lines of a CSV file, under the header that the first of them settles.
import { describe } from '../../describe.js';
import { fieldsOf } from '../../engine/fields.js';
import type { Chain } from '../../engine/shape.js';
import { MillraceError } from '../../errors.js';
import { isRecord } from '../../serializing/json-text.js';
import { Unwritable } from '../../serializing/unwritable.js';
import { asBytes, type Batch } from './batch.js';
import { Cells, guarded } from './csv-cells.js';
import { ColumnCheck, shownNames } from './csv-columns.js';
import type { Encoder, Layout } from './format.js';

export interface CsvSettings {
  readonly columns: readonly string[] | undefined;
  readonly delimiter: string;
  readonly guardFormulas: boolean;
}

type Row = Record<string, unknown>;

function notInHeader(name: string, columns: readonly string[], remedy: string): MillraceError {
  return new MillraceError(
    'UNKNOWN_FIELD',
    `writeCsv() has no place for the field ${describe(name)} under the header ${shownNames(columns)}. ${remedy}`,
  );
}

const OTHER_FILE = 'The file has that header already. Leave the field out, or write another file.';

/** A run's way of writing rows under one header, or under none. */
class Table {
  private readonly settings: CsvSettings;
  private readonly batch: Batch;
  private readonly delimiterBytes: string;
  private readonly lineEnd: string;
  private readonly columns: readonly string[] | undefined;
  private readonly isInherited: boolean;
  private readonly places = new Map<string, number>();
  /** The field in each column. It is undefined where the option `columns` leaves out one that the file has. */
  private readonly fields: (string | undefined)[];
  private readonly cells: Cells;
  /** For the lines from which a reader might infer another delimiter. */
  private readonly waryCells: Cells;

  constructor(settings: CsvSettings, batch: Batch, layout: Layout) {
    const { delimiter = settings.delimiter, columns, hasDecimalCommas = false } = layout;
    const style = { delimiter, guards: settings.guardFormulas, hasDecimalCommas };
    this.settings = settings;
    this.batch = batch;
    this.delimiterBytes = asBytes(delimiter);
    this.lineEnd = layout.lineEnd;
    this.columns = columns;
    this.isInherited = !layout.isEmpty;
    this.waryCells = new Cells(batch, style, true);
    this.cells = new Cells(batch, style, columns?.length === 1);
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

  addHeader(): void {
    if (this.columns !== undefined) this.addLine(this.columns, this.waryCells);
  }

  addRow(row: unknown, isFirst: boolean): void {
    if (Array.isArray(row)) this.addArray(row, isFirst);
    else if (typeof row !== 'object' || row === null || !this.addIfMatching(row as Row)) this.addRecord(row);
  }

  /** The usual case, in which `for…in` reads the values without looking their names up. */
  private addIfMatching(row: Row): boolean {
    const { fields, cells, batch } = this;
    const start = batch.end;
    let place = 0;
    try {
      for (const name in row) {
        if (name !== fields[place]) {
          place = 0;
          break;
        }
        if (place++ > 0) this.addDelimiter();
        cells.add(row[name]);
      }
    } catch (error) {
      throw Unwritable.within(fields[place - 1] as string, error);
    }
    const matches = place > 0 && place === fields.length;
    if (matches) this.endLine(start, place);
    else batch.end = start;
    return matches;
  }

  private addRecord(row: unknown): void {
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
    this.addLine(this.fields.map(valueIn), this.cells);
  }

  private addArray(row: unknown[], isFirst: boolean): void {
    const { columns: names = this.columns } = this.settings;
    if (names !== undefined && row.length !== names.length) {
      throw new Unwritable(row, `It has ${row.length} cells for ${names.length} columns. Give one for each.`);
    }
    if (names === undefined) this.addLine(row, isFirst || row.length === 1 ? this.waryCells : this.cells);
    else if (names === this.columns) this.addLine(row, this.cells);
    else this.addRecord(Object.fromEntries(names.map((name, index) => [name, row[index]])));
  }

  private addLine(values: readonly unknown[], cells: Cells): void {
    const start = this.batch.end;
    let place = 0;
    try {
      for (; place < values.length; place++) {
        if (place > 0) this.addDelimiter();
        cells.add(values[place]);
      }
    } catch (error) {
      throw Unwritable.within(this.fields[place] ?? place, error);
    }
    this.endLine(start, Math.max(place, 1));
  }

  private addDelimiter(): void {
    const { batch, delimiterBytes } = this;
    if (delimiterBytes.length === 1) batch.addByte(delimiterBytes.charCodeAt(0));
    else batch.addBytes(delimiterBytes);
  }

  /** Readers skip a blank row, which one with a quoted cell is not. */
  private endLine(start: number, width: number): void {
    const { batch, delimiterBytes } = this;
    if (batch.end - start === (width - 1) * delimiterBytes.length) {
      batch.end = start;
      batch.addBytes(`""${delimiterBytes.repeat(width - 1)}`);
    }
    batch.addBytes(this.lineEnd);
  }
}

export class CsvRows implements Encoder {
  private readonly settings: CsvSettings;
  private readonly batch: Batch;
  private readonly layout: Layout;
  private readonly feed: Chain | undefined;
  private table: Table | undefined = undefined;
  /** The option `columns`, unless there is a header to check it against. */
  private readonly unproven: readonly string[] | undefined;
  private check: ColumnCheck | undefined = undefined;

  constructor(settings: CsvSettings, batch: Batch, layout: Layout, feed: Chain | undefined) {
    this.settings = settings;
    this.batch = batch;
    this.layout = layout;
    this.feed = feed;
    this.unproven = layout.isEmpty ? settings.columns : undefined;
  }

  record(row: unknown): void {
    const { batch, layout, settings } = this;
    if (this.unproven !== undefined) this.checkColumns(this.unproven, row);
    if (layout.isEmpty) {
      this.begin(settings.columns ?? this.columnsOf(row), [row]);
    } else {
      this.table ??= new Table(settings, batch, layout);
      this.table.addRow(row, false);
    }
  }

  private checkColumns(columns: readonly string[], row: unknown): void {
    if (typeof row !== 'object' || row === null || Array.isArray(row)) return;
    this.check ??= new ColumnCheck(columns, row, this.declaredFields());
    this.check.see(row);
  }

  private declaredFields(): readonly string[] | undefined {
    return this.feed && fieldsOf(this.feed);
  }

  finish(): void {
    this.check?.finish();
    const columns = this.settings.columns ?? this.declaredFields();
    if (this.layout.isEmpty && columns?.length) this.begin(columns, []);
  }

  /** The row has the last word, because a callback on the way may have added or deleted fields. */
  private columnsOf(row: unknown): readonly string[] | undefined {
    if (!isRecord(row)) return undefined;
    const declared = this.declaredFields() ?? [];
    const columns = [
      ...new Set([...declared.filter((name) => Object.hasOwn(row, name)), ...Object.keys(row)]),
    ];
    if (columns.length > 0) return columns;
    throw new Unwritable(row, 'It has no fields to make a header of. Give the option columns.');
  }

  private begin(columns: readonly string[] | undefined, rows: unknown[]): void {
    const { batch, layout, settings } = this;
    const settled = { delimiter: settings.delimiter, columns };
    const table = new Table(settings, batch, { ...layout, ...settled });
    table.addHeader();
    for (const row of rows) table.addRow(row, true);
    Object.assign(layout, settled, { isEmpty: false });
    this.table = table;
  }
}
