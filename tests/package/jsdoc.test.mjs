import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertExamplesRun, examplesOf, exposing } from '../support/jsdoc.mjs';
import { folderFor } from '../support/written.mjs';

const ENTRY_POINTS = ['millrace', 'millrace/io', 'millrace/parallel'];

// Those of millrace/sql need a database, and run in tests/sql.
const examples = examplesOf((name) => !name.startsWith('sql'));

test('most examples state a result', () => {
  assert.ok(examples.filter(({ code }) => code.includes('assert.deepEqual(')).length > 0.8 * examples.length);
});

test('every example runs and gives what it says', (context) =>
  assertExamplesRun(folderFor(context), ENTRY_POINTS.map(exposing), examples));
