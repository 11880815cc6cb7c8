import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Stream } from 'millrace';
import {
  ParseError,
  parseJson,
  parseNdjson,
  readJson,
  readNdjson,
  writeJson,
  writeNdjson,
} from 'millrace/io';
import { assertItems, assertRejectsNaming, assertThrowsNaming } from '../support/assertions.mjs';
import { cutsOf, damaged, eventsOf, randomJson } from '../support/json.mjs';
import { Random } from '../support/random.mjs';

const at = (text, ...path) => parseJson(text, { path });
const refuses = (stream, ...words) => assertThrowsNaming(() => stream.toArray(), ParseError, ...words);
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

function* endless(head, filler) {
  yield head;
  for (;;) yield filler.repeat(1000);
}

describe('NDJSON', () => {
  test('takes any value, a BOM, any line end, blank lines and padding', () => {
    assertItems(parseNdjson('\ufeff{"a":1}\r\n\r\n \t\n [2] \r"é"\nnull\n-3'), [
      { a: 1 },
      [2],
      'é',
      null,
      -3,
    ]);
    assertItems(parseNdjson(''), []);
  });

  test('an error has the physical line and the character, and comes only when it is reached', () => {
    const records = parseNdjson('1\r\n\r\n2\n{"é😀":1 "b":2}\n3');
    assertItems(records.take(2), [1, 2]);
    assert.throws(() => records.count(), { name: 'ParseError', line: 4, column: 9 });
  });

  test('onBadRecord hears of each bad line in its turn', async () => {
    const events = await eventsOf((onBadRecord) => readNdjson(['1\n{"a":\n2\n3 4\nNaN\n5'], { onBadRecord }));
    assert.deepEqual(
      events.map(({ item, skipped }) => item ?? skipped.split(':')[0]),
      [1, 'Line 2, column 6', 2, 'Line 4, column 3', 'Line 5, column 1', 5],
    );
  });

  test('a document over several lines points to readJson', () => {
    for (const text of ['[\n1\n]', '{\n"a": 1\n}', '[{"a":1},\n{"a":2}]'])
      refuses(parseNdjson(text), 'readJson');
    refuses(parseNdjson('[1,2,3,4]', { maxRecordBytes: 5 }), 'readJson', 'maxRecordBytes');
  });
});

describe('a JSON document', () => {
  test('gives the elements of its array', () => {
    assertItems(parseJson('\ufeff [ {"a":[1]} ,\r\n"]", -1.5e3, null ]\n'), [{ a: [1] }, ']', -1500, null]);
    assertItems(parseJson('[]'), []);
  });

  test('gives the values at a path', () => {
    const text = '{"x":{"data":[0]},"d\\u0061ta":[{"t":[1,2]},{},7,{"t":{"k":3}},{"t":4}],"0":5}';
    assertItems(at(text), [JSON.parse(text)]);
    assertItems(at(text, 'x', 'data'), [[0]]);
    assertItems(at(text, 'data', '*', 't', '*'), [1, 2, 3]);
    assertItems(at(text, 'data', 0, 't', 1), [2]);
    assertItems(at(text, '*', 'data', '*'), [0]);
    assertItems(at(text, '0'), [5]);
    assertItems(at('{"a":[1],"a":[2]}', 'a', '*'), [1, 2]);
  });

  test('without such a place, says what it has', () => {
    const text = '{"total":1,"page":{"rows":[],"next":null},"more":{"x":1}}';
    refuses(parseJson(text), 'not an array', 'keys "total", "page", "more".', 'path');
    refuses(parseJson('"a"'), 'not an array', 'a string');
    refuses(at(text, 'data', '*'), 'no "data" in the document', '"total", "page", "more"');
    refuses(at(text, 'page', 'items', '*'), 'no "items" in the value at ["page"]', 'keys "rows", "next".');
    refuses(at(text, 'page', 'next', '*'), '["page", "next"], which is null');
    refuses(at(text, 'page', 'rows', 0), 'no 0', 'an array');
    const wide = JSON.stringify(Object.fromEntries(Array.from({ length: 99 }, (_, key) => [key, 0])));
    refuses(parseJson(wide), '"19" and more');
  });

  test('a value on each line points to readNdjson', () => {
    for (const text of ['{"a":1}\n{"a":2}', '[1]\n[2]', '{"a":1}\n']) refuses(parseJson(text), 'readNdjson');
  });

  test('an error has its line and character, after the records before it', async () => {
    const cases = [
      ['[1,\r\n {"é":\n  tru}]', 'Line 3, column 6', 'true, false or null'],
      ['[1,\n"é" 2]', 'Line 2, column 5', '"," or "]"'],
      ['[1,"a\tb"]', 'Line 1, column 6', 'control character'],
      ['[1,]', 'Line 1, column 4', 'expected a value'],
      ['[1,{"a":"b', 'Line 1, column 11', 'breaks off'],
      ['[1,\n2', 'Line 2, column 2', 'breaks off inside an array'],
    ];
    for (const [text, place, cause] of cases) {
      assertItems(parseJson(text).take(1), [1]);
      refuses(parseJson(text), place, cause);
    }
    refuses(parseJson(' \n'), 'empty');
  });

  test('names what only other notations allow', () => {
    const causes = {
      '[1,]': 'comma',
      '[{"a":1,}]': 'comma',
      '[{"a":NaN}]': 'NaN',
      '// x\n[]': 'comments',
      "['a']": 'double quotes',
    };
    for (const [text, cause] of Object.entries(causes)) refuses(parseJson(text), cause);
  });

  test('hands on a record as soon as it is whole', async () => {
    async function* stalling() {
      yield '[{"a":"x';
      yield 'y"}';
      assert.fail('It asked for more.');
    }
    assert.deepEqual(await readJson(stalling).take(1).toArray(), [{ a: 'xy' }]);
  });
});

describe('big integers', () => {
  const text =
    '{"id":9007199254740993,"ids":[-9007199254740992,9007199254740991],"__proto__":10000000000000000}';
  const read = (bigIntegers) => Object.values(parseNdjson(text, { bigIntegers }).first());

  test('become what bigIntegers says', () => {
    assert.deepEqual(read(), [9007199254740993n, [-(2n ** 53n), 2 ** 53 - 1], 10n ** 16n]);
    assert.deepEqual(read('string'), ['9007199254740993', ['-9007199254740992', 2 ** 53 - 1], `${1e16}`]);
    assert.deepEqual(read('number'), Object.values(JSON.parse(text)));
  });

  test('are found at any offset', () => {
    for (let width = 0; width < 40; width++) {
      assertItems(parseJson(`["${'1'.repeat(width)}",9007199254740993]`).drop(1), [9007199254740993n]);
    }
  });

  test('leave fractions, exponents and text alone', () => {
    const others =
      '[9007199254740993.0,9007199254740993e0,1e-9007199254740993," 9007199254740993",{"\\u00001" :"\\u00002"}]';
    assertItems(parseJson(`[${others},9007199254740993]`), [JSON.parse(others), 9007199254740993n]);
  });

  test('survive the writers', async () => {
    const rows = [{ id: 2n ** 70n, text: '\0\n"\ud800😀', list: [null, { x: -(2n ** 53n) - 1n }] }, 0.1, []];
    for (const [write, reader] of [
      [writeJson, readJson],
      [writeNdjson, readNdjson],
    ]) {
      const chunks = [];
      await Stream.from(rows).to(
        write(new WritableStream({ write: (chunk) => void chunks.push(chunk.slice()) })),
      );
      assert.deepEqual(await reader(chunks).toArray(), rows);
    }
  });
});

describe('limits', () => {
  test('maxRecordBytes is exact, and does not bound a sibling', () => {
    assertItems(parseJson('[ "abc" , 12345]', { maxRecordBytes: 5 }), ['abc', 12345]);
    for (const text of ['["abcd"]', '[123456]'])
      refuses(parseJson(text, { maxRecordBytes: 5 }), 'maxRecordBytes');
    assertItems(parseJson(`{"a":[${Array(999).fill(1)}],"b":2}`, { path: ['b'], maxRecordBytes: 5 }), [2]);
  });

  test('nesting stops at 10,000 levels', () => {
    for (const read of [parseJson, parseNdjson, (text) => at(text, '*', 'x')]) {
      assert.equal(read(`[{"x":${nested(9998)}}]`).count(), 1);
      refuses(read(`[{"x":${nested(9999)}}]`), 'nested', '10000');
      refuses(read(`[{"x":1,"y":${nested(9999)}}]`), 'nested', '10000');
    }
    const deepest = at(`${'['.repeat(10_000)}9007199254740993${']'.repeat(10_000)}`).first();
    assert.equal(
      Array.from({ length: 10_000 }).reduce(([inner]) => inner, deepest),
      9007199254740993n,
    );
  });

  test('a bigint stops at 10,000 digits', () => {
    assertItems(parseNdjson(`-${'9'.repeat(10_000)}`), [1n - 10n ** 10_000n]);
    refuses(parseNdjson('9'.repeat(10_001)), '10000 digits', 'bigIntegers');
    assertItems(parseNdjson('9'.repeat(10_001), { bigIntegers: 'string' }), ['9'.repeat(10_001)]);
  });

  test('an endless record is refused', async () => {
    const options = { maxRecordBytes: 100_000 };
    await assertRejectsNaming(readJson(endless('[', '[')).count(), ParseError, 'nested');
    await assertRejectsNaming(readJson(endless('["', 'a'), options).count(), ParseError, 'maxRecordBytes');
    await assertRejectsNaming(readNdjson(endless('"', 'a'), options).count(), ParseError, 'maxRecordBytes');
  });

  test('a record may span thousands of chunks', async () => {
    const chunks = ['[[', ...Array(5000).fill(`{"a":"${'\\"]'.repeat(100)}"},`), '0]]'];
    assert.equal((await readJson(chunks).first()).length, 5001);
  });
});

test('progress counts the records that a filter drops', () => {
  let last;
  parseJson('[{"a":1},{"a":2}]', {
    onProgress: (progress) => {
      last = progress;
    },
  })
    .where('a', 2)
    .count();
  assert.deepEqual(last, { bytes: 17, totalBytes: 17, records: 2 });
});

test('bad options are refused at once', () => {
  for (const path of ['data.*', [-1], [1.5], [null]])
    assertThrowsNaming(() => parseJson('', { path }), TypeError, 'path');
  assertThrowsNaming(() => parseNdjson('', { bigIntegers: true }), Error, 'bigIntegers');
  assertThrowsNaming(() => parseNdjson('', { path: [] }), TypeError, 'path');
  assertThrowsNaming(() => parseJson('', { onBadRecord() {} }), TypeError, 'onBadRecord');
});

test('random text, often damaged, reads as JSON.parse reads it', () => {
  const attempt = (action, type) => {
    try {
      return action();
    } catch (error) {
      if (error instanceof type) return 'refused';
      throw error;
    }
  };
  const options = { bigIntegers: 'number' };
  for (let seed = 0; seed < 3000; seed++) {
    const random = new Random(seed);
    const sound = randomJson(random, { kind: random.pick(['array', 'object', undefined]) });
    const text = seed % 3 === 0 ? sound : damaged(random, sound);
    const wrapped = `{"skipped":${text},"kept":0}`;
    const pairs = [
      [() => parseJson(text, { ...options, path: [] }).toArray(), () => [JSON.parse(text)]],
      [() => at(wrapped, 'kept').toArray(), () => [JSON.parse(wrapped).kept]],
      [() => parseNdjson(text, options).toArray(), () => (text.trim() === '' ? [] : [JSON.parse(text)])],
    ];
    for (const [ours, theirs] of pairs)
      assert.deepEqual(attempt(ours, ParseError), attempt(theirs, SyntaxError), text);
  }
});

test('items and errors are the same wherever the input is cut', async () => {
  for (let seed = 0; seed < 150; seed++) {
    const random = new Random(seed);
    const isDocument = seed % 3 !== 0;
    const spelling = { depth: 2, scalars: ['9007199254740993'], kind: random.pick(['array', 'object']) };
    const sound = isDocument
      ? randomJson(random, { ...spelling, spaces: ['', '', '\n', '\r\n'] })
      : random.list(2, () => randomJson(random, spelling)).join('\r\n');
    const bytes = new TextEncoder().encode(seed % 2 === 0 ? sound : damaged(random, sound));
    if (seed % 10 === 0) bytes[random.below(bytes.length)] = 0xff;
    const path = random.pick([undefined, [], ['*'], ['a'], ['*', '*']]);
    const maxRecordBytes = random.pick([undefined, undefined, 12]);
    const read = (chunks) =>
      eventsOf((onBadRecord) =>
        isDocument
          ? readJson(chunks, { path, maxRecordBytes })
          : readNdjson(chunks, { onBadRecord, maxRecordBytes }),
      );
    const whole = await read([bytes]);
    for (const chunks of cutsOf(bytes)) assert.deepEqual(await read(chunks), whole, `seed ${seed}`);
  }
});
