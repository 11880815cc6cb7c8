import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Stream } from 'millrace';
import { describeOnEachEngine } from '../support/engines.mjs';
import { synchronous } from '../support/flavours.mjs';
import { testOperatorLaws } from '../support/laws.mjs';
import { operators } from '../support/operators.mjs';
import { terminals } from '../support/terminals.mjs';

test('every method of Stream has a row among the operators or the terminals', () => {
  const publicMethods = Object.getOwnPropertyNames(Stream.prototype).filter((name) => !name.startsWith('_'));
  const covered = [
    'constructor',
    'explain',
    'toAsync',
    ...[...operators, ...terminals].map(({ method }) => method),
  ];
  const uncovered = publicMethods.filter((name) => !covered.includes(name));
  assert.deepEqual(uncovered, []);
});

describeOnEachEngine(() => testOperatorLaws(synchronous(Stream), operators));
