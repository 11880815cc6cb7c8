import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertExamplesRun, examplesOf, exposing } from '../support/jsdoc.mjs';
import { assertBlockRuns, BLOCKS, projectFor } from '../support/manual.mjs';
import { CREATE_ORDERS, describeOnPostgres, SQLITE_DRIVERS } from './databases.mjs';

describeOnPostgres((context) => {
  /** A project with the table `orders` in shop.db, and in the server that a `pg.Pool` finds by itself. */
  async function shopFor(t) {
    const [project, [[, Driver]]] = [projectFor(t), SQLITE_DRIVERS];
    const shop = new Driver(join(project, 'shop.db'));
    shop.exec(CREATE_ORDERS);
    shop.close();
    await context.exec(CREATE_ORDERS);
    const { host, port, user, database } = context.server.settings;
    Object.assign(process.env, {
      PGHOST: host,
      PGPORT: port,
      PGUSER: user,
      PGDATABASE: database,
      NODE_NO_WARNINGS: 1,
    });
    return project;
  }

  for (const block of BLOCKS.filter(({ fileName, needsDatabase }) => !fileName && needsDatabase)) {
    const skip = block.text.includes("'node:sqlite'") && !process.getBuiltinModule('node:sqlite');
    test(`${block.place} runs and gives what it says`, { skip }, async (t) =>
      assertBlockRuns(await shopFor(t), block),
    );
  }

  test('every example runs and gives what it says', async (t) => {
    const preamble = [
      ...['millrace', 'millrace/sql'].map(exposing),
      `import pg from ${JSON.stringify(import.meta.resolve('pg'))};`,
      `import { SQLITE_DRIVERS } from ${JSON.stringify(import.meta.resolve('./databases.mjs'))};`,
      'const [[, DatabaseSync]] = SQLITE_DRIVERS;',
      'pg.Pool = pg.Pool.bind(null, { allowExitOnIdle: true });',
      'const db = postgres(new pg.Pool());',
    ];
    const examples = examplesOf((name) => name.startsWith('sql'));
    assert.ok(examples.length > 0 && examples.every(({ code }) => code.includes('assert.deepEqual(')));
    await assertExamplesRun(await shopFor(t), preamble, examples);
  });
});
