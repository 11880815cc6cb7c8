import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Stream } from 'millrace';
import { parseCsv, readCsv, writeCsv } from 'millrace/io';
import { assertThrowsNaming, throwing } from '../support/assertions.mjs';
import { atEveryCut } from '../support/cuts.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { chunksOf, saved } from '../support/inputs.mjs';
import { Random } from '../support/random.mjs';
import { written } from '../support/written.mjs';

const read = atEveryCut(parseCsv, readCsv);
const ARRAYS = { header: false };
const NUMBER_B = { types: { b: 'number' } };

describe('at every cut', () => {
  for (const [title, text, items, options] of [
    ['no input', '', []],
    ['a header alone', 'a,b\n', []],
    ['no last line end', 'a,b\n1,2', [{ a: '1', b: '2' }]],
    ['an empty last cell', 'a,b\n1,', [{ a: '1', b: '' }]],
    ['a BOM before a quote', '\ufeff"a",b\n1,2\n', [{ a: '1', b: '2' }]],
    ['CRLF after a quote', 'x,"y"\r\n', [['x', 'y']], ARRAYS],
    [
      'mixed line ends',
      'a,b\rc,d\r\ne,f\n',
      [
        ['a', 'b'],
        ['c', 'd'],
        ['e', 'f'],
      ],
      ARRAYS,
    ],
    ['blank rows', '\na,b\n\r\n,\n \n1,2\n\n', [{ a: '1', b: '2' }]],
    ['a row of quoted nothing', 'a,b\n"",\n', [{ a: '', b: '' }]],
    ['delimiters and line ends in quotes', 'a,b\n"1,\r\n2","\n"', [{ a: '1,\r\n2', b: '\n' }]],
    ['doubled quotes', 'a,b\n"""","x ""y"""\n', [{ a: '"', b: 'x "y"' }]],
    [
      'quotes inside unquoted cells',
      'a,b\n5" nail,x""\n6",y',
      [
        { a: '5" nail', b: 'x""' },
        { a: '6"', b: 'y' },
      ],
    ],
    ['spaces around quotes', 'a,b\n "1,2" ,"3"', [{ a: '1,2', b: '3' }]],
    ['characters of every length', 'é,😀\n€😀,\ufeffz', [{ é: '€😀', '😀': '\ufeffz' }]],
    ['rows of any width', 'a,b\nc\nd,e,f', [['a', 'b'], ['c'], ['d', 'e', 'f']], ARRAYS],
    ['given names', '1,2,3', [{ a: '1', c: '3' }], { header: ['a', null, 'c'] }],
    ['another delimiter', 'a:b\n1,2:"3:4"', [{ a: '1,2', b: '3:4' }], { delimiter: ':' }],
    ['comments', '// "x\na,b\n//,\r\n/1,"\n//"\n//', [{ a: '/1', b: '\n//' }], { comment: '//' }],
    ['a footer', 'a,b\n1,2\n\nTotal,x,\nby me\n', [{ a: '1', b: 2 }], { ...NUMBER_B, skipFooter: 2 }],
    ['a footer longer than the table', 'a,b\n1,2', [], { skipFooter: 2 }],
    [
      'nulls',
      'a,b\nNA,-\nNAN,1',
      [
        { a: null, b: null },
        { a: 'NAN', b: 1 },
      ],
      { ...NUMBER_B, nulls: ['NA', '-'] },
    ],
    ['a name in types in another case', 'a," B "\nx,2', [{ a: 'x', b: 2 }], NUMBER_B],
    [
      'types by position',
      'x,1\ny,\nz',
      [['x', 1], ['y', null], ['z']],
      { ...ARRAYS, types: { 1: 'number' } },
    ],
    [
      'every type, full and empty',
      's,n,i,b,d,f,t\n007,"-1.5",9007199254740993,TRUE,2024-03-04 05:06,a|b,x\n,,,,,,y',
      [
        {
          s: '007',
          n: -1.5,
          i: 2n ** 53n + 1n,
          b: true,
          d: new Date('2024-03-04T05:06Z'),
          f: ['a', 'b'],
          t: 'x',
        },
        { s: null, n: null, i: null, b: null, d: null, f: null, t: 'y' },
      ],
      {
        types: {
          s: 'string',
          n: 'number',
          i: 'bigint',
          b: 'boolean',
          d: 'date',
          f: (cell) => cell.split('|'),
        },
      },
    ],
  ]) {
    test(title, async () => assert.deepEqual(await read(text, options), { items, error: undefined }));
  }

  // The row before the fault spans two lines, so the fault is in the third record but on line 4.
  const before = 'a,b\r\n"x""\r\ny",1\r';
  const [first, last] = [
    { a: 'x"\r\ny', b: 1 },
    { a: 'z', b: 2 },
  ];
  const strict = (cell) => (/^\d$/.test(cell) ? Number(cell) : assert.fail('no digit'));

  for (const [title, row, words, column, options] of [
    ['a row that is too wide', 'p,1,q', /3 cells.*has 2/],
    ['a row that is too narrow', 'p', /1 cell,.*skipFooter/],
    ['text after a closing quote', '"p"q,1', /follows the quote/],
    ['a cell that is no number', 'p,NaN!', /"NaN!"/, 'b'],
    ['an ambiguous number', 'p,"1,234"', /decimal/, 'b'],
    ['a cell that a function refuses', 'p,q', /refused.*no digit/, 'b', { types: { b: strict } }],
    ['a cell that a function makes NaN', 'p,q', /NaN/, 'b', { types: { b: Number } }],
  ]) {
    test(`${title} is an error in its place, which onBadRecord can skip`, async () => {
      const text = `${before}${row}\nz,2`;
      const { items, error } = await read(text, options ?? NUMBER_B);
      assert.deepEqual([items, error.name, error.line, error.column], [[first], 'ParseError', 4, column]);
      assert.match(error.message, words);
      const skipped = await read(text, { ...(options ?? NUMBER_B), skipping: true });
      assert.deepEqual(skipped, { items: [first, error, last], error: undefined });
    });
  }

  for (const [title, rest, words] of [
    ['a quote that never closes', '"p,1\nz,2', /never closes/],
    ['a byte that is not UTF-8', 'caf\xe9,1\nz,2', /encoding/],
    ['a record past maxRecordBytes', `"${'p\n'.repeat(10)}",1\nz,2`, /maxRecordBytes/],
  ]) {
    test(`${title} ends the run even with onBadRecord`, async () => {
      const options = { ...NUMBER_B, maxRecordBytes: 20, skipping: true };
      const { items, error } = await read(Buffer.from(before + rest, 'latin1'), options);
      assert.deepEqual([items, error.name, error.line], [[first], 'ParseError', 4]);
      assert.match(error.message, words);
    });
  }

  test('a name in types that matches nothing lists the columns', async () => {
    const { error } = await read('a,c\n1,2', NUMBER_B);
    assert.equal(error.code, 'UNKNOWN_FIELD');
    assert.match(error.message, /"b".*"a", "c"/);
  });
});

describe('options', () => {
  test('bad ones are refused at the call, by name', () => {
    for (const options of [
      { header: 'yes' },
      { header: ['a', 'a'] },
      { delimiter: '::' },
      { delimiter: '"' },
      { comment: '' },
      { nulls: 'NA' },
      { types: ['number'] },
      { skipFooter: 1001 },
      { skipLines: -1 },
      { decimal: ';' },
      { dateOrder: 'us' },
      { maxRecordBytes: 0 },
      { onBadRecord: true },
      { separator: ';' },
    ]) {
      assertThrowsNaming(() => parseCsv('a', options), Error, 'parseCsv', Object.keys(options)[0]);
    }
    assertThrowsNaming(() => parseCsv('a', { types: { a: 'int' } }), Error, 'int', 'number');
  });

  test('without a header, types takes only positions', () => {
    for (const key of ['b', '01', '+1', '-1']) {
      const rows = parseCsv('1,2,3', { header: false, types: { 2: 'number', [key]: 'number' } });
      assert.throws(() => rows.toArray(), { code: 'UNKNOWN_FIELD', message: /positions from 0/ });
    }
  });

  test('a later change to them does not reach a stream', () => {
    const options = { header: ['a', 'b'], types: { b: 'number' }, nulls: ['-'] };
    const stream = parseCsv('-,1', options);
    options.header.reverse();
    options.nulls.pop();
    options.types.b = 'string';
    assert.deepEqual(stream.toArray(), [{ a: null, b: 1 }]);
  });

  test('onBadRecord is awaited, and its error ends the run', async () => {
    const [text, events, failure] = ['a,b\nx,1\ny,?\nz,2', [], new Error('on purpose')];
    const onBadRecord = ({ line }) => new Promise(setImmediate).then(() => events.push(`line ${line}`));
    await readCsv([text], { ...NUMBER_B, onBadRecord }).forEach(({ a }) => void events.push(a));
    assert.deepEqual(events, ['x', 'line 3', 'z']);
    await assert.rejects(readCsv([text], { ...NUMBER_B, onBadRecord: throwing(failure) }).count(), failure);
  });

  test('onProgress ends with all bytes and all records, kept or not', async () => {
    const [text, reports] = [`a,b\n${'x,1\n'.repeat(200_000)}`, []];
    const onProgress = (report) => reports.push(report);
    assert.equal(await readCsv(saved(text), { onProgress }).where('a', 'y').count(), 0);
    assert.ok(reports.length > 2);
    assert.deepEqual(reports.at(-1), { bytes: text.length, totalBytes: text.length, records: 200_000 });
  });
});

describeOnEachEngine(() => {
  test('any name is an own property of a plain object', () => {
    const names = ['__proto__', 'constructor', '"});throw 1;//', 'a\\', '\u2028x', '`x*/'];
    const row = Object.fromEntries(names.map((name) => [name, name]));
    const line = `${names.map((name) => `"${name.replaceAll('"', '""')}"`).join()}\n`;
    // Enough rows that their builder is compiled.
    const rows = parseCsv(line.repeat(1000), { header: names });
    assert.deepEqual([rows.first(), rows.last()], [row, row]);
    assert.deepEqual(Object.entries(rows.select('__proto__').last()), [['__proto__', '__proto__']]);
  });

  test('runs that take turns share nothing', async () => {
    const tableOf = (name) =>
      `${name},n\n${Stream.range(3000)
        .map((n) => `${name}${n},${n}\n`)
        .join('')}`;
    const [left, right] = ['é', 'r'].map((name) =>
      readCsv(chunksOf(tableOf(name), 5000), { types: { n: 'number' } }),
    );
    const inner = (row) => parseCsv(`k\n${row.é}`).first().k;
    const joined = await left
      .zip(right, (one, other) => `${inner(one)} ${other.r} ${one.n - other.n}`)
      .toArray();
    assert.deepEqual(
      joined,
      Stream.range(3000)
        .map((n) => `é${n} r${n} 0`)
        .toArray(),
    );
  });

  test('what writeCsv wrote reads back', async () => {
    const types = { n: 'number', i: 'bigint', b: 'boolean', d: 'date' };
    const pieces = [
      'a',
      ' ',
      ',',
      ';',
      '\t',
      '|',
      '"',
      '\n',
      '\r',
      'é',
      '😀',
      '\ufeff',
      '=1',
      'x'.repeat(70),
    ];
    for (let seed = 0; seed < 60; seed++) {
      const random = new Random(seed);
      const text = () => random.list(random.below(4), () => random.pick(pieces)).join('');
      const orNull = (value) => (random.below(5) === 0 ? null : value);
      const rows = random.list(seed === 0 ? 3000 : random.below(9), () => ({
        first: text(),
        n: orNull((random.below(2e6) - 1e6) * random.pick([1, 0.001, 1 / 3, 1e-300, 1e300])),
        i: orNull(BigInt(random.below(2e9) - 1e9) ** 3n),
        b: orNull(random.below(2) === 0),
        d: orNull(new Date((random.below(2e9) - 1e9) * 4321)),
        last: text(),
      }));
      const delimiter = random.pick([',', ';', '\t', '|']);
      const csv = await written(writeCsv, rows, { delimiter, guardFormulas: false });
      assert.deepEqual(parseCsv(csv, { types }).toArray(), rows, `seed ${seed}`);
    }
  });
});

test('a file is copied onto itself with its columns in order, even if no row is left', async () => {
  const path = saved('', '.csv.gz');
  await parseCsv('name,2025,2024\nx,1,2\n').to(writeCsv(path));
  await readCsv(path).to(writeCsv(path));
  assert.equal(await written(writeCsv, readCsv(path)), 'name,2025,2024\nx,1,2\n');
  assert.equal(await written(writeCsv, readCsv(path).where('name', 'y')), 'name,2025,2024\n');
});
