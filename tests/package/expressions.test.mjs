import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agg, col, desc, Stream } from 'millrace';
import { assertThrowsNaming } from '../support/assertions.mjs';
import { describeOnEachClassAndEngine } from '../support/plans-settings.mjs';

const [left, right] = [col('left'), col('right')];
const day = (time) => new Date(time);
const shared = {};

/** Rows of method, left operand, right operand and result. */
const RESULTS = [
  ['eq', 0, -0, true],
  ['eq', NaN, NaN, false],
  ['ne', NaN, NaN, true],
  ['eq', 1n, 1, true],
  ['eq', 2n ** 53n + 1n, 2 ** 53, false],
  ['eq', day(5), day(5), true],
  ['eq', day(5), 5, true],
  ['ne', day(NaN), day(NaN), true],
  ['eq', true, 1, false],
  ['eq', shared, shared, true],
  ['eq', {}, {}, false],
  ['gt', 2n ** 53n + 1n, 2 ** 53, true],
  ['gt', '10', '9', false],
  ['gt', '\uffff', '😀', true],
  ['gte', NaN, NaN, false],
  ['gte', day(5), day(5), true],
  ['lt', false, true, true],
  ['lt', -0, 0, false],
  ['lte', 4, day(5), true],
  ['startsWith', '😀a', '😀', true],
  ['startsWith', 'ab', 'A', false],
  ['endsWith', 'ab', 'b', true],
  ['contains', 'abc', '.', false],
  ['contains', '', '', true],
  ['add', 0.1, 0.2, 0.1 + 0.2],
  ['add', true, true, 2],
  ['add', 2n ** 64n, 1n, 2n ** 64n + 1n],
  ['sub', day(7), day(5), 2],
  ['mul', 0, -1, -0],
  ['div', 1, -0, -Infinity],
  ['div', 7n, 2n, 3n],
  ['mod', -7, 2, -1],
  ['mod', 1, 0, NaN],
];

const REFUSALS = [
  ['eq', '1', 1],
  ['ne', 1n, '1'],
  ['eq', 'true', true],
  ['gt', day(0), '1970-01-01'],
  ['lt', {}, {}],
  ['add', 'a', 'b'],
  ['add', day(0), 1],
  ['sub', '2', 1],
  ['mul', 2n, 2],
  ['div', [4], 2],
  ['startsWith', 12, '1'],
  ['contains', ['a'], 'a'],
];

const AWKWARD_NAMES = [
  ...[
    '"',
    "'",
    '`',
    '\\',
    '\\"',
    '\\u0041',
    'a\nb',
    'a\r\nb',
    '\u2028',
    '\u2029',
    '\0',
    '*/',
    '//',
    '$&',
    '$0',
  ],
  ...['"]; throw 1; //', ['$', '{1}'].join(''), '{0}', '', ' ', '0', 'a.b', 'a,b', '😀', 'class'],
  ...['__proto__', 'constructor', 'toString', 'hasOwnProperty'],
];

const typeErrorNaming = (word) => ({ name: 'TypeError', message: new RegExp(word) });
const nest = (levels, wrap, innermost) => Array.from({ length: levels }).reduce(wrap, innermost);

describeOnEachClassAndEngine((from) => {
  const compute = (expression, item) => from([item]).map(expression).first();
  const kept = (condition, items) => from(items).where(condition).toArray();

  test('an operation gives the same with a literal and with a field, and null with null', async () => {
    for (const [method, a, b, result] of RESULTS) {
      assert.equal(await compute(left[method](b), { left: a }), result, `${a} ${method} ${b}`);
      const rows = [{ left: a, right: b }, { left: null, right: b }, { left: a }, {}];
      assert.deepEqual(await from(rows).map(left[method](right)).toArray(), [result, null, null, null]);
    }
  });

  test('operands of the wrong kind are an error that names the field', async () => {
    for (const [method, a, b] of REFUSALS) {
      for (const operand of [b, right]) {
        const run = async () => compute(left[method](operand), { left: a, right: b });
        await assert.rejects(run, typeErrorNaming('left|right'), `${a} ${method} ${b}`);
      }
    }
  });

  test('col reads the item, a field or a path, and gives null for what is missing', async () => {
    assert.equal(await compute(col(), 5), 5);
    assert.equal(await compute(col(), undefined), null);
    assert.equal(await compute(col('length'), 'abc'), 3);
    assert.equal(await compute(col('a.b'), { 'a.b': 1, a: { b: 2 } }), 1);
    const items = [{ a: { b: 2 } }, { a: {} }, { a: null }, {}, null, undefined];
    assert.deepEqual(await from(items).map(col('a', 'b')).toArray(), [2, null, null, null, null, null]);
  });

  test('a getter of a class is a field', async () => {
    class Square {
      side = 3;
      get area() {
        return this.side ** 2;
      }
    }
    assert.equal(await compute(col('area'), new Square()), 9);
  });

  test('and, or and not have three values', async () => {
    const truths = [true, false, null];
    const pairs = from(truths.flatMap((a) => truths.map((b) => ({ left: a, right: b }))));
    const table = async (expression) => (await pairs.map(expression).toArray()).map(String).join(' ');
    assert.equal(await table(left.and(right)), 'true false null false false false null false null');
    assert.equal(await table(left.or(right)), 'true true true true false null true null null');
    assert.equal(await table(right.not()), 'false true null false true null false true null');
  });

  test('a comparison with null keeps nothing, even under not', async () => {
    for (const condition of [col().eq(1), col().ne(1), col().isIn([1]), col().between(0, 2)]) {
      assert.deepEqual(await kept(condition, [null, undefined]), []);
      assert.deepEqual(await kept(condition.not(), [null, undefined]), []);
    }
    assert.deepEqual(await kept(col().isNull(), [0, null, '', undefined, NaN]), [null, undefined]);
    assert.deepEqual(await kept(col().isNotNull(), [0, null, '', undefined, NaN]), [0, '', NaN]);
  });

  test('other values are conditions by their truthiness', async () => {
    const items = [0, 1, '', 'a', NaN, 0n, null];
    assert.deepEqual(await kept(col(), items), [1, 'a']);
    assert.deepEqual(await kept(col().not(), items), [0, '', NaN, 0n]);
  });

  test('and and or stop once the answer is known, and a filter also at null', async () => {
    const failing = right.gt(1);
    assert.equal(await compute(left.and(failing), { left: false, right: 'text' }), false);
    assert.equal(await compute(left.or(failing), { left: true, right: 'text' }), true);
    assert.deepEqual(await kept(left.and(failing), [{ right: 'text' }]), []);
    await assert.rejects(async () => compute(left.and(failing), { right: 'text' }), typeErrorNaming('right'));
  });

  test('between includes both ends, which may be expressions', async () => {
    assert.deepEqual(await kept(col().between(2, 4), [1, 2, 3, 4, 5, NaN]), [2, 3, 4]);
    assert.deepEqual(await kept(col().between(4, 2), [2, 3, 4]), []);
    assert.equal(await compute(left.between(right, 5), { left: 9 }), false);
    assert.equal(await compute(left.between(right, 5), { left: 1 }), null);
  });

  test('isIn compares as eq does, but finds NaN', async () => {
    assert.deepEqual(await kept(col().isIn([NaN, 0, 2n]), [NaN, -0, 0n, 1, 2]), [NaN, -0, 0n, 2]);
    assert.deepEqual(await kept(col().isIn([day(5)]), [day(5), day(6)]), [day(5)]);
    assert.deepEqual(await kept(col().isIn([2 ** 53]), [2n ** 53n, 2n ** 53n + 1n]), [2n ** 53n]);
    assert.deepEqual(await kept(col().isIn([1, 'a']), [1, '1', 'a', 2]), [1, 'a']);
    assert.deepEqual(await kept(col().isIn([]), [1, 'a']), []);
    await assert.rejects(async () => kept(left.isIn([1]), [{ left: '1' }]), typeErrorNaming('left'));
    await assert.rejects(async () => kept(left.isIn(['1']), [{ left: 1 }]), typeErrorNaming('left'));
  });

  test('a list and a date are captured when the expression is built', async () => {
    const [list, date] = [[1], day(5)];
    const [listed, dated] = [col().isIn(list), col().eq(date)];
    list.push(2);
    date.setTime(6);
    assert.deepEqual(await kept(listed, [1, 2]), [1]);
    assert.deepEqual(await kept(dated, [day(5), day(6)]), [day(5)]);
  });

  test('isIn takes 100,000 values, and neither reads them again nor prints them', async () => {
    let reads = 0;
    const evens = Array.from({ length: 100_000 }, (_, index) => index * 2);
    const watched = new Proxy(evens, {
      get(list, key) {
        reads++;
        return list[key];
      },
    });
    const stream = from(Stream.range(150_000, 250_000)).where(col().isIn(watched));
    reads = 0;
    assert.equal(await stream.count(), 25_000);
    assert.equal(reads, 0);
    assert.ok(stream.explain().length < 1000);
  });

  test('chains of one shape keep their own fields and literals', async () => {
    const row = { left: 1, right: 2 };
    assert.deepEqual([await compute(left.add(1), row), await compute(right.add(1), row)], [2, 3]);
    assert.deepEqual([await compute(left.eq(1), row), await compute(left.eq(2), row)], [true, false]);
    await assert.rejects(async () => compute(left.eq('1'), row), typeErrorNaming('left'));
  });

  test('any text is a field name, in every place that takes one', async () => {
    for (const name of AWKWARD_NAMES) {
      const row = (value) => ({ [name]: value });
      const rows = from([row(2), {}, row(1), row(2)]);
      assert.deepEqual(await rows.select(name).toArray(), [2, null, 1, 2].map(row));
      assert.deepEqual(await rows.where(name, '<', 2).toArray(), [row(1)]);
      assert.deepEqual(await rows.whereNull(name).toArray(), [{}]);
      assert.deepEqual(await rows.orderBy(desc(name)).map(col(name)).toArray(), [2, 2, 1, null]);
      assert.deepEqual(await rows.groupBy(name, { n: agg.count() }).first(), { [name]: 2, n: 2 });
      assert.deepEqual(await rows.groupBy([], { [name]: agg.sum(name) }).toArray(), [row(5)]);
      assert.equal(await rows.distinct(name).sum(name), 3);
      assert.equal(await compute(col(name, name), row(row(7))), 7);
      await assert.rejects(async () => rows.where(name, 'text').count(), TypeError);
    }
  });

  test('any text is a literal', async () => {
    for (const text of [...AWKWARD_NAMES, '\ud83d'])
      assert.deepEqual(await kept(col().eq(text), ['other', text]), [text]);
  });

  test('a selected __proto__ is an own property and not the prototype', async () => {
    const row = await from([JSON.parse('{"__proto__":{"admin":true}}')])
      .select('__proto__')
      .first();
    assert.equal(Object.getPrototypeOf(row), Object.prototype);
    assert.deepEqual(Object.entries(row), [['__proto__', { admin: true }]]);
  });

  test('expressions just inside the limits run', async () => {
    assert.equal(
      await compute(
        nest(250, (inner) => inner.add(1), col()),
        0,
      ),
      250,
    );
    assert.equal(
      await compute(
        nest(250, (inner) => col().add(inner), col()),
        1,
      ),
      251,
    );
    const anyOf = nest(250, (inner, _, index) => inner.or(col().eq(index)), col().eq(-1));
    assert.deepEqual(await kept(anyOf, [249, 250]), [249]);
    assert.equal(
      await compute(
        nest(9, (inner) => inner.add(inner), col()),
        1,
      ),
      512,
    );
  });

  test('filters that are each inside the limits run together', async () => {
    const stream = nest(300, (built, _, index) => built.where(col().ne(index)), from([0, 299, 300]));
    assert.deepEqual(await stream.toArray(), [300]);
  });
});

test('nesting past the limit is refused as it is built', () => {
  const wraps = [(inner) => inner.add(1), (inner) => col().add(inner), (inner) => inner.not()];
  for (const wrap of wraps) assertThrowsNaming(() => nest(100_000, wrap, col()), RangeError, '256');
  assertThrowsNaming(() => col(...Array(300).fill('next')), RangeError, '256');
});

test('a shallow expression that doubles at each level is refused, not expanded', () => {
  const tooLarge = { name: 'RangeError', message: /2,?000/ };
  assert.throws(() => Stream.of(1).map(nest(60, (inner) => inner.add(inner), col())), tooLarge);
  const large = nest(9, (inner) => inner.add(inner), col());
  assert.throws(() => Stream.of(1).orderBy(large, large, large), tooLarge);
});

test('a null literal is refused, with a pointer to isNull', () => {
  for (const nothing of [null, undefined]) {
    for (const method of ['eq', 'ne', 'gt', 'add'])
      assertThrowsNaming(() => left[method](nothing), TypeError, 'isNull');
    assertThrowsNaming(() => left.between(1, nothing), TypeError, 'isNull');
    assertThrowsNaming(() => left.isIn([1, nothing]), TypeError, 'isNull');
  }
});

test('a field name must be well-formed text, and a list must be a list', () => {
  for (const name of ['\ud83d', null, {}, Symbol('name')]) assert.throws(() => col(name), TypeError);
  for (const list of [1, 'abc', undefined]) assert.throws(() => left.isIn(list), TypeError);
});
