import assert from 'node:assert/strict';
import { test } from 'node:test';
import { col } from 'millrace';
import { parseCsv } from 'millrace/io';
import { describeOnEachClassAndEngine } from '../support/plans-settings.mjs';

const cities = [{ id: 1, name: 'Kiel' }, { id: null }, {}, { id: new Date(5), name: 'dated' }, { id: 'x' }];

describeOnEachClassAndEngine((from) => {
  test('keys are equal as in a Map, dates by time, and null matches nothing', async () => {
    const rows = [1, '1', new Date(5), 5, null, undefined].map((id) => Object.freeze({ id }));
    const joined = await from(rows).lookup(cities, { on: 'id', as: 'city' }).toArray();
    assert.deepEqual(
      joined.map(({ city }) => city),
      [cities[0], null, cities[3], null, null, null],
    );
  });

  test('the other side may have its own field, and any name stays an own field', async () => {
    const [row] = await from([{ at: { n: 1 } }])
      .lookup(cities, { on: col('at', 'n'), otherField: 'id', as: '__proto__' })
      .toArray();
    assert.deepEqual(Object.entries(row), [
      ['at', { n: 1 }],
      ['__proto__', cities[0]],
    ]);
  });

  test('the table is built once in each run', async () => {
    let reads = 0;
    const other = () => (reads++ === 0 ? cities : []);
    const joined = from([{ id: 1 }, { id: 1 }])
      .lookup(other, { on: 'id', as: 'city' })
      .whereNotNull('city');
    assert.deepEqual([await joined.count(), await joined.count(), reads], [2, 0, 2]);
  });

  const match = (id, other, more) =>
    from([{ id }])
      .lookup(other, { on: 'id', as: 'city', ...more })
      .map((row) => row.city)
      .first();

  test('text on one side only is an error, not a row without a match', async () => {
    await assert.rejects(async () => match('1', [{ id: 1 }]), { name: 'TypeError', message: /"1".*types/ });
    await assert.rejects(async () => match(1, [{ id: '1' }]), { name: 'TypeError', message: /key 1,/ });
    assert.equal(await match(null, [{ id: '1' }]), null);
    assert.equal(await match(1, [{ id: 2n ** 60n }]), null);
  });

  test('a bigint matches the number that equals it', async () => {
    const big = 2n ** 53n;
    assert.deepEqual(await match(1n, [{ id: 1 }]), { id: 1 });
    assert.deepEqual(await match(1, [{ id: 1n }]), { id: 1n });
    assert.deepEqual(await match(big + 1n, [{ id: big }, { id: big + 1n }]), { id: big + 1n });
    assert.equal(await match(big + 1n, [{ id: 2 ** 53 }]), null);
  });

  test('another source in which no item has the field is an error', async () => {
    const unknown = { code: 'UNKNOWN_FIELD', message: /otherField/ };
    for (const other of [[{ ID: 1 }], parseCsv('ID,n\n1,2'), new Map([[1, {}]]), 'cities.csv'])
      await assert.rejects(async () => match(1, other), unknown);
    await assert.rejects(async () => match(1, cities, { otherField: 'code' }), unknown);
    for (const other of [[], [{ id: null }], [{ id: null }, {}]]) assert.equal(await match(1, other), null);
  });

  test('errors name the key', async () => {
    const run = async (other, more) =>
      from([{ id: '7' }])
        .lookup(other, { on: 'id', as: 'city', ...more })
        .count();
    await assert.rejects(run(cities, { required: true }), { code: 'NO_MATCH', message: /"7"/ });
    await assert.rejects(run([{ id: new Date(0) }, { id: new Date(0) }]), {
      code: 'DUPLICATE_KEY',
      message: /1970/,
    });
    for (const option of ['on', 'as'])
      await assert.rejects(run([], { [option]: undefined }), new RegExp(`${option} to be`));
    await assert.rejects(run(5), /lookup/);
  });
});

test("a reader's rows can stand on both sides, and later steps can use the new field", () => {
  const joined = parseCsv('code,n\nKI,1\nUL,2')
    .where('n', '1')
    .lookup(parseCsv('code,name\nKI,Kiel'), { on: 'code', as: 'city' });
  assert.deepEqual(joined.map(col('city', 'name')).toArray(), ['Kiel']);
  assert.match(joined.explain(), /pushed down into the CSV parser\n {2}\.lookup\(code, "city"/);
});
