import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AsyncStream, Stream } from 'millrace';
import { describeOnEachEngine } from '../support/engines.mjs';
import { asynchronous } from '../support/flavours.mjs';
import { testOperatorLaws } from '../support/laws.mjs';
import { asyncOperators, operators } from '../support/operators.mjs';

const publicNames = (owner) => Object.getOwnPropertyNames(owner).filter((name) => !name.startsWith('_'));
const onlyIn = (owner, other) => publicNames(owner).filter((name) => !publicNames(other).includes(name));

test('AsyncStream has every member of Stream but toSync', () => {
  assert.deepEqual(onlyIn(Stream, AsyncStream), []);
  assert.deepEqual(onlyIn(Stream.prototype, AsyncStream.prototype), ['toSync']);
});

test('every method that only AsyncStream has is under the laws, or reads ahead or ends the chain', () => {
  const covered = ['prefetch', 'toReadableStream', ...asyncOperators.map(({ method }) => method)];
  const uncovered = onlyIn(AsyncStream.prototype, Stream.prototype).filter((name) => !covered.includes(name));
  assert.deepEqual(uncovered, []);
});

describeOnEachEngine(() => testOperatorLaws(asynchronous(AsyncStream), [...operators, ...asyncOperators]));
