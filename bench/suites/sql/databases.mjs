// Makes the tables, in the process that runs the suite. The measured processes find them through the environment.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { startPostgres } from '../../../tests/sql/server.mjs';

const COLUMNS = 'id integer PRIMARY KEY, customer integer, city text, amount double precision, note text';
// Quarters add up exactly in any order.
const CELLS = "n, n * 7 % 5003, 'city ' || n % 97, n * 37 % 1000003 / 4.0, 'order number ' || n";

const NUMBERS = {
  postgres: (size) => `generate_series(1, ${size}::int8) AS n`,
  sqlite: (size) =>
    `(WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT ${size}) SELECT n FROM numbers)`,
};

const cleanUps = [];
const opened = {};

const OPEN = {
  async postgres() {
    // Scans that start where another stopped, and a vacuum in the background, would differ between contenders.
    const server = await startPostgres({ fsync: 'off', autovacuum: 'off', synchronize_seqscans: 'off' });
    process.env.MILLRACE_BENCH_POSTGRES = JSON.stringify(server.settings);
    const client = new pg.Client(server.settings);
    await client.connect();
    cleanUps.push(() => client.end().finally(() => server.stop('immediate')));
    return (sql) => client.query(sql);
  },
  async sqlite() {
    const { DatabaseSync } = await import('node:sqlite');
    const folder = mkdtempSync(join(tmpdir(), 'millrace-bench-'));
    process.env.MILLRACE_BENCH_SQLITE = join(folder, 'orders.db');
    const database = new DatabaseSync(process.env.MILLRACE_BENCH_SQLITE);
    cleanUps.push(() => {
      database.close();
      rmSync(folder, { recursive: true });
    });
    return (sql) => database.exec(sql);
  },
};

const filled = new Set();

/** Afterwards there are an empty table `loaded`, and a table `orders_<size>` for each size. */
export async function prepareTables(dialect, sizes) {
  opened[dialect] ??= await OPEN[dialect]();
  const exec = opened[dialect];
  await exec(`CREATE TABLE IF NOT EXISTS loaded (${COLUMNS})`);
  for (const size of sizes.filter((size) => !filled.has(dialect + size))) {
    filled.add(dialect + size);
    const kind = dialect === 'postgres' ? 'UNLOGGED TABLE' : 'TABLE';
    await exec(`CREATE ${kind} orders_${size} (${COLUMNS});
      INSERT INTO orders_${size} SELECT ${CELLS} FROM ${NUMBERS[dialect](size)}`);
    if (dialect === 'postgres') await exec(`VACUUM ANALYZE orders_${size}`);
  }
}

export async function cleanUp() {
  for (const action of cleanUps.splice(0)) await action();
}
