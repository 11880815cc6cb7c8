// What explain() shows. None of it needs a server, or a table.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agg, col, desc } from 'millrace';
import { readCsv } from 'millrace/io';
import { postgres, sqlite } from 'millrace/sql';
import pg from 'pg';
import { assertThrowsNaming } from '../support/assertions.mjs';
import { SQLITE_DRIVERS, sqlOf } from './databases.mjs';

const pool = new pg.Pool({ stream: () => assert.fail('It connected.') });
const db = postgres(pool);
const orders = db.table('orders');
const { signal } = new AbortController();

const STATEMENTS = {
  'a bare table': [orders, 'SELECT * FROM "orders"'],
  'a table in a schema': [db.table(['a.b', 'c"d']), 'SELECT * FROM "a.b"."c""d"'],
  'every clause': [
    orders.where('city', 'Kiel').orderBy(desc('amount')).select('id').drop(5).take(10),
    'SELECT "id" FROM "orders" WHERE "city" = $1::text ORDER BY "amount" DESC NULLS LAST LIMIT $2::int8 OFFSET $3::int8',
  ],
  'where, then take': [
    orders.where('id', '>', 3).take(10),
    'SELECT * FROM "orders" WHERE "id" > $1::int8 LIMIT $2::int8',
  ],
  'take, then where': [
    orders.take(10).where('id', '>', 3),
    'SELECT * FROM (SELECT * FROM "orders" LIMIT $1::int8) AS _1 WHERE "id" > $2::int8',
  ],
  'take, then drop': [
    orders.take(10).drop(3),
    'SELECT * FROM (SELECT * FROM "orders" LIMIT $1::int8) AS _1 OFFSET $2::int8',
  ],
  'where after groupBy': [
    orders.groupBy('city', { orders: agg.count() }).where('orders', '>', 1),
    'SELECT "city", count(*) AS _1 FROM "orders" GROUP BY "city" HAVING count(*) > $1::int8',
  ],
  'a list of any length': [
    orders.where(
      'id',
      'in',
      Array.from({ length: 100_000 }, (_, id) => id + 1),
    ),
    'SELECT * FROM "orders" WHERE "id" = ANY($1::int8[])',
  ],
  'nothing after a callback': [orders.filter(Boolean).where('id', 1).take(1), 'SELECT * FROM "orders"'],
  'no nested field': [orders.where(col('user', 'name').eq('Ada')), 'SELECT * FROM "orders"'],
  'past withSignal': [
    orders.withSignal(signal).where('id', 1).take(1),
    'SELECT * FROM "orders" WHERE "id" = $1::int8 LIMIT $2::int8',
  ],
};

for (const [title, [stream, expected]] of Object.entries(STATEMENTS)) {
  test(`the statement: ${title}`, () => assert.equal(sqlOf(stream), expected));
}

test('SQLite gets its own dialect, and values are listed apart from it', () => {
  const [[, Driver]] = SQLITE_DRIVERS;
  const connection = new Driver(':memory:');
  const stream = sqlite(connection).table('orders').where('city', 'contains', "o'%").orderBy('id').drop(2);
  connection.close();
  assert.equal(
    sqlOf(stream),
    'SELECT * FROM "orders" WHERE instr("city", ?) > 0 ORDER BY "id" NULLS LAST LIMIT -1 OFFSET ?',
  );
  assert.match(stream.explain(), /^parameters: "o'%", 2$/m);
});

test('withSignal does not stand in the way of the CSV parser either', () => {
  assert.match(readCsv('a.csv').withSignal(signal).where('a', 'b').explain(), /\.where\(.*pushed down/);
});

test('nothing connects before a terminal', () => {
  orders.where('id', 1).explain();
  db.query('SELECT 1').take(1).explain();
  db.into('orders');
  assert.equal(pool.totalCount, 0);
});

test('bad arguments are refused at once', () => {
  for (const name of ['', 'a\0b', '\ud800', 1, [], ['a', 'b', 'c'], undefined]) {
    assertThrowsNaming(() => db.table(name), TypeError, 'table', '[schema, name]');
    assertThrowsNaming(() => db.into(name), TypeError, 'into', '[schema, name]');
  }
  assertThrowsNaming(() => db.query(' '), TypeError, 'statement');
  assertThrowsNaming(() => db.query('SELECT $1', { id: 1 }), TypeError, 'list of parameters');
  assertThrowsNaming(() => db.into('orders', { upsertOn: [] }), TypeError, 'upsertOn');
  assertThrowsNaming(() => db.into('orders', { upsert: 'id' }), TypeError, 'upsertOn');
  assertThrowsNaming(() => postgres(new pg.Client()), TypeError, 'Pool');
  assertThrowsNaming(() => sqlite('shop.db'), TypeError, 'open database');
});
