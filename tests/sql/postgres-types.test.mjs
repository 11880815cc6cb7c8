import assert from 'node:assert/strict';
import { test } from 'node:test';
import { col, desc, Stream } from 'millrace';
import { assertRejectsNaming } from '../support/assertions.mjs';
import { created, describeOnPostgres, sqlOf } from './databases.mjs';

process.env.TZ = 'America/St_Johns';
process.env.PGOPTIONS = '-c TimeZone=Asia/Kathmandu';

const UUID = '123e4567-e89b-12d3-a456-426614174000';
const [TIME, DAY] = [new Date('2024-03-10T02:30:00.125Z'), new Date('2024-03-10')];

/** Values that come back as they went in, and that `where` finds. */
const COMPARABLE = {
  smallint: [-32_768, 7],
  numeric: [0.1, -5, 10n ** 30n + 1n],
  real: [0.1, 1.5],
  'double precision': [0.1, 5e-324, 1e300, -Infinity],
  boolean: [true, false],
  text: ['', 'NULL', ' a,"b"\\ '],
  'char(3)': ['ab '],
  uuid: [UUID],
  mood: ['glad', 'sad'],
  positive: [3],
  small_positive: [4],
  timestamptz: [TIME, new Date('0050-01-01'), new Date('-000050-06-01'), new Date('+012000-01-01')],
  timestamp: [TIME, new Date('1800-01-01')],
  date: [DAY],
  time: ['12:30:00'],
};
const OTHERS = {
  numeric: ['0.12345678901234567890123', NaN],
  bytea: [Buffer.of(0, 34, 92, 255), Buffer.of()],
  json: [{ a: [1, '"\\'] }, [1, 2], 'text', 5],
  jsonb: [{ a: null }, [], true],
  'integer[]': [[1, null], [], [[1], [2]]],
  'bigint[]': [[1, 2n ** 60n]],
  'text[]': [['a,b', '"', '\\', 'NULL', '', null]],
  'timestamp[]': [[TIME]],
  'jsonb[]': [[{ a: 1 }, 'text']],
};

describeOnPostgres((context) => {
  const cells = () => context.db.table('cells');

  async function assertRoundTrip(type, values) {
    await context.exec(created('cells', `id serial, value ${type}`));
    await Stream.from([...values, null])
      .map((value) => ({ value }))
      .to(context.db.into('cells'));
    assert.deepEqual(
      await cells()
        .orderBy('id')
        .map(({ value }) => value)
        .toArray(),
      [...values, null],
      type,
    );
  }

  test('values come back as they went in, and are found, in any time zone', async () => {
    await context.exec(`CREATE TYPE mood AS ENUM ('sad', 'glad'); CREATE DOMAIN positive AS integer CHECK (VALUE > 0);
      CREATE DOMAIN small_positive AS positive CHECK (VALUE < 9)`);
    for (const [type, values] of Object.entries(COMPARABLE)) {
      await assertRoundTrip(type, values);
      for (const value of values) {
        assert.deepEqual(await cells().where('value', value).select('value').toArray(), [{ value }], type);
        assert.equal(await cells().where('value', 'in', [value]).count(), 1, type);
      }
    }
    for (const [type, values] of Object.entries(OTHERS)) await assertRoundTrip(type, values);
  });

  test('a time without a zone is UTC, and a date stands for its whole millisecond', async () => {
    await context.exec(
      `${created('cells', 'value timestamp')} INSERT INTO cells VALUES ('2024-03-10 02:30:00.125678')`,
    );
    assert.deepEqual(await cells().where('value', TIME).toArray(), [{ value: TIME }]);
    assert.equal(await cells().where('value', '>', TIME).count(), 0);
    assert.deepEqual(await context.db.query('SELECT $1::timestamp AS value', [TIME]).toArray(), [
      { value: TIME },
    ]);
  });

  test('an enum and a uuid compare as their text', async () => {
    await context.exec("CREATE TYPE size AS ENUM ('small', 'large')");
    await assertRoundTrip('size', ['small', 'large']);
    assert.deepEqual(
      [await cells().min('value'), await cells().where('value', 'huge').count()],
      ['large', 0],
    );
    await assertRoundTrip('uuid', [UUID]);
    assert.deepEqual(
      [await cells().where('value', 'a').count(), await cells().where('value', 'startsWith', '123').count()],
      [0, 1],
    );
  });

  test('JSON in a pushed step is refused, and a field inside it is read in memory', async () => {
    await assertRoundTrip('jsonb', [{ a: 1 }, { a: 2 }]);
    await assertRejectsNaming(cells().where('value', 1).count(), TypeError, '"value"', 'callback');
    assert.equal(await cells().where(col('value', 'a').eq(2)).count(), 1);
    assert.equal(await cells().whereNull('value').count(), 1);
  });

  test('a value that its column would not keep fails the load', async () => {
    for (const [type, value] of [
      ['date', TIME],
      ['integer', 1.5],
      ['varchar(2)', 'abc'],
      ['varchar(2)[]', ['abc']],
      ['text', 'a\0'],
    ]) {
      await context.exec(created('cells', `value ${type}`));
      await assert.rejects(
        Stream.of({ value }).to(context.db.into('cells')),
        /date column|invalid|too long/,
        type,
      );
    }
  });

  test('an index serves the largest values of a column that may hold null or NaN', async () => {
    await context.exec(`${created('cells', 'a float8 UNIQUE, b integer UNIQUE')}
      INSERT INTO cells SELECT n, n FROM generate_series(1, 5000) AS n; ANALYZE cells`);
    for (const field of ['a', 'b']) {
      const top = cells().orderBy(desc(field)).take(10);
      assert.equal(await top.min(field), 4991);
      const plan = await context.db
        .query(`EXPLAIN ANALYZE ${sqlOf(top).replace(/\$\d/g, 10)}`)
        .map(Object.values)
        .join('\n');
      assert.match(plan, /Index Scan Backward/);
      assert.doesNotMatch(plan, /Seq Scan.*actual/);
    }
  });

  test('a table with a dropped column is copied through a view', async () => {
    await context.exec(`CREATE TABLE old (gone text, id serial, note text DEFAULT 'none'); ALTER TABLE old DROP gone;
      CREATE VIEW recent AS SELECT * FROM old`);
    await Stream.of({ note: 'a' }, {}).to(context.db.into('recent'));
    assert.deepEqual(await context.db.table('old').toArray(), [
      { id: 1, note: 'a' },
      { id: 2, note: 'none' },
    ]);
  });
});
