// One run's load into SQLite. A transaction that stayed open between items would take in whatever else the program
// does on the connection, and roll it back on failure. So the rows wait in a spool, and are written in one step.
import type { TargetWriter } from '../../targets/target.js';
import { type Batch, Batcher } from '../batches.js';
import { insertOf, type KnownTable } from '../printer.js';
import { Spool } from '../spool.js';
import type { Session } from './driver.js';
import { encoderOf } from './values.js';

/** Well below SQLite's 32,766 parameters. A table has at most 2,000 columns. */
const CELLS_A_STATEMENT = 500;

function insert(session: Session, table: KnownTable, upsertOn: readonly string[], batch: Batch): void {
  const { columns, cells, rows } = batch;
  const write = (first: number, count: number, rowsAtOnce: number): void => {
    if (count === 0) return;
    const step = rowsAtOnce * columns.length;
    session.use(insertOf(table, columns, upsertOn, rowsAtOnce), (statement) => {
      for (
        let row = first, start = first * columns.length;
        row < first + count;
        row += rowsAtOnce, start += step
      ) {
        statement.run(...cells.slice(start, start + step));
      }
    });
  };
  const together = columns.length === 0 ? 1 : Math.ceil(CELLS_A_STATEMENT / columns.length);
  const rest = rows % together;
  write(0, rows - rest, together);
  write(rows - rest, rest, 1);
}

/** A savepoint, because the caller may have a transaction open. */
function atomically(session: Session, action: () => void): void {
  const { connection } = session;
  session.beforeWriting();
  connection.exec('SAVEPOINT millrace');
  try {
    action();
    connection.exec('RELEASE millrace');
  } catch (error) {
    try {
      connection.exec('ROLLBACK TO millrace; RELEASE millrace');
    } catch (undoing) {
      // Only an outermost release can find the database locked. After other errors, SQLite has rolled back itself.
      if (/locked/.test((undoing as Error).message)) connection.exec('ROLLBACK');
    }
    throw error;
  }
}

export function loader(
  session: Session,
  path: readonly string[],
  upsertOn: readonly string[],
): TargetWriter<unknown> {
  const table = session.withTable(path, (found) => found);
  const [batcher, spool] = [new Batcher(table, upsertOn, encoderOf), new Spool<Batch>()];
  const hold = (batch: Batch | undefined): void => batch && spool.push(batch, batch.weight);
  return {
    write: (row) => hold(batcher.add(row)),
    close() {
      try {
        hold(batcher.finish());
        atomically(session, () => {
          for (let batch = spool.shift(); batch !== undefined; batch = spool.shift())
            insert(session, table, upsertOn, batch);
        });
      } finally {
        spool.close();
      }
    },
    abort: () => spool.close(),
  };
}
