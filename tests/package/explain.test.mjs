import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Stream } from 'millrace';
import { describeOnEachEngine } from '../support/engines.mjs';
import { applyOperator, EXAMPLE_SIZE, operators } from '../support/operators.mjs';
import { Recorder } from '../support/recorder.mjs';

test('the plan has a line for each step, in order, and then the engine', () => {
  const lines = Stream.range(9).map(String).filter(Boolean).map(Number).take(2).explain().split('\n');
  const expected = [/\bmap\b/, /\bfilter\b/, /\bmap\b/, /\btake\b/, /^engine: /];
  for (const [index, pattern] of expected.entries()) assert.match(lines.at(index - expected.length), pattern);
});

test('the plan names every operator', () => {
  // These record no step of their own name.
  const named = operators.filter(
    ({ method }) => !['pipe', 'limit', 'whereNull', 'whereNotNull'].includes(method),
  );
  for (const operator of named) {
    const stream = applyOperator(Stream.of(1), operator, EXAMPLE_SIZE, { Stream, recorder: new Recorder() });
    assert.match(stream.explain(), new RegExp(`\\b${operator.method}\\b`));
  }
});

describeOnEachEngine((engine) => {
  test('the plan names the engine that was forced', () => {
    assert.match(Stream.of(1).map(String).explain(), new RegExp(`^engine: ${engine}.*$`, 'm'));
  });

  test('explaining consumes nothing, and works on a consumed stream', () => {
    const stream = Stream.from([1, 2].values()).map(String);
    stream.explain();
    assert.deepEqual(stream.toArray(), ['1', '2']);
    assert.match(stream.explain(), /\bmap\b/);
  });
});
