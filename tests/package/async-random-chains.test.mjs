import { test } from 'node:test';
import { AsyncStream } from 'millrace';
import { assertSameOnRandomChains } from '../support/chains.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { asynchronous, synchronous } from '../support/flavours.mjs';
import { ModelStream } from '../support/model.mjs';
import { asyncOperators, operators } from '../support/operators.mjs';
import { Recorder } from '../support/recorder.mjs';

const seeds = Number(process.env.MILLRACE_SEEDS ?? 300);
const delayed = asynchronous(AsyncStream);
const immediate = { ...delayed, recorderWith: (faults) => new Recorder(faults) };

/** A step such as `catch` hears of an error only once its upstream is closed, ahead of the sources downstream. */
function withClosesInAnyOrder({ outcome, log }) {
  const isClose = (event) => /\.(return|finally)$/.test(event);
  return {
    outcome,
    log: log.map((event) => (isClose(event) ? 'a close' : event)),
    closes: log.filter(isClose).sort(),
  };
}

function assertMatchesModel(actual, stepRows, comparable) {
  const expected = synchronous(ModelStream);
  return assertSameOnRandomChains({
    actual,
    expected,
    seeds,
    stepRows,
    comparable,
    allows: (row) => !row.syncOnly,
  });
}

describeOnEachEngine(() => {
  test('random chains with seeded delays match the model', () => assertMatchesModel(delayed, operators));
  test('so do chains whose sources and callbacks never wait', () => assertMatchesModel(immediate, operators));
  test('so do chains with the steps that only AsyncStream has', () =>
    assertMatchesModel(delayed, [...operators, ...asyncOperators, ...asyncOperators], withClosesInAnyOrder));
});
