import { refuse } from '../../arguments.js';
import { databaseOf } from '../database.js';
import type { Database } from '../types.js';
import { Session, type SqliteConnection } from './driver.js';
import { loader } from './loader.js';
import { SqliteRun } from './reader.js';

/**
 * The tables of an open database of `node:sqlite` or better-sqlite3, as synchronous streams. You close the database.
 *
 * @example
 * const db = sqlite(new DatabaseSync('shop.db'));
 * db.table('orders').where('city', 'Kiel').count(); // 2
 */
export function sqlite(database: SqliteConnection): Database<'sync'> {
  if (typeof database?.prepare !== 'function' || typeof database.exec !== 'function') {
    refuse(TypeError, 'sqlite', 'an open database of node:sqlite or better-sqlite3', database);
  }
  const session = Session.of(database);
  return databaseOf({
    dialect: 'sqlite',
    asynchronous: false,
    read: (reading, query) => new SqliteRun(session, reading, query),
    load: (path, upsertOn) => loader(session, path, upsertOn),
  });
}
