// Gathers the rows of a load into batches that one statement can insert.

import { MillraceError } from '../errors.js';
import { isBytes } from '../host/realms.js';
import { isRecord } from '../serializing/json-text.js';
import { Unwritable } from '../serializing/unwritable.js';
import type { Column, KnownTable } from './printer.js';

/** Inside `for…in` it costs nothing, unlike `Object.hasOwn`. */
const { hasOwnProperty: isOwn } = Object.prototype;

export interface Batch {
  readonly columns: readonly Column[];
  /** Row by row. */
  readonly cells: unknown[];
  rows: number;
  /** As a spool counts it. */
  weight: number;
}

/** It never gets null or undefined, and throws `Unwritable` for what the column would not keep. */
export type Encode = (value: unknown) => unknown;

const BATCH_WEIGHT = 512 * 1024;
const CELL_WEIGHT = 16;

export class Batcher {
  private readonly table: KnownTable;
  private readonly isUpsert: boolean;
  private readonly encoderOf: (column: Column) => Encode;
  private batch: Batch = { columns: [], cells: [], rows: 0, weight: 0 };
  private places = new Map<string, number>();
  private encoders: Encode[] = [];
  /** 1 for each of the batch's columns in which null may not stand for a missing field, and their number. */
  private needs: number[] = [];
  private needed = 0;
  private items = 0;

  constructor(table: KnownTable, upsertOn: readonly string[], encoderOf: (column: Column) => Encode) {
    this.table = table;
    this.isUpsert = upsertOn.length > 0;
    this.encoderOf = encoderOf;
    for (const key of upsertOn) this.columnOf(key);
  }

  /** Gives the batch before the row, if that is now complete. */
  add(row: unknown): Batch | undefined {
    this.items++;
    try {
      if (!isRecord(row)) throw new Unwritable(row, 'Give it rows: objects with a field for each column.');
      const { rows, weight, columns } = this.batch;
      if (rows > 0 && weight < BATCH_WEIGHT && columns.length > 0 && this.append(row)) return undefined;
      const complete = this.finish();
      this.begin(row);
      this.append(row);
      return complete;
    } catch (error) {
      throw error instanceof Unwritable ? error.toTypeError('into', this.items) : error;
    }
  }

  finish(): Batch | undefined {
    return this.batch.rows > 0 ? this.batch : undefined;
  }

  private columnOf(name: string): Column {
    const { columns, path } = this.table;
    const column = columns.find((known) => known.name === name);
    if (column !== undefined) return column;
    const names = columns.map((known) => JSON.stringify(known.name)).join(', ');
    throw new MillraceError(
      'UNKNOWN_FIELD',
      `There is no column ${JSON.stringify(name)} in the table ${JSON.stringify(path.at(-1))}. The columns are ` +
        `${names}. Leave the field out with select().`,
    );
  }

  /** A column stays in later batches while null can stand for its absence, so that sparse rows share a batch. */
  private begin(row: Record<string, unknown>): void {
    const isNeeded = (column: Column): boolean => this.isUpsert || column.hasDefault;
    const given = Object.keys(row).filter((name) => row[name] !== undefined);
    const kept = this.batch.columns.filter((column) => !isNeeded(column));
    const columns = [...new Set([...given.map((name) => this.columnOf(name)), ...kept])];
    this.batch = { columns, cells: [], rows: 0, weight: 0 };
    this.places = new Map(columns.map(({ name }, place) => [name, place]));
    this.encoders = columns.map(this.encoderOf);
    this.needs = columns.map((column) => Number(isNeeded(column)));
    this.needed = columns.filter(isNeeded).length;
  }

  /** False, with the batch as it was, if the row has other fields than it. */
  private append(row: Record<string, unknown>): boolean {
    const { batch, encoders, needs } = this;
    const { cells, columns } = batch;
    const start = cells.length;
    for (let place = 0; place < columns.length; place++) cells.push(null);
    let place = -1;
    let met = 0;
    let weight = columns.length * CELL_WEIGHT;
    for (const name in row) {
      const value = isOwn.call(row, name) ? row[name] : undefined;
      if (value === undefined) continue;
      place = columns[place + 1]?.name === name ? place + 1 : (this.places.get(name) ?? -1);
      if (place < 0) {
        met = -1;
        break;
      }
      met += needs[place] as number;
      if (value === null) continue;
      try {
        const cell = (encoders[place] as Encode)(value);
        cells[start + place] = cell;
        if (typeof cell === 'string' || isBytes(cell)) weight += cell.length;
      } catch (error) {
        throw Unwritable.within(name, error);
      }
    }
    if (met < this.needed) {
      cells.length = start;
      return false;
    }
    batch.rows++;
    batch.weight += weight;
    return true;
  }
}
