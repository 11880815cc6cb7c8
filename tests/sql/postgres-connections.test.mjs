import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Stream } from 'millrace';
import { postgres } from 'millrace/sql';
import pg from 'pg';
import { assertRejectsExactly, throwing } from '../support/assertions.mjs';
import { runScript } from '../support/processes.mjs';
import { created, createNumbers, describeOnPostgres } from './databases.mjs';
import { startPostgres } from './server.mjs';

const ROWS = 20_000;
const HUNG_UP = /terminat|ECONNRESET|EPIPE/i;
const failure = new Error('The run broke.');

async function until(condition) {
  while (!(await condition())) await new Promise((resolve) => setTimeout(resolve, 5));
}

describeOnPostgres((context) => {
  const { exec } = context;
  const backends = async (condition) =>
    (await exec(`SELECT FROM pg_stat_activity WHERE application_name = 'tested' AND ${condition}`)).rowCount;
  async function terminate() {
    await exec("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'tested'");
    await until(async () => (await backends('true')) === 0);
  }

  /** The pool has no listener for errors, so one that reached it would fail the test. It ends only if all is returned. */
  function testWithPool(title, settings, body) {
    test(title, async () => {
      await exec(`${createNumbers(ROWS)} ${created('copy', 'id integer PRIMARY KEY, note text')}`);
      const pool = new pg.Pool({ ...context.server.settings, application_name: 'tested', ...settings });
      const db = postgres(pool);
      try {
        await body({ pool, db, numbers: db.table('numbers') });
      } finally {
        await pool.end();
      }
    });
  }

  testWithPool(
    'an early exit, an error and an abort return the connection, ready for use',
    {},
    async ({ pool, db, numbers }) => {
      for (const stream of [numbers, db.query('SELECT * FROM numbers')]) {
        for (const end of [
          () => stream.some(Boolean),
          () => assertRejectsExactly(stream.forEach(throwing(failure)), failure),
          async () => {
            for await (const _ of stream) break;
          },
          () => {
            const controller = new AbortController();
            const aborted = stream.tap(() => controller.abort(failure)).withSignal(controller.signal);
            return assertRejectsExactly(aborted.count(), failure);
          },
        ]) {
          await end();
          await until(() => pool.idleCount === pool.totalCount);
          assert.deepEqual([pool.totalCount, await backends("state <> 'idle'")], [1, 0]);
        }
      }
      assert.ok(await numbers.some(({ id }) => id === 5000));
      assert.equal(pool.idleCount, pool.totalCount);
    },
  );

  testWithPool('the server computes few rows that are not pulled', {}, async ({ db }) => {
    await exec('CREATE SEQUENCE pulled');
    await db.query("SELECT nextval('pulled') FROM numbers").take(3).toArray();
    assert.ok((await db.table('pulled').first()).last_value <= 100);
  });

  testWithPool(
    'an abort does not wait for a statement, nor for a connection',
    { max: 1 },
    async ({ db, numbers }) => {
      const locker = await context.pool.connect();
      await numbers.count();
      await locker.query('BEGIN; LOCK numbers');
      const controller = new AbortController();
      const runs = [numbers, db.query('SELECT * FROM numbers')].map((stream) =>
        stream.withSignal(controller.signal).count(),
      );
      await until(() => backends("wait_event_type = 'Lock'"));
      controller.abort(failure);
      await Promise.all(runs.map((run) => assertRejectsExactly(run, failure)));
      await locker.query('ROLLBACK');
      locker.release();
      assert.equal(await numbers.count(), ROWS);
    },
  );

  testWithPool('an abort stops the statement on the server', { max: 1 }, async ({ db }) => {
    await exec(`CREATE VIEW endless AS SELECT pg_sleep(1e6)::text AS id;
      CREATE RULE stalling AS ON INSERT TO copy DO ALSO SELECT pg_sleep(1e6)`);
    for (const run of [
      (signal) => db.table('endless').withSignal(signal).toArray(),
      (signal) => db.query('SELECT * FROM endless').withSignal(signal).count(),
      (signal) => Stream.of({ id: 1 }).toAsync().withSignal(signal).to(db.into('copy')),
    ]) {
      const controller = new AbortController();
      const rejected = assertRejectsExactly(run(controller.signal), failure);
      await until(() => backends("wait_event = 'PgSleep'"));
      controller.abort(failure);
      await rejected;
      await until(async () => (await backends('true')) === 0);
    }
  });

  testWithPool('a load that is aborted during its last batch commits nothing', {}, async ({ db }) => {
    const locker = await context.pool.connect();
    await locker.query('BEGIN; LOCK copy IN SHARE MODE');
    const controller = new AbortController();
    const rows = Stream.of({ id: 1 }).toAsync().withSignal(controller.signal);
    const rejected = assertRejectsExactly(rows.to(db.into('copy')), failure);
    await until(() => backends("wait_event_type = 'Lock'"));
    controller.abort(failure);
    await rejected;
    await locker.query('ROLLBACK');
    locker.release();
    await until(async () => (await backends("state <> 'idle'")) === 0);
    assert.equal(await db.table('copy').count(), 0);
  });

  testWithPool(
    'an error of the server follows the batches before it',
    { max: 1 },
    async ({ db, numbers }) => {
      let seen = 0;
      await assert.rejects(
        db
          .query('SELECT 1 / (id - 9000) FROM numbers')
          .tap(() => seen++)
          .count(),
        /division by zero/,
      );
      assert.ok(seen > 0);
      assert.equal(await numbers.count(), ROWS);
    },
  );

  testWithPool(
    'a connection that the server ends fails its run, and nothing else',
    {},
    async ({ db, numbers }) => {
      const cut = numbers.tap(({ id }) => id === 500 && terminate());
      await assert.rejects(cut.count(), HUNG_UP);
      const rows = Stream.range(ROWS * 3)
        .toAsync()
        .tap((id) => id === ROWS * 2 && terminate())
        .map((id) => ({ id }));
      await assert.rejects(rows.to(db.into('copy')), HUNG_UP);
      await exec('CREATE VIEW slow AS SELECT pg_sleep(50)::text AS id');
      const waiting = assert.rejects(db.table('slow').toArray(), HUNG_UP);
      await until(() => backends("wait_event = 'PgSleep'"));
      await Promise.all([terminate(), waiting]);
      await until(async () => (await backends('true')) === 0);
      assert.equal(await db.table('copy').count(), 0);
    },
  );

  for (const max of [1, 2]) {
    testWithPool(`a pool of ${max} never hangs`, { max }, async ({ pool, db, numbers }) => {
      assert.equal(await numbers.to(db.into('copy')), ROWS);
      assert.equal(await numbers.zip(db.table('copy')).zip(numbers).count(), ROWS);
      const few = numbers.filter(({ id }) => id % 10_000 === 1);
      assert.equal(await few.flatMap(() => few.flatMap(() => few)).count(), 8);
      assert.equal(await few.map(async () => (await pool.query('SELECT 2 AS two')).rows[0].two).sum(), 4);
      const upsert = () => db.into('copy', { upsertOn: 'id' });
      assert.equal(await few.map(({ id }) => Stream.of({ id, note: 'b' }).to(upsert())).sum(), 2);
      const asking = numbers.tap(({ id }) => id === 19_000 && numbers.count());
      assert.equal(await asking.to(upsert()), ROWS);
    });
  }

  testWithPool('a pool of 1 carries more than 16 MB', { max: 1 }, async ({ db, numbers }) => {
    await exec(createNumbers(2100, 'n'.repeat(10_000)));
    await numbers.tap(({ id }) => id === 1 && numbers.count()).to(db.into('copy'));
    assert.equal((await exec('SELECT FROM numbers NATURAL JOIN copy')).rowCount, 2100);
  });

  testWithPool(
    'a load that waits for its own reader fails at the lock timeout',
    { lock_timeout: 50 },
    async ({ db }) => {
      const locked = db
        .query('SELECT * FROM numbers, generate_series(1, 5) FOR UPDATE OF numbers')
        .select('id', 'note');
      await assert.rejects(locked.to(db.into('numbers', { upsertOn: 'id' })), /lock timeout/);
    },
  );

  test('the process exits by itself', async () => {
    await exec(createNumbers(ROWS));
    const { stdout } = await runScript('tests/sql/exiting.mjs', JSON.stringify(context.server.settings));
    assert.equal(stdout, '2\n');
  });
});

for (const mode of ['fast', 'immediate']) {
  test(`a server that stops in mid-read gives an error (${mode})`, async () => {
    const server = await startPostgres();
    const pool = new pg.Pool(server.settings);
    const endless = postgres(pool).query('SELECT generate_series(1, 1000000000) AS id');
    await assert.rejects(endless.tap(({ id }) => id === 1000 && server.stop(mode)).count(), HUNG_UP);
    await assert.rejects(endless.first(), { code: 'ECONNREFUSED' });
    assert.equal(pool.totalCount, 0);
  });
}
