import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { AsyncStream, agg, Stream, Tee } from 'millrace';
import { writeCsv, writeJson, writeLines, writeNdjson } from 'millrace/io';
import { describeOnEachEngine } from '../support/engines.mjs';
import { Random } from '../support/random.mjs';
import { collector, written } from '../support/written.mjs';

const csv = (items, options) => written(writeCsv, items, options);
const cell = async (value, options) => (await csv([{ a: 1, b: value }], options)).slice('a,b\n1,'.length, -1);

describe('CSV cells', () => {
  test('each kind of value has its spelling', async () => {
    for (const [value, text] of [
      [null, ''],
      [undefined, ''],
      [-1.5, '-1.5'],
      [Number.NaN, 'NaN'],
      [false, 'false'],
      [-(2n ** 70n), '-1180591620717411303424'],
      ['€ 😀', '€ 😀'],
      ['a,b', '"a,b"'],
      ['say "hi"', '"say ""hi"""'],
      ['a\rb', '"a\rb"'],
      ['a\nb', '"a\nb"'],
      [{ id: [2n ** 64n] }, '"{""id"":[18446744073709551616]}"'],
      [new URL('file:///a'), 'file:///a'],
    ]) {
      assert.equal(await cell(value), text);
    }
  });

  test('dates of any year are written as toISOString does', async () => {
    const random = new Random(1);
    const dates = random.list(3000, () => new Date((random.below(2e6) - 1e6) * 3e8 + random.below(3e8)));
    const expected = dates.map((date) => `${date.toISOString()}\n`).join('');
    assert.equal(await csv(dates.map((date) => [date])), expected);
  });

  test('any text is quoted and encoded rightly, across many batches', async () => {
    const random = new Random(3);
    const characters = [...'a ,"\r\n\x7f\x80\u07ff\u0800\ud7ff\ue000\uffff\u{10000}\u{10ffff}'];
    const texts = random.list(20_000, () =>
      random.list(random.below(12), () => random.pick(characters)).join(''),
    );
    texts.push(`${'€'.repeat(100_000)}"`);
    const spelled = (text) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    assert.equal(
      await csv(
        texts.map((b) => ({ a: 1, b })),
        { guardFormulas: false },
      ),
      `a,b\n${texts.map((text) => `1,${spelled(text)}\n`).join('')}`,
    );
  });

  test('formulas are marked, in the header too, and numbers are not', async () => {
    for (const text of ['=1+1', '+A1', '-1+A1', '@SUM(A1)', '\tx', ' =1', '＝1', '-e1']) {
      assert.equal(await cell(text), `'${text}`);
      assert.equal(await cell(text, { guardFormulas: false }), text);
    }
    for (const text of ['-1', '+1.5', '-.5', '-2e-3', '-', 'a=b']) assert.equal(await cell(text), text);
    assert.equal(await cell({ toJSON: () => '=1' }), "'=1");
    assert.equal(await csv([{ '=a': '=f(1,2)', b: 1 }]), `'=a,b\n"'=f(1,2)",1\n`);
  });

  test('no row looks blank, and no line suggests another delimiter', async () => {
    assert.equal(
      await csv([{ a: '' }, { a: null }, {}, { a: ' ' }, { a: 'x;y' }]),
      'a\n""\n""\n""\n" "\n"x;y"\n',
    );
    assert.equal(await csv([{ 'a;b': null, c: null }]), '"a;b",c\n"",\n');
  });

  test('the delimiter decides what is quoted', async () => {
    for (const delimiter of [';', '\t', '|', '^', ']', '\\', ' ', ':', '§', '│']) {
      const text = await csv([{ a: `x${delimiter}y`, b: '1,5' }], { delimiter });
      assert.equal(text, `a${delimiter}b\n"x${delimiter}y"${delimiter}1,5\n`);
    }
    assert.equal(await csv([[new Date(0), 1]], { delimiter: ':' }), '"1970-01-01T00:00:00.000Z":1\n');
  });

  test('a value that would be lost is an error that gives its place', async () => {
    for (const value of [
      new Date(Number.NaN),
      'cut \ud83d',
      new Map(),
      Symbol(),
      () => {},
      new Uint8Array(1),
    ]) {
      await assert.rejects(csv([{ a: 1 }, { a: value }]), {
        name: 'TypeError',
        message: /item 2, field "a"/,
      });
    }
    for (const row of ['text', null, new Map([['a', 1]]), new Date(0)]) {
      await assert.rejects(csv([row]), /A row is an object or an array/);
      await assert.rejects(csv([{ a: 1 }, row]), /A row is an object or an array/);
    }
  });
});

describeOnEachEngine(() => {
  const rows = [{ name: 'a', 2020: 1, 2019: 2 }];
  const selected = () => Stream.from(rows).select('name', '2020', '2019');
  const TABLE = 'name,2020,2019\na,1,2\n';

  test('has the order of select, through steps that keep the rows', async () => {
    const { signal } = new AbortController();
    for (const stream of [
      selected().where('name', 'a').orderBy('name').distinct().take(5).drop(0).tee(Tee.count()),
      selected().toAsync().withSignal(signal).prefetch(2).takeUntil(signal).concat([]),
      Array.from({ length: 300 }).reduce((longer) => longer.filter(Boolean), selected()),
    ]) {
      assert.equal(await csv(stream), TABLE);
    }
  });

  test('is known to a writer that is a tee, or has one', async () => {
    const [first, second, third] = [collector(), collector(), collector()];
    await selected()
      .toAsync()
      .tee(writeCsv(first.stream))
      .to(writeCsv(second.stream).tee(writeCsv(third.stream)));
    assert.deepEqual([first.text(), second.text(), third.text()], [TABLE, TABLE, TABLE]);
  });

  test('is written without rows, where it is known', async () => {
    assert.equal(await csv(selected().where('name', 'b')), 'name,2020,2019\n');
    assert.equal(await csv(selected().take(0).groupBy('name', { n: agg.count() })), 'name,n\n');
    assert.equal(await csv([], { columns: ['a', 'b'] }), 'a,b\n');
    assert.equal(
      await csv(
        selected()
          .take(0)
          .map((row) => row),
      ),
      '',
    );
    assert.equal(await csv(selected().take(0).toAsync().map(String, { concurrency: 2 })), '');
  });

  test("has a source's columns, which it may learn as it is read", async () => {
    const source = {
      async *[Symbol.asyncIterator]() {
        this.columns = ['name', '2020', '2019'];
        yield* rows;
      },
    };
    assert.equal(await csv(AsyncStream.from(source)), TABLE);
  });

  test('follows a callback that changes the rows', async () => {
    const change = (row) => {
      delete row[2019];
      row.extra = true;
    };
    assert.equal(await csv(selected().tap(change)), 'name,2020,extra\na,1,true\n');
  });

  test('takes later rows in any order and with gaps, but no new field', async () => {
    assert.equal(await csv([{ a: 1, b: 2 }, { b: 4, a: 3 }, { b: 5 }]), 'a,b\n1,2\n3,4\n,5\n');
    await assert.rejects(csv([{ a: 1 }, { a: 1, b: 2 }]), { code: 'UNKNOWN_FIELD', message: /"b".*columns/ });
    assert.equal(await csv([{ a: 1, b: 2, c: 3 }], { columns: ['c', 'a'] }), 'c,a\n3,1\n');
  });

  test('refuses a misspelt name in columns, but not an optional field', async () => {
    const row = { id: 1, userName: 'a', line1: 'b' };
    for (const name of ['username', 'user_name', 'usrName', 'userNmae', 'userNames', 'userNane']) {
      const misspelt = { code: 'UNKNOWN_FIELD', message: new RegExp(`"${name}".*"userName"`) };
      await assert.rejects(csv([row], { columns: ['id', name] }), misspelt);
    }
    assert.equal(await csv([row], { columns: ['id', 'note', 'line2'] }), 'id,note,line2\n1,,\n');
    assert.equal(await csv([{ name: 1 }, { names: 2 }], { columns: ['names'] }), 'names\n""\n2\n');
    const selected = Stream.of(row).select('id', 'line1');
    await assert.rejects(selected.to(writeCsv(new WritableStream(), { columns: ['note'] })), {
      code: 'UNKNOWN_FIELD',
      message: /"note".*"id", "line1"/,
    });
  });

  test('lets rows that are added under it lack one of the columns', async () => {
    const target = writeCsv(new WritableStream(), { columns: ['a', 'b'], append: true, end: false });
    await Stream.of({ a: 1, b: 2 }).to(target);
    assert.equal(await Stream.of({ a: 3 }).select('a').to(target), 1);
  });

  test('may have names that objects inherit', async () => {
    const odd = JSON.parse('{"__proto__":1,"constructor":2,"a":3}');
    assert.equal(await csv([odd, { a: 4 }]), '__proto__,constructor,a\n1,2,3\n,,4\n');
  });

  test('is left out for arrays, unless columns names their cells', async () => {
    assert.equal(await csv([[1, 2], [3]]), '1,2\n3\n');
    assert.equal(await csv([[1, 2]], { columns: ['a', 'b'] }), 'a,b\n1,2\n');
    await assert.rejects(csv([[1, 2, 3]], { columns: ['a', 'b'] }), /3 cells for 2 columns/);
    await assert.rejects(csv([[1], { a: 1 }]), /no header/);
  });
});

describe('JSON', () => {
  test('is an array, or a value to a line', async () => {
    assert.equal(await written(writeJson, []), '[]\n');
    assert.equal(await written(writeJson, [1, { a: 'x\n' }]), '[\n1,\n{"a":"x\\n"}\n]\n');
    assert.equal(await written(writeNdjson, [null, 'cut \ud83d']), 'null\n"cut \\ud83d"\n');
  });

  test('is that of JSON.stringify, also beside a bigint', async () => {
    const random = new Random(2);
    const leaves = [null, undefined, true, -0, 1e21, 'é"\n', '\udc00', new Date(5), { toJSON: (key) => key }];
    const value = (depth) => {
      const kind = depth === 0 ? 0 : random.below(3);
      if (kind === 0) return random.pick(leaves);
      const members = random.list(random.below(4), () => value(depth - 1));
      return kind === 1
        ? members
        : Object.fromEntries(members.map((m) => [random.pick(['1', '"', '__proto__']), m]));
    };
    for (const item of random.list(300, () => value(4))) {
      const text = JSON.stringify([item, 0]);
      const expected = `${text}\n${text.slice(0, -2)}9007199254740993]\n`;
      assert.equal(
        await written(writeNdjson, [
          [item, 0],
          [item, 9007199254740993n],
        ]),
        expected,
      );
    }
  });

  test('refuses what it would lose', async () => {
    for (const value of [
      Number.NaN,
      -Infinity,
      new Date(Number.NaN),
      new Set([1]),
      new Error('x'),
      () => {},
    ]) {
      await assert.rejects(written(writeNdjson, [{ a: [value] }]), /item 1, field "a.0"/);
    }
    await assert.rejects(written(writeJson, [1, undefined]), /item 2 which is undefined/);
    const loop = {};
    Object.assign(loop, { left: loop, right: loop });
    await assert.rejects(written(writeJson, [loop]), /contains itself/);
  });
});

test('a line is one item', async () => {
  assert.equal(await written(writeLines, ['=a', '', 1, 2n, '😀']), '=a\n\n1\n2\n😀\n');
  for (const text of ['a\nb', 'a\r']) await assert.rejects(written(writeLines, [text]), /line break/);
  await assert.rejects(written(writeLines, ['\ud83d']), /surrogate/);
  for (const item of [{}, null]) await assert.rejects(written(writeLines, [item]), /Turn it into text/);
});

test('bad arguments are refused at once', () => {
  for (const destination of [
    undefined,
    '',
    3,
    {},
    'https://example.com/a',
    new URL('https://example.com/a'),
  ]) {
    assert.throws(() => writeLines(destination), /needs a path, a file URL/);
  }
  for (const columns of [[], 'a', ['a', 'a'], [1]])
    assert.throws(() => writeCsv('a', { columns }), TypeError);
  for (const delimiter of ['', ',,', '"', '\n', '.'])
    assert.throws(() => writeCsv('a', { delimiter }), RangeError);
  assert.throws(() => writeCsv('a', { separator: ';' }), /options among/);
  assert.throws(() => writeNdjson('a', { append: 'yes' }), TypeError);
  assert.throws(() => writeJson('a', { append: true }), /writeNdjson/);
  assert.throws(() => Stream.of('a').toSync(writeLines('a')), /Use to\(\)/);
});

describe('spellings', () => {
  const random = new Random(7);
  const many = (make) => Array.from({ length: 5000 }, make);
  const linesOf = (items, spell) => items.map((item) => `${spell(item)}\n`).join('');

  test("numbers are JavaScript's", async () => {
    const edges = [
      0,
      -0,
      1e-6,
      1e-7,
      9.5e-7,
      0.1 + 0.2,
      999_999_999.999999,
      1e9,
      2 ** 31,
      2 ** 53,
      1e21,
      5e-324,
    ];
    const digits = () => random.below(10 ** random.below(10)) + random.below(1e6) * random.pick([0, 1e9]);
    const numbers = [...edges, ...many(() => (digits() / 10 ** random.below(9)) * random.pick([1, -1]))];
    assert.equal(await written(writeLines, numbers), linesOf(numbers, String));
  });

  test("dates are toISOString's", async () => {
    const edges = ['1969-12-31', '1970-01-01', '2000-02-29', '2100-03-01', '2400-02-29', '+010000-01-01'];
    const dates = [
      ...edges.flatMap((day) => [-1, 0, 86_400_000].map((offset) => Date.parse(day) + offset)),
      ...many(() => random.below(3e6) * 86_400_000 + random.below(86_400_000)),
    ].map((time) => new Date(time));
    const rows = dates.map((date) => [date]);
    assert.equal(
      await written(writeCsv, rows),
      linesOf(dates, (date) => date.toISOString()),
    );
  });

  test("JSON is JSON.stringify's, for text of any length", async () => {
    const pieces = [...'ab "\\/[]\n\t\0\x7fé€\u2028😀', '\ud83d', '\ude00'];
    const text = () =>
      'x'.repeat(random.pick([0, 38, 99])) + [0, 1, 2].map(() => random.pick(pieces)).join('');
    const odd = [
      Object.assign(Object.create({ inherited: 1 }), { own: 2 }),
      Object.assign(Object.create(null), { a: undefined, b: [undefined, {}, []] }),
      Object.assign(new Date(0), { toJSON: () => 'own' }),
      Object.defineProperty({}, 'toJSON', { value: () => 'hidden' }),
      JSON.rawJSON?.('1e1000'),
    ];
    const items = many(() => ({ [text()]: [text(), null, true], odd: random.pick(odd) }));
    assert.equal(await written(writeNdjson, items), linesOf(items, JSON.stringify));
  });

  test('a line is checked whatever its length', async () => {
    for (const lead of ['', 'x'.repeat(99)]) {
      const lines = ['\té€😀', '\0'].map((line) => lead + line);
      assert.equal(await written(writeLines, lines), linesOf(lines, String));
      for (const unfit of ['\n', '\r', '\ud83d', '\ude00', '😀\ude00', '\ud83d😀'])
        await assert.rejects(written(writeLines, [lead + unfit]), /line break|surrogate/);
    }
  });
});
