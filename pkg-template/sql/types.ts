import type { AsyncStream } from '../async-stream.js';
import type { Stream } from '../stream.js';
import type { Target } from '../targets/target.js';

/** The name of a table or view, or `[schema, name]`. A dot is an ordinary character. */
export type TableName = string | readonly [schema: string, name: string];

/** A row whose type was not given. */
export type Row = Record<string, unknown>;

/** The options of `into`. */
export interface IntoOptions {
  /** The columns of a unique key. A row whose key exists updates that row, and the last of a repeated key wins. */
  upsertOn?: string | readonly string[];
}

type Rows<Kind, T> = Kind extends 'async' ? AsyncStream<T> : Stream<T>;

/** The tables of a database, as streams and targets. Nothing is queried before a terminal. */
export interface Database<Kind extends 'sync' | 'async'> {
  /**
   * The rows of a table or view. The leading declarative steps, `take`, `drop` and the statistics become one statement,
   * which `explain()` shows.
   *
   * @example
   * await db.table<{ city: string; amount: number }>('orders').where('city', 'Kiel').sum('amount'); // 17.5
   */
  table<T extends object = Row>(name: TableName): Rows<Kind, T>;

  /**
   * The rows of a statement of your own, with parameters as the driver takes them. Each run executes it again.
   *
   * @example
   * await db.query('SELECT count(DISTINCT city) AS cities FROM orders').first(); // { cities: 3 }
   */
  query<T extends object = Row>(
    sql: string,
    parameters?: Kind extends 'async' ? readonly unknown[] : readonly unknown[] | Row,
  ): Rows<Kind, T>;

  /**
   * A target that inserts rows, all or none. Each field must be a column, and a column without a field gets its default.
   *
   * @example
   * await Stream.of({ id: 1, city: 'Kiel', amount: 5 }).to(db.into('orders', { upsertOn: 'id' })); // 1
   */
  into<T extends object = object>(name: TableName, options?: IntoOptions): Target<T>;
}
