import assert from 'node:assert/strict';
import { join } from 'node:path';
import { beforeEach, test } from 'node:test';
import { col, Stream } from 'millrace';
import { sqlite } from 'millrace/sql';
import { assertThrowsExactly, assertThrowsNaming, throwing } from '../support/assertions.mjs';
import { folderFor } from '../support/written.mjs';
import { CREATE_ORDERS, created, createNumbers, describeOnSqlite, ORDERS } from './databases.mjs';

describeOnSqlite(({ db, connection, Driver }) => {
  const exec = (sql) => connection.exec(sql);
  const orders = db.table('orders');
  beforeEach(() => exec(CREATE_ORDERS));

  test('nothing is queried before a terminal, and only the rows that are pulled', () => {
    const [later, seen] = [db.table('later').filter(Boolean).take(2), []];
    connection.function('see', (id) => seen.push(id));
    exec('CREATE TEMP VIEW later AS SELECT see(id) AS id FROM orders');
    later.explain();
    assert.deepEqual(seen, []);
    later.toArray();
    assert.deepEqual(seen, [1, 2]);
  });

  test('empty text is not loaded into a numeric column', () => {
    assertThrowsNaming(() => Stream.of({ id: 9, amount: '' }).toSync(db.into('orders')), TypeError, 'amount');
  });

  test('an early exit or an error ends the statement', () => {
    const failure = new Error('The callback broke.');
    for (const stream of [orders, db.query('SELECT * FROM orders')]) {
      for (const end of [
        () => stream.some(Boolean),
        () => assertThrowsExactly(() => stream.forEach(throwing(failure)), failure),
        () => {
          for (const _ of stream) break;
        },
      ]) {
        end();
        // Both drivers refuse this while a statement is open.
        exec(CREATE_ORDERS);
      }
    }
  });

  test('one stream runs inside itself', () => {
    const ids = orders.map(({ id }) => id);
    assert.equal(ids.flatMap(() => ids).sum(), 75);
    assert.equal(ids.zip(ids, (a, b) => a * b).sum(), 55);
  });

  test('a callback loads into the table that is being read, also past 16 MB', () => {
    exec(createNumbers(2100, 'n'.repeat(10_000)));
    const ids = db
      .table('numbers')
      .tap(({ id }) => id % 700 === 1 && Stream.of({ id: id + 5000 }).toSync(db.into('numbers')));
    assert.deepEqual(
      ids.map(({ id, note }) => id + note.length).toArray(),
      Stream.range(10_001, 12_101).toArray(),
    );
    exec(created('copy', 'id integer, note text'));
    assert.equal(db.table('numbers').toSync(db.into('copy')), 2103);
    assert.deepEqual(db.table('copy').toArray(), db.table('numbers').toArray());
  });

  test('values in both directions', () => {
    exec(created('kinds', 'a, b text'));
    const bytes = Uint8Array.of(0, 255);
    const given = [true, false, new Date(0), { a: [1] }, 5, 0.5, 'a\0b', bytes];
    Stream.from(given)
      .map((a) => ({ a, b: 5 }))
      .toSync(db.into('kinds'));
    const stored = db.table('kinds').map(({ a }) => (a instanceof Uint8Array ? [...a] : a));
    assert.deepEqual(stored.toArray(), [
      1,
      0,
      '1970-01-01T00:00:00.000Z',
      '{"a":[1]}',
      5,
      0.5,
      'a\0b',
      [0, 255],
    ]);
    assert.equal(db.table('kinds').first().b, '5');
    assert.equal(db.table('kinds').take(2).where('a', 1).count(), 1);
    for (const a of [NaN, 2n ** 63n, new Date(NaN)])
      assertThrowsNaming(() => Stream.of({ a }).toSync(db.into('kinds')), TypeError, 'into');
  });

  test('letter case counts, also once a column has a collation', () => {
    const words = db.table('words');
    for (const collation of ['', 'COLLATE NOCASE']) {
      exec(`${created('words', `word text ${collation}`)} INSERT INTO words VALUES ('a'), ('A')`);
      assert.deepEqual([words.where('word', 'a').count(), words.groupBy('word', {}).count()], [1, 2]);
    }
  });

  test('named parameters', () => {
    assert.deepEqual(db.query('SELECT * FROM orders WHERE id = :id', { id: 2 }).toArray(), [ORDERS[1]]);
  });

  test('a parameter without a value is an error, and so is a second statement', () => {
    for (const [text, parameters, message] of [
      ['SELECT ?, ?', [1], /parameter/],
      ['SELECT ?', undefined, /parameter/],
      ['SELECT :a, $b', { a: 1 }, /\bb\b/],
      ['SELECT :a, ?', { a: 1 }, /parameter/],
      ['SELECT ?2', [1], /parameter/],
      ['SELECT ?3, ?', [1, 2, 3], /parameter/],
      ['SELECT ?', [new Date(0)], /bind/],
      ['-- SELECT 1\n;', [], /needs a statement/],
      ['SELECT 1; DELETE FROM orders', [], /statement/],
    ]) {
      assert.throws(() => db.query(text, parameters).toArray(), message);
    }
    const text = `SELECT '?'':x' AS "?", /* ? */ ? AS a$b, :c AS [@d] -- ?\n; -- ;x`;
    assert.deepEqual(db.query(text, [{ c: 2 }, null]).first(), { '?': "?':x", a$b: null, '@d': 2 });
  });

  test('what the driver can bind is not refused', () => {
    const statements = [
      ['SELECT length(?) AS n', [Float32Array.of(1, 2)]],
      ['SELECT 8 AS n -- \r?\u2028:x\n; -- \u2028x', []],
      ['SELECT :a + ? + :a AS n', [{ a: 3 }, 2]],
    ];
    // better-sqlite3 takes a number for a name.
    if (Driver.name === 'DatabaseSync')
      statements.push(['SELECT ? + ?1 AS n', [4]], ['SELECT :a + ?2 + ?02 AS n', [{ a: 2 }, 3]]);
    for (const [text, parameters] of statements)
      assert.deepEqual(db.query(text, parameters).first(), { n: 8 });
  });

  test('no stored value equals a boolean, so asking for one is an error', () => {
    for (const condition of [col('id').eq(true), col('id').ne(false), col('id').isIn([true])])
      assertThrowsNaming(() => orders.where(condition).count(), TypeError, '"id"', '1 and 0');
    assert.equal(orders.where(col('id').gt(3).eq(true)).count(), 2);
  });

  test('a date is compared with milliseconds, and never with a date stored as text', () => {
    const [early, late] = [new Date(1000), new Date(2000)];
    for (const type of ['text', 'datetime', 'integer', 'numeric']) {
      exec(created('times', `at ${type}`));
      const load = (at) => Stream.of({ at }).toSync(db.into('times'));
      const conditions = [col('at').lt(late), col('at').eq(early), col('at').isIn([early])];
      const counts = conditions.map((condition) => () => db.table('times').where(condition).count());
      load(early.getTime());
      if (type !== 'text') for (const count of counts) assert.equal(count(), 1);
      load(early);
      for (const count of counts) assertThrowsNaming(count, TypeError, '"at"', 'text');
    }
  });

  test('stray text in a numeric column is an error where it would count', () => {
    exec("UPDATE orders SET amount = 'n/a', city = NULL WHERE id = 2");
    for (const action of [
      () => orders.sum('amount'),
      () => orders.average('amount'),
      () => orders.max('amount'),
      () => orders.where('amount', '>', 6).toArray(),
      () => orders.where(col('amount').add(1).lt(3)).count(),
    ]) {
      assertThrowsNaming(action, TypeError, '"amount"', 'text');
    }
    assert.equal(orders.where('amount', '<', 6).count(), 2);
    assert.equal(orders.whereNotNull('city').sum('amount'), 17.5);
  });

  test('a temporary table hides a table from then on, and a change that was rolled back is forgotten', () => {
    assert.deepEqual(orders.first(), ORDERS[0]);
    exec('CREATE TEMP TABLE orders AS SELECT 7 AS other');
    assert.deepEqual(orders.first(), { other: 7 });
    exec('DROP TABLE temp.orders; BEGIN; ALTER TABLE orders ADD a');
    assert.deepEqual(orders.first(), { ...ORDERS[0], a: null });
    exec('ROLLBACK; ALTER TABLE orders ADD b');
    assert.deepEqual(orders.first(), { ...ORDERS[0], b: null });
  });

  test("a load joins the caller's transaction, and a failed one leaves that open", () => {
    exec('BEGIN; DELETE FROM orders WHERE id = 5');
    assert.throws(() => Stream.of({ id: 8 }, { id: 1 }).toSync(db.into('orders')), /UNIQUE/);
    Stream.of({ id: 9 }).toSync(db.into('orders'));
    assert.equal(orders.map(({ id }) => id).join(''), '12349');
    exec('ROLLBACK');
    assert.deepEqual(orders.toArray(), ORDERS);
  });

  test('a load into a locked database fails, and leaves no transaction open', (t) => {
    const path = join(folderFor(t), 'shop.db');
    const [own, other] = [0, 1].map(() => new Driver(path, { timeout: 0 }));
    own.exec(CREATE_ORDERS);
    const load = () => Stream.of({ id: 9 }).toSync(sqlite(own).into('orders'));
    // A reader only stands in the way of the commit.
    for (const lock of ['BEGIN IMMEDIATE', 'BEGIN; SELECT * FROM orders']) {
      other.exec(lock);
      assert.throws(load, /locked/);
      other.exec('ROLLBACK');
      own.exec('BEGIN; ROLLBACK');
      assert.deepEqual(sqlite(own).table('orders').toArray(), ORDERS);
    }
    load();
    assert.equal(sqlite(other).table('orders').count(), 6);
    own.close();
    other.close();
  });

  test('a database that is closed in mid-read gives an error', () => {
    const own = new Driver(':memory:');
    own.exec(CREATE_ORDERS);
    assert.throws(
      () =>
        sqlite(own)
          .table('orders')
          .tap(({ id }) => id === 2 && own.close())
          .count(),
      /finalized|busy|not open/,
    );
  });
});
