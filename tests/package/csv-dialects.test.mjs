import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Stream } from 'millrace';
import { parseCsv, readCsv, writeCsv } from 'millrace/io';
import { atEveryCut } from '../support/cuts.mjs';
import { chunksOf, saved } from '../support/inputs.mjs';
import { Random } from '../support/random.mjs';

const outcome = atEveryCut(parseCsv, readCsv);

/** Each case is a text, its rows, and any options. */
function reads(name, cases) {
  test(name, async () => {
    for (const [text, items, options] of cases) {
      assert.deepEqual({ text, ...(await outcome(text, options)) }, { text, items, error: undefined });
    }
  });
}

/** Each case is an input, the line and words of its error, and any options. */
function refuses(name, cases) {
  test(name, async () => {
    for (const [data, line, words, options] of cases) {
      const { items, error } = await outcome(data, options);
      assert.deepEqual([data, items, error?.name, error?.line], [data, [], 'ParseError', line]);
      assert.match(error.message, words);
    }
  });
}

const AB = [{ a: '1', b: '2' }];
const PAYMENTS = 'name,amount,day\nAnn,5,Mon\nBob,7,Tue\n';
const PAID = [
  { name: 'Ann', amount: '5', day: 'Mon' },
  { name: 'Bob', amount: '7', day: 'Tue' },
];
const above = (...heads) => heads.map((head) => [head + PAYMENTS, PAID]);

describe('the delimiter', () => {
  reads(
    'is found among four',
    [...',;\t|'].flatMap((mark) => [
      [`a${mark}b\r\n1${mark}2`, AB],
      [`a${mark}b\n`, []],
      [`1${mark}2\n3\n`, [['1', '2'], ['3']], { header: false }],
      [`1${mark}2\n`, AB, { header: ['a', 'b'] }],
    ]),
  );

  reads('is not another candidate inside the cells', [
    ['a,b\n1,x;y;z\n', [{ a: '1', b: 'x;y;z' }]],
    ['"a,x";"b,y"\n"1,1";2\n', [{ 'a,x': '1,1', 'b,y': '2' }]],
    ['"a\nx";b\n1;2\n', [{ 'a\nx': '1', b: '2' }]],
    ['a,x\tb\n1,y\t2\n', [{ 'a,x': '1,y', b: '2' }]],
    ['note\nx;y\nz\nw\n', [{ note: 'x;y' }, { note: 'z' }, { note: 'w' }]],
    ['1,x;y;z\n', [{ a: '1', b: 'x;y;z' }], { header: ['a', 'b'] }],
  ]);

  reads('is not a decimal comma', [
    ['a;b\n1,5;1.234,5\n', [{ a: 1.5, b: 1234.5 }], { types: { a: 'number', b: 'number' } }],
    ['net, EUR;tax\n1,5;2\n', [{ 'net, EUR': '1,5', tax: '2' }]],
    ['1,5;2,5\n', [['1,5', '2,5']], { header: false }],
  ]);

  reads('may be given, by the option or else a sep= line', [
    ['a:b\n1:2\n', AB, { delimiter: ':' }],
    ['a\0b\n1\x002\n', AB, { delimiter: '\0' }],
    ['\ufeffsep=;\r\na,x;b\r\n1,y;2\r\n', [{ 'a,x': '1,y', b: '2' }]],
    ['"SEP=^"\na^b\n1^2\n', AB],
    ['sep=;;\na;b\n1;2\n', AB, { skipLines: 1 }],
    ['sep=;\na,b\n1,2\n', AB, { delimiter: ',' }],
    ['sep=,x\n1,2\n', [{ 'sep=': '1', x: '2' }]],
  ]);

  refuses('is asked for where two fit', [['a,b;c\nd,e;f\n', 1, /"," and ";".*Set delimiter/]]);
});

describe('what stands above the header', () => {
  reads(
    'blank rows and titles are passed',
    above(
      '\n \r\n,,\n',
      'Payments Q2\n',
      'Payments Q2,,\n',
      'Payments Q2,,\n,,\n',
      ',Payments Q2,\n',
      'Payments\rSecond quarter\r\r',
      'Payments; all of them\n',
      'Kiel, Ulm, Bonn, Jena\n',
      'Payments, Q2\nPrinted May 4, 2024\n\n',
      'Exported,2024-05-04,\n\n',
    ),
  );

  reads('a title is passed above text, years and other delimiters', [
    ['Staff\nname,city\nAnn,Kiel\n', [{ name: 'Ann', city: 'Kiel' }]],
    ['Sales,,\n\nland,2019,2020\nDE,1,2\n', [{ land: 'DE', 2019: '1', 2020: '2' }]],
    ['Sales, Q2\na;b\n1,5;2\n', [{ a: '1,5', b: '2' }]],
    ['Sales\n\na,b,c\n', []],
  ]);

  reads('a first row that fills the width is the header', [
    ['1,2\na,b\n', [{ 1: 'a', 2: 'b' }]],
    ['a,b\n\n1,2\n', AB],
    ['a\n\nb\n', [{ a: 'b' }]],
  ]);

  reads('skipLines counts physical lines, and turns the search off', [
    ['"open\r\n\rx,y\na;b\n1;2\n', AB, { skipLines: 3 }],
    ['name,\nAnn,x\n', [{ name: 'Ann', column_2: 'x' }], { skipLines: 0 }],
    ['x\n1,2\n', AB, { skipLines: 1, header: ['a', 'b'] }],
    ['a,b\n1,2', [], { skipLines: 5 }],
  ]);

  reads('comments say nothing about the table', [
    ['# "x;y\n#z;w\na,b\n#;\n1,2\n', AB, { comment: '#' }],
    ['Sales\n// x,y,z\na,b\n1,2\n', AB, { comment: '//' }],
  ]);

  reads('without a header, a title is a row', [
    ['Sales\n\n1;2\n3;4\n', [['Sales'], ['1', '2'], ['3', '4']], { header: false }],
  ]);

  refuses('a doubtful header is an error', [
    ['name,\nAnn,x\n', 1, /Set skipLines/],
    ['\nSales,,\nland,2019,2020\nDE,1,2\n', 2, /"Sales,,".*"land,2019,2020".*Set skipLines/],
    [`Exported,2024-05-04,\n${PAYMENTS}`, 1, /Set skipLines/],
    ['name\nLee, Ann\nRay, Bob\n', 1, /one column, set delimiter/],
    ['amount\n1,5\n2,5\n', 1, /one column, set delimiter/],
  ]);

  describe('a row with one name, above nothing but text', () => {
    const staff = 'Ann,Kiel,red\nBob,Ulm,blue\n';
    const underAnn = [{ Ann: 'Bob', Kiel: 'Ulm', red: 'blue' }];

    refuses('is doubtful if it is as wide as the table', [
      [`name,,\n${staff}`, 1, /"name,,".*"Ann,Kiel,red".*Set skipLines/],
      [`;name;\n${staff.replaceAll(',', ';')}`, 1, /Set skipLines/],
      [`"name","",""\n${staff}`, 1, /Set skipLines/],
      ['name,,\nAnn,Kiel,red\n', 1, /Set skipLines/],
      [`name,,\nCy,,\n${staff}`, 2, /Set skipLines/],
      [`Staff\n\nname,,\n${staff}`, 3, /"name,,".*Set skipLines/],
      ['name,,\nAnn,Kiel,\nBob,Ulm,5\nCy,Bonn,7\n', 1, /Set skipLines/],
    ]);

    reads('is settled by skipLines, by a blank row, or by being too narrow for a header', [
      ['name,,\nAnn,Kiel,red\n', [{ name: 'Ann', column_2: 'Kiel', column_3: 'red' }], { skipLines: 0 }],
      [`Staff,,\n${staff}`, underAnn, { skipLines: 1 }],
      [`Staff,,\n,,\n${staff}`, underAnn],
      [`Staff\n${staff}`, underAnn],
    ]);
  });

  refuses('neither a header of the wrong width nor an earlier table passes for a title', [
    ['a,b\nx,y,z\n1,2,3\n', 2, /3 cells.*skipLines/],
    ['a,b,c\nx,y\n3,4\n5,6\n', 2, /2 cells/],
    ['Sales\na,b\n1,2\n\nx,y,z\n1,2,3\n4,5,6\n', 1, /Set skipLines/],
  ]);
});

describe('names and padding', () => {
  test('every column gets a name of its own, and none loses the one that it has', () => {
    for (const [header, names] of [
      ['id,id,id', 'id,id_2,id_3'],
      ['id,id,id_2', 'id,id_3,id_2'],
      ['a,b,', 'a,b,column_3'],
      [',a', 'column_1,a'],
      ['a,,column_2', 'a,column_2_2,column_2'],
      ['__proto__,__proto__', '__proto__,__proto___2'],
    ]) {
      const cells = header.split(',').map((_, index) => `${index}`);
      const row = parseCsv(`${header}\n${cells}`).first();
      assert.deepEqual([Object.keys(row), Object.values(row)], [names.split(','), cells]);
    }
  });

  test('the widest header may be one name throughout', () => {
    const row = parseCsv(`${Array(65_536).fill('a')}\n${Array(65_536).fill(1)}`).first();
    assert.deepEqual([Object.keys(row).length, row.a_65536], [65_536, '1']);
  });

  reads('cells lose their padding only if the first row has some', [
    ['a , b\n 1 , " 2"\n', [{ a: '1', b: ' 2' }]],
    ['a,b\n 1,2 \n', [{ a: ' 1', b: '2 ' }]],
    ['" a",b\n 1,2\n', [{ ' a': ' 1', b: '2' }]],
    ['1, 2\n', AB, { header: ['a', 'b'] }],
    ['1, 2\n', [['1', ' 2']], { header: false }],
  ]);

  test('padded names that writeCsv wrote come back', async () => {
    const [path, row] = [saved('', '.csv'), { 'a ': ' 1', ' b': '2 ' }];
    await Stream.of(row).to(writeCsv(path));
    assert.deepEqual(await readCsv(path).toArray(), [row]);
  });
});

describe('input that is not CSV', () => {
  const utf16 = (text) => Buffer.from(text, 'utf16le');

  refuses('is named', [
    [utf16('a,b\n1,2\n'), 1, /NUL.*encoding to 'utf-16le'/],
    [utf16('ä,b\n').swap16(), 1, /NUL.*'utf-16be'/],
    [utf16('\ufeffa,b\n'), 1, /encoding.*'utf-16le'/],
    [Buffer.from('PK\x03\x04\x14\0\x9c\n', 'latin1'), 1, /zip archive.*xlsx/],
    [Buffer.from('Sales\nnäme,b\n', 'latin1'), 2, /encoding/, { types: { b: 'number' } }],
    ['"a"x,b\n1,2\n', 1, /text follows the quote/],
  ]);

  test('is refused without being read to its end', async () => {
    for (const [piece, message, options] of [
      [',,\n', /only empty rows/],
      ['a,', /more than 65536 cells/],
      ['x', /maxRecordBytes/, { skipLines: 1, maxRecordBytes: 100_000 }],
    ]) {
      const endless = Stream.repeat(Buffer.from(piece.repeat(10_000)));
      await assert.rejects(readCsv(endless, options).first(), { message });
    }
  });
});

describe('the decision', () => {
  test('needs no more than one row where nothing is in doubt', async () => {
    for (const [text, row, options] of [
      ['a,b\n1,2\n', AB[0]],
      ['a;b\r1,5;2\r', { a: '1,5', b: '2' }],
      ['a, b\n1, 2\n', AB[0]],
      [',a\n0,x\n', { column_1: '0', a: 'x' }],
      ['a\n1\n', { a: '1' }, { skipLines: 0 }],
      ['1|2\n', AB[0], { header: ['a', 'b'] }],
      ['1\t2\n', ['1', '2'], { header: false }],
    ]) {
      function* live() {
        yield Buffer.from(text);
        assert.fail(`It waited for more than ${JSON.stringify(text)}.`);
      }
      assert.deepEqual(await readCsv(live(), options).first(), row);
    }
  });

  test('holds after a head of many chunks', async () => {
    const text = `${'# note\n'.repeat(200_000)}Sales\n${'a'.repeat(200_000)};b\n1;2\n`;
    const rows = readCsv(chunksOf(Buffer.from(text), 1000), { comment: '#' });
    assert.deepEqual(await rows.select('b').toArray(), [{ b: '2' }]);
  });

  test('is the same at every cut of random heads', async () => {
    const pieces = [...'ab12,,;\t|"\n\n\r #é', '\r\n', 'sep=;', 'a,b\n', '1,2\n'];
    const settings = [
      {},
      { header: false },
      { header: ['x', 'y'] },
      { skipLines: 1 },
      { comment: '#a' },
      { delimiter: ';' },
      { maxRecordBytes: 5 },
    ];
    for (let seed = 0; seed < 700; seed++) {
      const random = new Random(seed);
      const text = random.list(random.below(16), () => random.pick(pieces)).join('');
      const { error } = await outcome(text, { ...random.pick(settings), skipping: true });
      assert.equal(error?.name ?? 'ParseError', 'ParseError');
    }
  });
});
