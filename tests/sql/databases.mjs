// The real databases that this Node can reach, behind one interface.
import { createRequire } from 'node:module';
import { after, before, describe } from 'node:test';
import { postgres, sqlite } from 'millrace/sql';
import pg from 'pg';
import { startPostgres } from './server.mjs';

/** Each opens a file, or `':memory:'`. better-sqlite3 is compiled for the Node that runs `npm test`. */
export const SQLITE_DRIVERS = Object.entries({
  'node:sqlite': process.getBuiltinModule('node:sqlite')?.DatabaseSync,
  'better-sqlite3': process.env.WITHOUT_BETTER_SQLITE3
    ? undefined
    : createRequire(new URL('native/', import.meta.url))('better-sqlite3'),
}).filter(([, Driver]) => Driver !== undefined);

export const ORDERS = [
  { id: 1, city: 'Kiel', amount: 5 },
  { id: 2, city: 'Bonn', amount: 20 },
  { id: 3, city: 'Kiel', amount: 12.5 },
  { id: 4, city: null, amount: 1 },
  { id: 5, city: 'Ulm', amount: null },
];

/** Statements of both dialects that make a table anew. */
export const created = (name, columns) => `DROP TABLE IF EXISTS ${name}; CREATE TABLE ${name} (${columns});`;

export const CREATE_ORDERS = `${created('orders', 'id integer PRIMARY KEY, city text, amount double precision')}
  INSERT INTO orders VALUES (1, 'Kiel', 5), (2, 'Bonn', 20), (3, 'Kiel', 12.5), (4, NULL, 1), (5, 'Ulm', NULL);`;

/** The table `numbers`, whose `id` counts from 1. */
export const createNumbers = (
  count,
  note = 'a',
) => `${created('numbers', 'id integer PRIMARY KEY, note text')}
  INSERT INTO numbers WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < ${count})
  SELECT id, '${note}' FROM n;`;

/** The statement that `explain()` shows. */
export const sqlOf = (stream) => /^sql: (.*)$/m.exec(stream.explain())[1];

/** `defineTests` gets `{ dialect, db, exec, connection, Driver }`. */
export function describeOnSqlite(defineTests) {
  for (const [name, Driver] of SQLITE_DRIVERS) {
    describe(name, () => {
      const connection = new Driver(':memory:');
      after(() => connection.close());
      const exec = async (sql) => connection.exec(sql);
      defineTests({ dialect: 'sqlite', connection, Driver, db: sqlite(connection), exec });
    });
  }
}

/** `defineTests` gets `{ dialect, db, exec, pool, server }`, whose members are there once the tests run. */
export function describeOnPostgres(defineTests) {
  describe('PostgreSQL', () => {
    const context = { dialect: 'postgres', exec: (sql) => context.pool.query(sql) };
    before(async () => {
      context.server = await startPostgres();
      context.pool = new pg.Pool(context.server.settings);
      context.db = postgres(context.pool);
    });
    after(async () => {
      await context.pool.on('error', () => {}).end();
      await context.server.stop();
    });
    defineTests(context);
  });
}

export function describeOnEachDatabase(defineTests) {
  describeOnSqlite(defineTests);
  describeOnPostgres(defineTests);
}
