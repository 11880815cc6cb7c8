import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { inspectCsv, readCsv } from 'millrace/io';
import { parallel } from 'millrace/parallel';
import { chunksOf, saved } from '../support/inputs.mjs';

const inspect = (text, options) => inspectCsv(new Blob([text]), options);

describe('inspectCsv', () => {
  test('tells what readCsv will find, and types that it accepts', async () => {
    const path = saved('Sales;;;\n\nid;price;day;paid\n007;1,5;31.01.2024;yes\n12;;01.02.2024;no\n');
    const { types, ...found } = await inspectCsv(path);
    const rows = await readCsv(path).toArray();
    assert.deepEqual(found, { delimiter: ';', columns: ['id', 'price', 'day', 'paid'], rows });
    assert.deepEqual(await readCsv(path, { types }).toArray(), [
      { id: '007', price: 1.5, day: new Date('2024-01-31'), paid: true },
      { id: '12', price: null, day: new Date('2024-02-01'), paid: false },
    ]);
  });

  test('its types refuse a code beyond the rows that it saw', async () => {
    for (const code of ['01067', ' 007', '+4930123456']) {
      const path = saved(`zip,town\n${'10115,Berlin\n0,-\n0.5,-\n'.repeat(500)}${code},Dresden\n`);
      const { types } = await inspectCsv(path);
      const refusal = { name: 'ParseError', line: 1502, column: 'zip', message: /looks like a code/ };
      await assert.rejects(readCsv(path, { types }).sum('zip'), refusal);
      await assert.rejects(parallel(readCsv(path, { types }), { partSize: 4096 }).count(), refusal);
      assert.equal((await readCsv(path, { types: { ...types } }).last()).zip, Number(code));
    }
  });

  test('suggests no type that would damage a cell or guess at it', async () => {
    for (const [cell, type, options] of [
      ['007', 'string'],
      ['9007199254740993', 'string'],
      ['+4930123456', 'string'],
      ['12e345', 'string'],
      ['', 'string'],
      ['1,234', 'string'],
      ['1,234', 'number', { decimal: ',' }],
      ['03/04/2024', 'string'],
      ['03/04/2024', 'date', { dateOrder: 'dmy' }],
    ]) {
      assert.equal((await inspect(`a,b\n"${cell}",x\n`, options)).types.a, type, cell);
    }
  });

  test('looks at exactly 1,000 rows however they arrive, and shows 20', async () => {
    const bytes = Buffer.from(`a,b\n${'1,2\n'.repeat(999)}1,é\nx,2\nbad\n`);
    for (const size of [7, 4096, bytes.length]) {
      const { types, rows } = await inspectCsv(chunksOf(bytes, size));
      assert.deepEqual([types, rows.length], [{ a: 'number', b: 'string' }, 20]);
    }
  });

  test('closes an endless input', async () => {
    let isClosed = false;
    function* endless() {
      try {
        for (;;) yield Buffer.from('1,2\n');
      } finally {
        isClosed = true;
      }
    }
    assert.deepEqual([(await inspectCsv(endless())).columns, isClosed], [['1', '2'], true]);
  });

  test('follows header and nulls', async () => {
    assert.deepEqual(await inspect('1|x\nNA|y|2\n', { header: false, nulls: ['NA'] }), {
      delimiter: '|',
      columns: ['0', '1', '2'],
      rows: [
        ['1', 'x'],
        [null, 'y', '2'],
      ],
      types: { 0: 'number', 1: 'string', 2: 'number' },
    });
    const { types } = await inspect('x,1\n', { header: [null, '__proto__'] });
    assert.deepEqual(Object.entries(types), [['__proto__', 'number']]);
  });

  test('describes an input without rows', async () => {
    assert.deepEqual(await inspect(''), { delimiter: ',', columns: [], rows: [], types: {} });
    assert.deepEqual((await inspect('a\tb')).types, { a: 'string', b: 'string' });
  });

  test('rejects a bad record unless onBadRecord takes it, and a bad option', async () => {
    const [text, lines] = ['a,b\n1,2\nx\n3,4\n', []];
    await assert.rejects(inspect(text), { name: 'ParseError', line: 3 });
    const { types } = await inspect(text, { onBadRecord: ({ line }) => lines.push(line) });
    assert.deepEqual([types, lines], [{ a: 'number', b: 'number' }, [3]]);
    await assert.rejects(inspect(text, { types: {} }), { name: 'TypeError', message: /inspectCsv.*types/ });
  });
});
