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
  get(...parameters: unknown[]): unknown[] | undefined;
  iterate(...parameters: unknown[]): Iterator<unknown[]>;
  run(...parameters: unknown[]): unknown;
  columns(): { name: string }[];
  /** better-sqlite3 has these four, and node:sqlite the three after them. */
  readonly reader?: boolean;
  readonly readonly?: boolean;
  raw?(): unknown;
  safeIntegers?(): unknown;
  readonly sourceSQL?: string;
  setReturnArrays?(enabled: true): unknown;
  setReadBigInts?(enabled: true): unknown;
}

const MOST_KEPT = 100;

const listing = (parameters: string, inSchema: string): string => `
  SELECT json_group_array(json_array(name, type, NOT "notnull", strict, dflt_value IS NOT NULL))
  FROM pragma_table_xinfo(${parameters}), (SELECT min(strict) AS strict FROM pragma_table_list(?) ${inSchema})
  WHERE hidden <> 1`;
const COLUMNS = listing('?', '');
const COLUMNS_IN_SCHEMA = listing('?, ?', 'WHERE schema = ? COLLATE NOCASE');
/** Empty for a view, whose columns depend on other tables. A temporary table hides one of the same name. */
const DEFINITION = ['temp', 'main']
  .map(
    (schema) =>
      `SELECT iif(type = 'table', sql, '') FROM ${schema}.sqlite_master WHERE name = ? COLLATE NOCASE`,
  )
  .join(' UNION ALL ');

export class Session {
  private static readonly all = new WeakMap<SqliteConnection, Session>();
  readonly connection: SqliteConnection;
  /** The runs that are in the middle of a statement. */
  readonly readers = new Set<{ park(): void }>();
  /** Those that no run is using. */
  private readonly prepared = new Map<string, Prepared>();
  /** By their definitions. */
  private readonly tables = new Map<string, KnownTable>();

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
    if (this.prepared.size >= MOST_KEPT) this.prepared.clear();
    this.prepared.set(text, statement);
  }

  /** A statement that fails is not kept, because its database may have been closed and opened again. */
  use<R>(text: string, action: (statement: Prepared) => R): R {
    const statement = this.take(text);
    const result = action(statement);
    this.keep(text, statement);
    return result;
  }

  /**
   * The statement that finds the definition stays open during the action. So no other process changes the table
   * meanwhile, and the file is locked only once, which is most of the cost of a short query.
   */
  withTable<R>(path: readonly string[], action: (table: KnownTable) => R): R {
    if (path.length > 1) return action(this.table(path, undefined));
    return this.use(DEFINITION, (statement) => {
      const cursor = statement.iterate(path[0], path[0]);
      try {
        return action(this.table(path, cursor.next().value?.[0]));
      } finally {
        cursor.return?.();
      }
    });
  }

  /** Listing the columns costs several times what a short query does, and equal definitions have equal columns. */
  private table(path: readonly string[], definition: string | undefined): KnownTable {
    const [name, schema] = [path.at(-1), path.at(-2)];
    const known = definition && this.tables.get(definition);
    if (known && known.path[0] === name) return known;
    const listed =
      schema === undefined
        ? this.text(COLUMNS, name, name)
        : this.text(COLUMNS_IN_SCHEMA, name, schema, name, schema);
    const table = tableOf('sqlite', path, listed as string);
    if (!definition) return table;
    const uncollated = definition.startsWith('CREATE TABLE') && !/collate/i.test(definition);
    const defined = { ...table, uncollated, signature: table.signature + uncollated };
    if (this.tables.size >= MOST_KEPT) this.tables.clear();
    this.tables.set(definition, defined);
    return defined;
  }

  private text(sql: string, ...parameters: unknown[]): string | undefined {
    return this.use(sql, (statement) => statement.get(...parameters)?.[0] as string | undefined);
  }

  /** better-sqlite3 refuses a write during a read, and node:sqlite would let the read see it, perhaps without end. */
  beforeWriting(): void {
    for (const reader of this.readers) reader.park();
  }
}
