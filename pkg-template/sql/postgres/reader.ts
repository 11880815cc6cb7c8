// One run over the rows of a PostgreSQL statement.
import { ended, ignore, patiently, type Reader, type Result } from '../../async/reader.js';
import type { Query } from '../../engine/query.js';
import { type Ending, STOP } from '../../host/closing.js';
import { type Reading, TableSource } from '../database.js';
import { boundOf } from '../literals.js';
import { type KnownTable, type Statement, statementOf } from '../printer.js';
import { type RowOf, rowMaker } from '../rows.js';
import { Spool, weightOf } from '../spool.js';
import type { Connections, Lease } from './connections.js';
import { type Answer, type Cursor, cursorClass, RAW_ROWS } from './driver.js';
import { answerIfUnchanged } from './tables.js';
import { decoderOf, ownParameterOf, parameterOf } from './values.js';

/** Fetches start small, so that the first row comes soon, and grow to about this much memory. */
const [FIRST_FETCH, GROWTH, FETCH_WEIGHT] = [100, 4, 128 * 1024];
/** Up to this many rows are asked for at once. That lets the server use its parallel plans, which a cursor does not. */
const MOST_WITHOUT_CURSOR = 1000;

interface Prepared {
  readonly statement: Statement;
  readonly values: string[];
  /** It needs no cursor. */
  readonly isShort: boolean;
}

export class PostgresRun implements Reader {
  readonly batched = true;
  private readonly connections: Connections;
  private readonly reading: Reading;
  private readonly query: Query;
  private readonly fetched = new Spool<Answer['rows']>();
  private lease: Lease | undefined = undefined;
  private cursor: Cursor | undefined = undefined;
  private statement: Statement | undefined = undefined;
  private rowOf: RowOf | undefined = undefined;
  private fetching: Promise<void> | undefined = undefined;
  private fetchSize = FIRST_FETCH;
  private batches = 0;
  private isParked = false;
  /** No more will be fetched. */
  private isOver = false;
  private failure: [error: unknown] | undefined = undefined;

  constructor(connections: Connections, reading: Reading, query: Query) {
    this.connections = connections;
    this.reading = reading;
    this.query = query;
  }

  async next(): Promise<Result> {
    try {
      let rows: unknown[] | undefined = this.fetched.shift();
      for (; rows === undefined && !this.isOver; rows = this.fetched.shift()) await this.fetch();
      if (rows === undefined) {
        if (this.failure !== undefined) throw this.failure[0];
        this.fetched.close();
        return ended();
      }
      // Once the consumer has come back for more, the server works on the next batch while it works on this one.
      if (this.batches++ > 0 && !this.isOver) this.fetch();
      const rowOf = this.rowOf as RowOf;
      for (let index = 0; index < rows.length; index++) rows[index] = rowOf(rows[index] as unknown[]);
      return { value: rows, done: false };
    } catch (error) {
      this.finish(this.cursor === undefined);
      this.fetched.close();
      throw error;
    }
  }

  /** Takes the remaining rows out of the database, so that the connection is free. */
  park(): void {
    this.isParked = true;
    this.fetch();
  }

  /** It never rejects: a failure waits behind the rows that came before it. */
  private fetch(): Promise<void> {
    this.fetching ??= this.fill()
      .catch((error) => {
        if (!this.isOver) this.failure = [error];
        this.finish(this.cursor === undefined);
      })
      .finally(() => (this.fetching = undefined));
    return this.fetching;
  }

  private async fill(): Promise<void> {
    if (this.lease === undefined) await this.start();
    if (!this.isOver) await this.readCursor();
    while (this.isParked && !this.isOver) await this.readCursor();
  }

  private async start(): Promise<void> {
    const { reading } = this;
    const lease = await this.connections.lease();
    this.lease = lease;
    if (this.isOver) return lease.release();
    if (!(reading instanceof TableSource)) {
      return this.openCursor(lease, reading.text, (reading.parameters as unknown[]).map(ownParameterOf));
    }
    const { tables } = this.connections;
    let answer = await this.askFromMemory(lease, reading);
    if (answer === undefined) {
      const { statement, values, isShort } = this.prepare(reading, await tables.lookUp(lease, reading.path));
      if (!isShort) return this.openCursor(lease, statement.text, values);
      answer = await lease.query(statement.text, values);
    }
    this.receive(answer, 0);
    this.finish(true);
  }

  private prepare(source: TableSource, table: KnownTable): Prepared {
    const { query } = this;
    const statement = statementOf(query, source.found(table));
    const { parameters, whole, limit } = statement;
    this.statement = statement;
    return {
      statement,
      values: parameters.map((parameter) => parameterOf(boundOf(query, parameter, true))),
      isShort:
        whole || (limit !== undefined && (boundOf(query, limit, true) as number) <= MOST_WITHOUT_CURSOR),
    };
  }

  /** The answer, if it needs no cursor and the columns last seen still hold. */
  private askFromMemory(lease: Lease, source: TableSource): Promise<Answer | undefined> | undefined {
    const remembered = this.connections.tables.recall(source.path);
    if (remembered === undefined) return undefined;
    let prepared: Prepared;
    try {
      prepared = this.prepare(source, remembered.table);
    } catch {
      // The refusal may be out of date. If not, it comes again.
      return undefined;
    }
    const { statement, values, isShort } = prepared;
    return isShort ? answerIfUnchanged(lease, remembered, statement, values) : undefined;
  }

  private async openCursor(lease: Lease, text: string, values: unknown[]): Promise<void> {
    const Base = await cursorClass();
    if (this.isOver) return;
    // The cursor ignores an error that follows its last row, such as that of a failed commit, and never answers.
    class Watched extends Base {
      override handleError(error: unknown): void {
        lease.lose(error);
        super.handleError(error);
      }
    }
    this.cursor = new Watched(text, values, RAW_ROWS);
    lease.client.query(this.cursor);
    this.connections.addReader(this);
  }

  private async readCursor(): Promise<void> {
    const { cursor, fetchSize } = this;
    const read = (): Promise<Answer> =>
      new Promise((resolve, reject) =>
        cursor?.read(fetchSize, (error, rows, result) =>
          error ? reject(error) : resolve({ rows, fields: result?.fields ?? [] }),
        ),
      );
    const answer = await (this.lease as Lease).ask(read);
    let weight = 0;
    for (const cells of answer.rows) weight += weightOf(cells);
    this.receive(answer, weight);
    if (answer.rows.length < fetchSize) this.finish(true);
    this.fetchSize = Math.ceil(fetchSize * Math.min(GROWTH, FETCH_WEIGHT / weight));
  }

  private receive({ rows, fields }: Answer, weight: number): void {
    const { statement, reading, lease } = this;
    this.rowOf ??= rowMaker(
      reading instanceof TableSource
        ? (statement as Statement).fields
        : reading.found(
            this.query,
            fields.map(({ name }) => name),
          ),
      fields.map((field) => decoderOf((lease as Lease).client, field)),
      statement?.scalar === true,
    );
    if (rows.length > 0 && !this.isOver) this.fetched.push(rows, weight);
  }

  private finish(clean: boolean): void {
    this.isOver = true;
    this.connections.removeReader(this);
    this.cursor?.callback?.();
    this.lease?.release(clean);
  }

  /** A statement that the server is still working on is not waited for. It is cancelled instead. */
  async [STOP]({ hurried }: Ending): Promise<void> {
    const { isOver, fetching } = this;
    this.isOver = true;
    this.fetched.close();
    if (isOver) return;
    this.connections.removeReader(this);
    if (fetching !== undefined && !hurried) await patiently(fetching);
    const { lease, cursor } = this;
    if (lease !== undefined && !lease.isBusy && cursor !== undefined)
      await lease.ask(() => cursor.close()).catch(ignore);
    this.finish(true);
  }
}
