import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertExamplesRun, examplesOf, exposing } from '../support/jsdoc.mjs';
import { folderFor } from '../support/written.mjs';
import { CREATE_ORDERS, describeOnPostgres, SQLITE_DRIVERS } from './databases.mjs';

describeOnPostgres((context) => {
  test('every example runs and gives what it says', async (t) => {
    const [folder, [[, Driver]]] = [folderFor(t), SQLITE_DRIVERS];
    const shop = new Driver(join(folder, 'shop.db'));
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
    await assertExamplesRun(folder, preamble, examples);
  });
});
