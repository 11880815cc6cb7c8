import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MillraceError, Stream } from 'millrace';
import { assertThrowsNaming } from '../support/assertions.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';

const identity = (item) => item;

describeOnEachEngine(() => {
  test('each terminal has an answer for no items', () => {
    const empty = Stream.empty();
    for (const method of ['first', 'last', 'min', 'max', 'average'])
      assert.equal(empty[method](), undefined, method);
    assert.equal(empty.count(), 0);
    assert.equal(empty.sum(), 0);
    assert.equal(empty.join(), '');
    assert.equal(empty.some(assert.fail), false);
    assert.equal(empty.every(assert.fail), true);
    assert.equal(empty.includes(undefined), false);
    assert.equal(empty.find().isEmpty(), true);
  });

  test('find is present whenever an item matched, even null or undefined', () => {
    for (const item of [null, undefined, 0]) {
      assert.equal(
        Stream.of(1, item)
          .find((candidate) => !candidate)
          .get(),
        item,
      );
      assert.equal(Stream.of(item).find().isPresent(), true);
    }
  });

  test('reduce tells a missing seed from an undefined one', () => {
    const trace = (left, right, index) => `(${left} ${right} ${index})`;
    assert.equal(Stream.of('a', 'b').reduce(trace), '(a b 1)');
    assert.equal(Stream.of('a').reduce(trace, undefined), '(undefined a 0)');
    assert.equal(Stream.empty().reduce(trace, undefined), undefined);
    assertThrowsNaming(() => Stream.empty().reduce(trace), TypeError, 'reduce');
  });

  test('sum, average, min and max skip null and undefined', () => {
    const numbers = Stream.of(null, 4, undefined, 2);
    assert.deepEqual([numbers.sum(), numbers.average(), numbers.min(), numbers.max()], [6, 3, 2, 4]);
    const nulls = Stream.of(null, undefined);
    assert.deepEqual(
      [nulls.sum(), nulls.average(), nulls.min(), nulls.max()],
      [0, undefined, undefined, undefined],
    );
  });

  test('sum adds from left to right, to the last bit', () => {
    assert.equal(Stream.of(0.1, 0.2, 0.3).sum(), 0.1 + 0.2 + 0.3);
    assert.equal(Stream.of(1e16, 1, 1, -1e16).sum(), 0);
    assert.equal(Stream.of(2 ** 31 - 1, 1).sum(), 2 ** 31);
  });

  test('bigints sum to a bigint', () => {
    assert.equal(Stream.of(null, 2n ** 64n, 1n).sum(), 2n ** 64n + 1n);
  });

  test('summing text is an error, never a concatenation', () => {
    for (const method of ['sum', 'average']) {
      for (const items of [['1'], [1, '2']])
        assertThrowsNaming(() => Stream.from(items)[method](), TypeError, method);
    }
  });

  test("min and max give the key's value", () => {
    const words = Stream.of('ccc', 'a', 'bb');
    assert.equal(
      words.min((word) => word.length),
      1,
    );
    assert.equal(
      words.max((word) => word.length),
      3,
    );
  });

  test('min and max treat numbers as Math does', () => {
    for (const items of [[1, NaN, 2], [NaN, 1], [0, -0], [-0, 0], [Infinity], [-Infinity, 10, 9]]) {
      assert.equal(Stream.from(items).min(), Math.min(...items));
      assert.equal(Stream.from(items).max(), Math.max(...items));
    }
  });

  test('min and max order text by code unit, dates by time and bigints by size', () => {
    for (const [least, middle, most] of [
      ['10', '9', 'a'],
      [new Date(1), new Date(2), new Date(3)],
      [1n, 2n, 10n],
    ]) {
      assert.equal(Stream.of(middle, least, most).min(), least);
      assert.equal(Stream.of(middle, most, least).max(), most);
    }
  });

  test('comparing text with a number is an error', () => {
    for (const method of ['min', 'max']) {
      for (const items of [
        [1, '2'],
        ['1', 2],
      ])
        assertThrowsNaming(() => Stream.from(items)[method](), TypeError, method);
    }
  });

  test('includes and toSet compare by SameValueZero, dates too', () => {
    assert.equal(Stream.of(NaN).includes(NaN), true);
    assert.equal(Stream.of(-0).includes(0), true);
    assert.equal(Stream.of(1).includes('1'), false);
    assert.equal(Stream.of(new Date(1)).includes(new Date(1)), false);
    assert.equal(Stream.of(NaN, NaN, new Date(1), new Date(1)).toSet().size, 3);
  });

  test('includes takes a Buffer for numbers, and a hole for undefined', () => {
    const bytes = Stream.from(Buffer.from('a'));
    assert.deepEqual(
      [97, 'a', 97 + 256].map((value) => bytes.includes(value)),
      [true, false, false],
    );
    assert.equal(Stream.from(new Array(1)).includes(undefined), true);
  });

  test('join is as on Array', () => {
    const items = ['', null, 1, undefined, [2, [3]], { toString: () => 'text', valueOf: () => 4 }];
    for (const separator of [undefined, '', ' - ', null, 0])
      assert.equal(Stream.from(items).join(separator), items.join(separator));
    assert.throws(() => Stream.of(Symbol('item')).join(), TypeError);
  });

  test('toArray gives a new array', () => {
    const items = [1, 2];
    assert.notEqual(Stream.from(items).toArray(), items);
  });

  test('toMap refuses a repeated key and names it', () => {
    const collect = () => Stream.of('ant', 'bee', 'ant').toMap(identity, () => undefined);
    assertThrowsNaming(collect, MillraceError, 'toMap', 'ant');
    assert.throws(collect, { code: 'DUPLICATE_KEY' });
  });

  test('toMap and toGroups compare keys as a Map does, but dates by time', () => {
    const toDate = (time) => new Date(time);
    assert.deepEqual(
      [...Stream.of(1, 2).toMap(toDate)],
      [
        [new Date(1), 1],
        [new Date(2), 2],
      ],
    );
    assert.throws(() => Stream.of(1, 1).toMap(toDate), { code: 'DUPLICATE_KEY' });
    assert.deepEqual(
      [...Stream.of(2, 1, 2).toGroups(toDate)],
      [
        [new Date(2), [2, 2]],
        [new Date(1), [1]],
      ],
    );
    assert.deepEqual([...Stream.of(NaN, 1, '1', NaN).toGroups(identity).values()], [[NaN, NaN], [1], ['1']]);
  });
});

test('includes() skips items, and refuses a count that is no whole number', () => {
  assert.deepEqual(
    [0, 1, Infinity].map((skipped) => Stream.of(7, 8).includes(7, skipped)),
    [true, false, false],
  );
  assert.throws(() => Stream.of(7).includes(7, 0.5), TypeError);
  assert.throws(() => Stream.of(7).includes(7, -1), RangeError);
});

test('an async comparator on a synchronous stream is an error, and not an unsorted result', () => {
  assert.throws(() => Stream.of(2, 1).sort(async (a, b) => a - b), /toAsync/);
});
