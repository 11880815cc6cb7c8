import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MillraceError, Optional, Stream } from 'millrace';
import { assertThrowsNaming } from '../support/assertions.mjs';

test('of is empty for null and undefined only', () => {
  for (const value of [null, undefined, 0, '', false, NaN]) {
    const isNullish = value === null || value === undefined;
    assert.equal(Optional.of(value).isEmpty(), isNullish);
    assert.equal(Optional.of(value).isPresent(), !isNullish);
    assert.equal(Optional.of(value).orElse('fallback'), isNullish ? 'fallback' : value);
  }
});

test('get throws with the reason when there is no value', () => {
  assert.equal(Optional.of(1).get(), 1);
  assert.throws(() => Optional.empty().get(), { code: 'EMPTY_OPTIONAL' });
  assertThrowsNaming(() => Optional.empty('no such user').get(), MillraceError, 'no such user');
});

test('map transforms a value, and null or undefined empties it', () => {
  assert.equal(
    Optional.of(2)
      .map((n) => n * 2)
      .get(),
    4,
  );
  for (const result of [null, undefined])
    assert.equal(
      Optional.of(2)
        .map(() => result)
        .isEmpty(),
      true,
    );
});

test('filter keeps a value that matches', () => {
  assert.equal(
    Optional.of(2)
      .filter((n) => n > 1)
      .get(),
    2,
  );
  assert.equal(
    Optional.of(2)
      .filter((n) => n > 2)
      .isEmpty(),
    true,
  );
});

test("flatMap gives its callback's Optional", () => {
  assert.equal(
    Optional.of(2)
      .flatMap((n) => Optional.of(n + 1))
      .get(),
    3,
  );
  assert.throws(
    () =>
      Optional.of(2)
        .flatMap(() => Optional.empty('too small'))
        .get(),
    /too small/,
  );
});

test('an empty one calls no callback and keeps its reason', () => {
  const empty = Optional.empty('no such user');
  assert.throws(() => empty.map(assert.fail).filter(assert.fail).flatMap(assert.fail).get(), /no such user/);
});

test('ifPresent calls back only with a value', () => {
  const seen = [];
  for (const optional of [Optional.of(0), Optional.empty()]) optional.ifPresent((value) => seen.push(value));
  assert.deepEqual(seen, [0]);
});

test('a callback that is no function is named', () => {
  for (const method of ['map', 'filter', 'flatMap', 'ifPresent']) {
    assertThrowsNaming(() => Optional.of(1)[method](42), TypeError, method, '42');
  }
});

test('find gives an Optional', () => {
  assert.ok(Stream.of(1).find() instanceof Optional);
  assert.throws(
    () =>
      Stream.of(1)
        .find((n) => n > 1)
        .get(),
    { code: 'EMPTY_OPTIONAL' },
  );
});
