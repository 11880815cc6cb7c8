import { refuse } from '../../arguments.js';
import { databaseOf } from '../database.js';
import type { Database } from '../types.js';
import { Connections } from './connections.js';
import type { PostgresPool } from './driver.js';
import { loader } from './loader.js';
import { PostgresRun } from './reader.js';

/**
 * The tables behind a `Pool` of pg, as asynchronous streams. A run borrows a connection and always returns it.
 * Streaming needs the package pg-cursor too.
 *
 * @example
 * const db = postgres(new pg.Pool());
 * await db.table('orders').where('city', 'Kiel').count(); // 2
 */
export function postgres(pool: PostgresPool): Database<'async'> {
  if (typeof pool?.connect !== 'function' || typeof pool.totalCount !== 'number') {
    refuse(TypeError, 'postgres', 'a Pool of pg, as in postgres(new pg.Pool({ … }))', pool);
  }
  const connections = Connections.of(pool);
  return databaseOf({
    dialect: 'postgres',
    asynchronous: true,
    read: (reading, query) => new PostgresRun(connections, reading, query),
    load: (path, upsertOn, signals) => loader(connections, path, upsertOn, signals),
  });
}
