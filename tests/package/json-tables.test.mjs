// Long runs of flat records with the same keys are built from cells, and must come out as from `JSON.parse`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Stream } from 'millrace';
import { parseJson, parseNdjson, readNdjson } from 'millrace/io';
import { describeOnEachEngine } from '../support/engines.mjs';
import { eventsOf, KEYS, NUMBERS, randomJson, STRINGS } from '../support/json.mjs';
import { FLAT_MEMORY_BYTES, retainedBytes } from '../support/memory.mjs';
import { Random } from '../support/random.mjs';

const COLUMNS = [
  [...NUMBERS.filter((text) => text !== '1e999'), '5e-324', '-1.5E+3', 'null'],
  [...STRINGS.filter((text) => text !== '"\\udc00"'), '"\ufeff"', `"${'long é '.repeat(30)}"`, 'null'],
  ['true', 'false', 'null'],
  ['null'],
];

/** Now and then a value is of any kind, or a record has another form. */
function tableOf(random) {
  const space = random.pick(['', ' ']);
  const fields = random.list(1 + random.below(5), () => [random.pick(KEYS), random.pick(COLUMNS)]);
  const rarity = random.pick([40, 400, 4000]);
  const orOdd = (usual) => (random.below(rarity) === 0 ? randomJson(random, { depth: 1 }) : usual);
  const member = ([key, values]) => `${key}:${space}${orOdd(random.pick(values))}`;
  return random.list(1500, () => orOdd(`{${space}${fields.map(member).join(`,${space}`)}${space}}`));
}

/** `deepEqual` overlooks the order of keys. */
function assertSame(actual, expected) {
  assert.deepEqual(actual, expected);
  assert.equal(JSON.stringify(actual), JSON.stringify(expected));
}

const usual = (count) => Array(count).fill('{"a":1,"b":"x"}');

const ARTICLE = `{"id":"${'0123456789'.repeat(3)}","body":"${'x'.repeat(1000)}"}\n`;
const ARTICLES = Buffer.alloc(ARTICLE.length * 10_000, ARTICLE);

describeOnEachEngine(() => {
  test('random tables read as JSON.parse reads them', () => {
    for (let seed = 0; seed < 60; seed++) {
      const lines = tableOf(new Random(seed));
      const expected = lines.map((line) => JSON.parse(line));
      assertSame(parseNdjson(lines.join('\n')).toArray(), expected);
      assertSame(parseJson(`[${lines}]`).toArray(), expected);
    }
  });

  test('a record that is nearly like those before it keeps its difference', () => {
    for (const odd of [
      '{"a":1}',
      '{"a":1,"b":"x","c":2}',
      '{"b":"x","a":1}',
      '{"a":1,"c":"x"}',
      '{"a":"1","b":"x"}',
      '{"a":true,"b":"x"}',
      '{"a": 1,"b":"x"}',
      '{"a":1e999,"b":"x"}',
      '{"a":1,"b":2}',
      '{"a":1,"b":["x"]}',
      '{"a":1,"b":"\\ud800"}',
      `{"a":1,"b":"${'\\n'.repeat(100)}"}`,
    ]) {
      const lines = [...usual(100), odd, ...usual(100)];
      assertSame(parseNdjson(lines.join('\n')).toArray(), JSON.parse(`[${lines}]`));
    }
  });

  test('a big integer among them stays exact', () => {
    const text = [...usual(100), '{"a":9007199254740993,"b":"x"}'].join('\n');
    assert.deepEqual(parseNdjson(text).last(), { a: 9007199254740993n, b: 'x' });
  });

  test('the fields that steps read are taken from records of any form', () => {
    const rows = Array.from({ length: 3000 }, (_, id) => ({ tags: [id], id, odd: id % 2 === 1 }));
    delete rows[2001].id;
    const ids = parseJson(JSON.stringify(rows)).where('odd', true).select('id');
    assert.deepEqual(ids.toArray(), Stream.from(rows).where('odd', true).select('id').toArray());
  });

  test('an id that is kept does not hold on to the long text beside it', () => {
    const before = retainedBytes();
    const ids = parseNdjson(ARTICLES)
      .map(({ id }) => id)
      .toArray();
    assert.ok(retainedBytes() - before < FLAT_MEMORY_BYTES);
    assert.equal(ids.length, 10_000);
  });

  test('a bad line among them is reported in its turn, and the others are counted', async () => {
    let counted;
    const onProgress = ({ records }) => (counted = records);
    const text = [...usual(100), '{"a":01,"b":"x"}', ...usual(100)].join('\n');
    const events = await eventsOf((onBadRecord) => readNdjson([text], { onBadRecord, onProgress }));
    assert.match(events.splice(100, 1)[0].skipped, /^Line 101,/);
    assert.deepEqual(events, Array(200).fill({ item: { a: 1, b: 'x' } }));
    assert.equal(counted, 200);
  });
});
