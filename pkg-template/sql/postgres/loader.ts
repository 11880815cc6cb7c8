// One run's load into PostgreSQL, in one transaction.
import { ignore } from '../../async/reader.js';
import type { TargetWriter } from '../../targets/target.js';
import { type Batch, Batcher } from '../batches.js';
import { insertOf, type KnownTable } from '../printer.js';
import { Spool } from '../spool.js';
import type { Connections, Lease } from './connections.js';
import { encoderOf } from './values.js';

/** The lock may be held by the pipeline's own reader, which waits for this load. The server cannot see that cycle. */
const BEGIN = `BEGIN;
  SELECT set_config('lock_timeout', '10s', true) WHERE current_setting('lock_timeout') = '0'`;

/** One statement may not touch a row twice. The last row of a key takes the place of its first. */
function rowsToSend({ columns, cells, rows }: Batch, upsertOn: readonly string[]): number[] {
  const places = upsertOn.map((key) => columns.findIndex(({ name }) => name === key));
  const all = Array.from({ length: rows }, (_, row) => row);
  if (places.length === 0 || places.includes(-1)) return all;
  const byKey = new Map<unknown, number>();
  for (const row of all) {
    const key = places.map((place) => cells[row * columns.length + place] as string | null);
    // A number and its text are one key. A key with a null equals no other.
    byKey.set(
      key.includes(null) ? row : key.map((cell) => (cell?.[0] === '"' ? cell : `"${cell}"`)).join(),
      row,
    );
  }
  return [...byKey.values()];
}

function arraysOf(batch: Batch, upsertOn: readonly string[]): string[] {
  const { columns, cells } = batch;
  const rows = rowsToSend(batch, upsertOn);
  return columns.map(
    (_, place) => `{${rows.map((row) => cells[row * columns.length + place] ?? 'NULL').join()}}`,
  );
}

class Load implements TargetWriter<unknown> {
  private readonly connections: Connections;
  private readonly table: KnownTable;
  private readonly upsertOn: readonly string[];
  private readonly signals: AbortSignal[];
  private readonly batcher: Batcher;
  /** Where the batches wait until the end, if the pool has no connection to spare. */
  private readonly spool: Spool<Batch> | undefined;
  private lease: Lease | undefined = undefined;
  /** The server inserts one batch while the next is gathered. */
  private sending: Promise<void> = Promise.resolve();
  private isOver = false;

  constructor(
    connections: Connections,
    table: KnownTable,
    upsertOn: readonly string[],
    signals: AbortSignal[],
  ) {
    this.signals = signals;
    this.connections = connections;
    this.table = table;
    this.upsertOn = upsertOn;
    this.batcher = new Batcher(table, upsertOn, encoderOf);
    this.spool = connections.beginLoad() ? undefined : new Spool();
  }

  write(row: unknown): Promise<void> | void {
    const batch = this.batcher.add(row);
    if (batch !== undefined)
      return this.spool === undefined ? this.send(batch) : this.spool.push(batch, batch.weight);
  }

  private async send(batch: Batch): Promise<void> {
    const [text, values] = [
      insertOf(this.table, batch.columns, this.upsertOn, batch.rows),
      arraysOf(batch, this.upsertOn),
    ];
    await this.sending;
    if (this.lease === undefined) {
      this.lease = await this.connections.lease();
      if (this.isOver) return this.lease.release();
      await this.lease.query(BEGIN);
    }
    if (this.isOver) return;
    this.sending = this.lease.query(text, values).then(ignore);
    this.sending.catch(ignore);
  }

  /** A run does not abort a target that it is closing, and this may be the whole of the load. */
  private async sendRest(): Promise<void> {
    const abort = (): unknown => this.abort();
    for (const signal of this.signals) signal.addEventListener('abort', abort);
    try {
      for (let batch = this.spool?.shift(); batch !== undefined; batch = this.spool?.shift())
        await this.send(batch);
      const last = this.batcher.finish();
      if (last !== undefined) await this.send(last);
      await this.sending;
    } finally {
      for (const signal of this.signals) signal.removeEventListener('abort', abort);
    }
  }

  async close(): Promise<void> {
    try {
      await this.sendRest();
      for (const signal of this.signals) signal.throwIfAborted();
      await this.lease?.query('COMMIT');
    } catch (error) {
      await this.abort();
      throw error;
    }
    this.end();
    this.lease?.release();
  }

  /** Closing a connection rolls back too, so a statement that is still running is not waited for. */
  async abort(): Promise<void> {
    if (this.isOver) return;
    this.end();
    const { lease } = this;
    const rolledBack = lease?.isBusy === false && (await lease.query('ROLLBACK').then(() => true, ignore));
    lease?.release(rolledBack === true);
  }

  private end(): void {
    this.isOver = true;
    if (this.spool === undefined) this.connections.endLoad();
    this.spool?.close();
  }
}

export async function loader(
  connections: Connections,
  path: readonly string[],
  upsertOn: readonly string[],
  signals: AbortSignal[],
): Promise<TargetWriter<unknown>> {
  const lease = await connections.lease();
  const table = await connections.tables.lookUp(lease, path).finally(() => lease.release());
  return new Load(connections, table, upsertOn, signals);
}
