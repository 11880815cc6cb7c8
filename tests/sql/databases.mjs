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

/** `defineTests` gets `{ dialect, db, exec, connection or pool }`, whose members are there once the tests run. */
export function describeOnEachDatabase(defineTests) {
  for (const [name, Driver] of SQLITE_DRIVERS) {
    describe(name, () => {
      const connection = new Driver(':memory:');
      after(() => connection.close());
      defineTests({
        dialect: 'sqlite',
        connection,
        db: sqlite(connection),
        exec: async (sql) => connection.exec(sql),
      });
    });
  }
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
