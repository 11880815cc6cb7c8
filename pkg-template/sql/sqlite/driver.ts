// What node:sqlite and better-sqlite3 have in common, and what is known about each open database.
import { tableOf } from '../database.js';
import type { KnownTable } from '../printer.js';

/** A `DatabaseSync` of `node:sqlite`, or a database of better-sqlite3. */
export interface SqliteConnection {
  prepare(sql: string): unknown;
  exec(sql: string): unknown;
}

export interface Prepared {
  all(...parameters: unknown[]): unknown[][];
  iterate(...parameters: unknown[]): Iterator<unknown[]>;
  run(...parameters: unknown[]): unknown;
  columns(): { name: string }[];
  /** better-sqlite3 has these four, and node:sqlite the two after them. */
  readonly reader?: boolean;
  readonly readonly?: boolean;
  raw?(): unknown;
  safeIntegers?(): unknown;
  setReturnArrays?(enabled: true): unknown;
  setReadBigInts?(enabled: true): unknown;
}

const MOST_PREPARED = 100;

const listing = (parameters: string, inSchema: string): string => `
  SELECT json_group_array(json_array(name, type, NOT "notnull", strict, dflt_value IS NOT NULL))
  FROM pragma_table_xinfo(${parameters}), (SELECT min(strict) AS strict FROM pragma_table_list(?) ${inSchema})
  WHERE hidden <> 1`;
const COLUMNS = listing('?', '');
const COLUMNS_IN_SCHEMA = listing('?, ?', 'WHERE schema = ? COLLATE NOCASE');

export class Session {
  private static readonly all = new WeakMap<SqliteConnection, Session>();
  readonly connection: SqliteConnection;
  /** The runs that are in the middle of a statement. */
  readonly readers = new Set<{ park(): void }>();
  /** Those that no run is using. */
  private readonly prepared = new Map<string, Prepared>();
  private latest: [listing: string, table: KnownTable] | undefined = undefined;

  private constructor(connection: SqliteConnection) {
    this.connection = connection;
  }

  static of(connection: SqliteConnection): Session {
    const session = Session.all.get(connection) ?? new Session(connection);
    Session.all.set(connection, session);
    return session;
  }

  /** Its rows are arrays, with every integer as a bigint. Hand it back to `keep`. */
  take(text: string): Prepared {
    const known = this.prepared.get(text);
    this.prepared.delete(text);
    return known ?? this.prepare(text);
  }

  prepare(text: string): Prepared {
    const statement = this.connection.prepare(text) as Prepared;
    if (statement.reader) statement.raw?.();
    statement.safeIntegers?.();
    statement.setReturnArrays?.(true);
    statement.setReadBigInts?.(true);
    return statement;
  }

  keep(text: string, statement: Prepared): void {
    if (this.prepared.size >= MOST_PREPARED) this.prepared.clear();
    this.prepared.set(text, statement);
  }

  /** A statement that fails is not kept, because its database may have been closed and opened again. */
  use<R>(text: string, action: (statement: Prepared) => R): R {
    const statement = this.take(text);
    const result = action(statement);
    this.keep(text, statement);
    return result;
  }

  table(path: readonly string[]): KnownTable {
    const [name, schema] = path.toReversed();
    const [text, ...parameters] =
      schema === undefined ? [COLUMNS, name, name] : [COLUMNS_IN_SCHEMA, name, schema, name, schema];
    const found = this.use(text as string, (statement) => statement.all(...parameters)[0]?.[0] as string);
    const [listed, table] = this.latest ?? [];
    if (listed === found && table?.path.join('\0') === path.join('\0')) return table;
    this.latest = [found, tableOf('sqlite', path, found)];
    return this.latest[1];
  }

  /** better-sqlite3 refuses a write during a read, and node:sqlite would let the read see it, perhaps without end. */
  beforeWriting(): void {
    for (const reader of this.readers) reader.park();
  }
}
