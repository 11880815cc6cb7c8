import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agg, col, configure } from 'millrace';
import { ParseError, parseJson, parseNdjson } from 'millrace/io';
import { assertThrowsNaming } from '../support/assertions.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { damaged, eventsOf, randomJson } from '../support/json.mjs';
import { Random } from '../support/random.mjs';

const FIELDS = [['a'], ['a'], ['b'], ['é'], ['length'], ['__proto__'], ['a', 'b'], ['a', 'length'], []];
const LITERALS = [
  0,
  1,
  2,
  2 ** 53,
  'x',
  '',
  'é😀',
  '9007199254740993',
  '\udc00',
  true,
  9007199254740993n,
  new Date(1),
];
const LISTS = [[0, 2], ['x', '1'], ['x', 1], [true], []];

function randomCondition(random, depth = 2) {
  const field = () => col(...random.pick(FIELDS));
  const inner = () => randomCondition(random, depth - 1);
  const comparison = random.pick(['eq', 'eq', 'ne', 'gt', 'gte', 'lt', 'lte']);
  const tests = [
    () => field()[comparison](random.pick(LITERALS)),
    () => field()[comparison](random.pick(LITERALS)),
    () => field()[comparison](field()),
    () => field()[random.pick(['add', 'div', 'mod'])](2)[comparison](1),
    () => field()[random.pick(['startsWith', 'endsWith', 'contains'])](random.pick(['x', 'y', ''])),
    () => field().isIn(random.pick(LISTS)),
    () => field().isNull(),
    field,
  ];
  const connectives = [() => inner().and(inner()), () => inner().or(inner()), () => inner().not()];
  return random.pick(depth === 0 ? tests : [...tests, ...connectives])();
}

const ENDINGS = [
  (rows) => rows,
  (rows) => rows.select('b', 'a'),
  (rows) => rows.select('__proto__', 'length').take(1),
  (rows) => rows.map(col('a', 'b')),
  (rows) => rows.map((row) => row),
  (rows) => rows.drop(1).where('b', 1),
  (rows) => rows.groupBy('c', { rows: agg.count() }),
];

async function unoptimized(action) {
  configure({ optimize: false });
  try {
    return await action();
  } finally {
    configure({ optimize: true });
  }
}

describeOnEachEngine(() => {
  test('pushdown changes no item and no error', async () => {
    for (let seed = 0; seed < 1500; seed++) {
      const random = new Random(seed);
      const records = random.list(4, () => {
        const kind = random.below(8) === 0 ? undefined : 'object';
        const text = randomJson(random, { depth: 2, kind, scalars: ['9007199254740993'] });
        return random.below(10) === 0 ? damaged(random, text) : text;
      });
      const bigIntegers = random.pick(['bigint', 'string', 'number']);
      const [condition, ending] = [randomCondition(random), random.pick(ENDINGS)];
      const open = (onBadRecord) =>
        seed % 2 === 0
          ? parseNdjson(records.join('\n'), { bigIntegers, onBadRecord })
          : parseJson(`[${records}]`, { bigIntegers });
      const run = () => eventsOf((onBadRecord) => ending(open(onBadRecord).where(condition)));
      assert.deepEqual(await run(), await unoptimized(run), `seed ${seed}`);
    }
  });

  test('what no step reads never reaches JSON.parse', (context) => {
    const rows = Array.from({ length: 5000 }, (_, id) => ({
      id,
      user: { city: `c${id % 2500}` },
      note: 'long',
    }));
    const [lines, array] = [rows.map((row) => JSON.stringify(row)).join('\n'), JSON.stringify(rows)];
    const { mock } = context.mock.method(JSON, 'parse');
    for (const records of [parseNdjson(lines), parseJson(array)]) {
      mock.resetCalls();
      const kept = records.where(col('user', 'city').eq('c7')).where('id', '>', 9).select('id');
      assert.deepEqual(kept.toArray(), [{ id: 2507 }]);
      assert.deepEqual(
        mock.calls.flatMap((call) => call.result),
        [{ id: 2507, user: { city: 'c7' } }],
      );
      assert.match(kept.explain(), /pushed down into the JSON parser/);
    }
  });

  test('explain() says where the parser stops', () => {
    for (const condition of [col('b').eq(1n), col('b').gt(new Date(0)), col('b').isIn([1, 'x'])]) {
      const lines = parseNdjson('').where('a', 1).where(condition).explain().split('\n');
      assert.match(lines[1], /where\(a = 1\) +\/\/ pushed down/);
      assert.match(lines[2], /not pushed down/);
    }
  });

  test('a record that would be dropped is still validated', () => {
    const records = parseNdjson('{"a":1,"b":[1,]}').where('a', 2).select('a');
    assertThrowsNaming(() => records.count(), ParseError, 'Line 1');
  });

  test('a value of another type is still an error of the filter', () => {
    assertThrowsNaming(() => parseNdjson('{"a":"1"}').where('a', 2).count(), TypeError, '"a"');
  });
});
