// The methods of a database, which are the same for every driver.
import * as check from '../arguments.js';
import type { Reader } from '../async/reader.js';
import { signalsOf } from '../async/run.js';
import { AsyncStream } from '../async-stream.js';
import { describe } from '../describe.js';
import type { Offer } from '../engine/plan.js';
import type { Query, QuerySource } from '../engine/query.js';
import { type Chain, Shape, UNKNOWN_SIZE } from '../engine/shape.js';
import { QUERY } from '../engine/steps.js';
import { MillraceError } from '../errors.js';
import { Members } from '../host/members.js';
import { Stream } from '../stream.js';
import { Target, type TargetWriter } from '../targets/target.js';
import { type Column, checkFields, type KnownTable, statementOf, type Table } from './printer.js';
import { distinctNames } from './rows.js';
import type { Database, IntoOptions, TableName } from './types.js';

/** What a run reads, as its driver needs to know it. */
export type Reading = TableSource | StatementSource;

export interface Driver {
  readonly dialect: Table['dialect'];
  readonly asynchronous: boolean;
  read(reading: Reading, query: Query): Reader;
  load(
    path: readonly string[],
    upsertOn: readonly string[],
    signals: AbortSignal[],
  ): TargetWriter<unknown> | Promise<TargetWriter<unknown>>;
}

const TABLE_OFFER: Offer = {
  place: 'the database',
  steps: 'where select orderBy groupBy take drop first count sum average min max'.split(' '),
  last: [],
  relational: true,
};
const STATEMENT_OFFER: Offer = { place: 'a statement of your own', steps: [], last: [] };

export class TableSource implements QuerySource {
  readonly path: readonly string[];
  private readonly driver: Driver;
  private table: KnownTable | undefined = undefined;

  constructor(driver: Driver, path: readonly string[]) {
    this.path = path;
    this.driver = driver;
  }

  get label(): string {
    return `${this.driver.dialect}.table(${this.path.map(describe).join(', ')})`;
  }

  /** Their names, once a run has looked them up. */
  get columns(): readonly string[] | undefined {
    return this.table?.columns.map(({ name }) => name);
  }

  open(query: Query): Reader {
    return this.driver.read(this, query);
  }

  found(table: KnownTable): KnownTable {
    this.table = table;
    return table;
  }

  explain(query: Query): string {
    const [{ dialect }, { path }] = [this.driver, this];
    const table = this.table ?? { dialect, path, signature: dialect + JSON.stringify(path) };
    const { text, parameters } = statementOf(query, table);
    const shown = parameters.map(({ position, slot, binding }) => {
      const literal = query.argument(position, slot);
      if (literal instanceof Members) return `[${literal.size} values]`;
      return describe(literal) + (binding === 'nextDate' ? ' + 1 ms' : '');
    });
    return `sql: ${text}\n${shown.length === 0 ? '' : `parameters: ${shown.join(', ')}\n`}`;
  }
}

export class StatementSource implements QuerySource {
  readonly label: string;
  readonly text: string;
  readonly parameters: object;
  columns: readonly string[] | undefined = undefined;
  private readonly driver: Driver;

  constructor(driver: Driver, text: string, parameters: object) {
    this.label = `${driver.dialect}.query(${JSON.stringify(text)})`;
    this.text = text;
    this.parameters = parameters;
    this.driver = driver;
  }

  open(query: Query): Reader {
    return this.driver.read(this, query);
  }

  /** The fields of its rows. */
  found(query: Query, names: readonly string[]): readonly string[] {
    this.columns = distinctNames(names);
    checkFields(query, this.columns);
    return this.columns;
  }
}

function namesOf(method: string, needs: string, given: unknown, most: number): string[] {
  const names: unknown[] = Array.isArray(given) ? [...given] : [given];
  const isName = (name: unknown): name is string =>
    typeof name === 'string' && /^[^\0\p{Surrogate}]+$/u.test(name);
  const fits = names.length > 0 && names.length <= most;
  return fits && names.every(isName) ? names : check.refuse(TypeError, method, needs, given);
}

const pathOf = (method: string, name: TableName): string[] =>
  namesOf(method, 'the name of a table, or [schema, name]', name, 2);

/** `listing` is the JSON of a list with `[name, type, nullable, strict, hasDefault, indexed]` for each column. */
export function tableOf(dialect: Table['dialect'], path: readonly string[], listing: string): KnownTable {
  const columns = (JSON.parse(listing) as [string, string, ...unknown[]][]).map(
    ([name, type, nullable, strict, hasDefault, indexed]): Column => ({
      name,
      type,
      nullable: Boolean(nullable),
      strict: Boolean(strict),
      indexed: Boolean(indexed),
      hasDefault: Boolean(hasDefault),
    }),
  );
  if (columns.length > 0)
    return { dialect, path, columns, signature: dialect + JSON.stringify(path) + listing };
  const [name = ''] = path;
  const advice =
    path.length === 1 && name.includes('.') ? ' For a table in a schema, pass [schema, name].' : '';
  throw new MillraceError(
    'UNKNOWN_TABLE',
    `The database has no table or view ${path.map((part) => JSON.stringify(part)).join('.')}. Check its spelling and ` +
      `letter case, or create it first.${advice}`,
  );
}

const roots = new Map<string, Shape>();

function streamOf({ asynchronous }: Driver, offer: Offer, source: QuerySource): never {
  const key = offer.place + asynchronous;
  const root = roots.get(key) ?? new Shape(undefined, QUERY, asynchronous, offer);
  roots.set(key, root);
  return new (asynchronous ? AsyncStream : Stream)(undefined, root, UNKNOWN_SIZE, source, undefined) as never;
}

export function databaseOf<Kind extends 'sync' | 'async'>(driver: Driver): Database<Kind> {
  return {
    table: (name) => streamOf(driver, TABLE_OFFER, new TableSource(driver, pathOf('table', name))),
    query(sql, parameters: object = []) {
      if (typeof sql !== 'string' || sql.trim() === '')
        check.refuse(TypeError, 'query', 'the text of a statement', sql);
      const takesNames = driver.dialect === 'sqlite' && typeof parameters === 'object' && parameters !== null;
      if (!Array.isArray(parameters) && !takesNames)
        check.refuse(TypeError, 'query', 'a list of parameters', parameters);
      const copy = Array.isArray(parameters) ? [...parameters] : { ...parameters };
      return streamOf(driver, STATEMENT_OFFER, new StatementSource(driver, sql, copy));
    },
    into(name, options?: IntoOptions) {
      const path = pathOf('into', name);
      const { upsertOn } = check.options('into', options, ['upsertOn']);
      const needs = 'upsertOn to be a column or a list of them';
      const keys = upsertOn === undefined ? [] : namesOf('into', needs, upsertOn, Infinity);
      const open = (feed?: Chain) => driver.load(path, keys, feed === undefined ? [] : signalsOf(feed));
      return new Target({ open, waits: driver.asynchronous });
    },
  };
}
