// One run over the rows of a SQLite statement.
import { ended, type Reader, type Result } from '../../async/reader.js';
import type { Query } from '../../engine/query.js';
import { STOP } from '../../host/closing.js';
import { type Reading, type StatementSource, TableSource } from '../database.js';
import { boundOf } from '../literals.js';
import { type KnownTable, statementOf } from '../printer.js';
import { type RowOf, rowMaker } from '../rows.js';
import { Spool, weightOf } from '../spool.js';
import type { Session } from './driver.js';
import { checkStatement, refuseBlank } from './own-statements.js';
import { decode, decodeSpelled, explained, parameterOf } from './values.js';

const PARKED_ROWS = 256;

export class SqliteRun implements Reader {
  private readonly session: Session;
  private readonly reading: Reading;
  private readonly query: Query;
  private table: KnownTable | undefined = undefined;
  private rowOf: RowOf | undefined = undefined;
  private cursor: Iterator<unknown[]> | undefined = undefined;
  private afterCursor: (() => void) | undefined = undefined;
  /** The rows that have left the database, and what went wrong after them. */
  private rows: unknown[][] = [];
  private position = 0;
  private parked: Spool<unknown[][]> | undefined = undefined;
  private failure: [error: unknown] | undefined = undefined;

  constructor(session: Session, reading: Reading, query: Query) {
    this.session = session;
    this.reading = reading;
    this.query = query;
  }

  next(): Result {
    try {
      const { reading } = this;
      this.rowOf ??= reading instanceof TableSource ? this.readTable(reading) : this.readStatement(reading);
      const cells = this.nextCells();
      if (cells !== undefined) return { value: this.rowOf(cells), done: false };
      if (this.failure !== undefined) throw this.failure[0];
    } catch (error) {
      this[STOP]();
      throw explained(error, this.table);
    }
    this[STOP]();
    return ended();
  }

  private readTable(source: TableSource): RowOf {
    return this.session.withTable(source.path, (table) => this.select(source.found(table)));
  }

  private select(table: KnownTable): RowOf {
    const { session, query } = this;
    this.table = table;
    const { text, parameters, fields, spelled, scalar, whole } = statementOf(query, this.table);
    const values = parameters.map((parameter) => parameterOf(boundOf(query, parameter, false)));
    if (whole) {
      this.rows = session.use(text, (statement) => statement.all(...values));
    } else {
      const statement = session.take(text);
      this.follow(statement.iterate(...values));
      this.afterCursor = () => session.keep(text, statement);
    }
    return rowMaker(
      fields,
      fields.map((_, index) => (spelled.includes(index) ? decodeSpelled : decode)),
      scalar,
    );
  }

  private readStatement(source: StatementSource): RowOf {
    const { session } = this;
    const values = Array.isArray(source.parameters) ? source.parameters : [source.parameters];
    refuseBlank(source.text);
    const statement = session.prepare(source.text);
    if (statement.sourceSQL !== undefined) checkStatement(source.text, statement.sourceSQL, values);
    const names = statement.reader === false ? [] : statement.columns().map(({ name }) => name);
    const fields = source.found(this.query, names);
    if (!(statement.readonly ?? /^\s*select\b/i.test(source.text))) session.beforeWriting();
    if (names.length > 0) this.follow(statement.iterate(...values));
    else statement.run(...values);
    return rowMaker(
      fields,
      fields.map(() => decode),
      false,
    );
  }

  private follow(cursor: Iterator<unknown[]>): void {
    this.cursor = cursor;
    this.session.readers.add(this);
  }

  private nextCells(): unknown[] | undefined {
    if (this.cursor !== undefined) return this.cursor.next().value ?? undefined;
    if (this.position === this.rows.length) {
      this.rows = this.parked?.shift() ?? [];
      this.position = 0;
    }
    return this.rows[this.position++];
  }

  /** Takes the remaining rows out of the database, so that it can be written to. */
  park(): void {
    const parked = new Spool<unknown[][]>();
    this.parked = parked;
    let [rows, weight]: [unknown[][], number] = [[], 0];
    try {
      for (let cells = this.nextCells(); cells !== undefined; cells = this.nextCells()) {
        weight += weightOf(cells);
        if (rows.push(cells) < PARKED_ROWS) continue;
        parked.push(rows, weight);
        [rows, weight] = [[], 0];
      }
      if (rows.length > 0) parked.push(rows, weight);
    } catch (error) {
      this.failure = [error];
    }
    this.closeCursor();
  }

  private closeCursor(): void {
    const { cursor } = this;
    if (cursor === undefined) return;
    this.cursor = undefined;
    this.session.readers.delete(this);
    try {
      cursor.return?.();
      this.afterCursor?.();
    } catch {
      // The database has been closed, and the statement with it.
    }
  }

  [STOP](): void {
    this.closeCursor();
    this.parked?.close();
  }
}
