import { test } from 'node:test';
import { Stream } from 'millrace';
import { assertSameOnRandomChains } from '../support/chains.mjs';
import { describeOnEachEngine, describeOnEngine } from '../support/engines.mjs';
import { nativeHelpers, synchronous } from '../support/flavours.mjs';
import { ModelStream } from '../support/model.mjs';

const seeds = Number(process.env.MILLRACE_SEEDS ?? 1000);
const library = synchronous(Stream);
const model = synchronous(ModelStream);
const needsNativeHelpers = { skip: !nativeHelpers && 'this runtime has no Iterator helpers' };

function assertMatchesNativeHelpers(actual) {
  return assertSameOnRandomChains({ actual, expected: nativeHelpers, seeds, allows: (row) => row.standard });
}

function testLibrary() {
  test('random chains match the model', () =>
    assertSameOnRandomChains({ actual: library, expected: model, seeds }));
  test('random chains match the native helpers', needsNativeHelpers, () =>
    assertMatchesNativeHelpers(library),
  );
}

test('the model matches the native helpers', needsNativeHelpers, () => assertMatchesNativeHelpers(model));

describeOnEachEngine(testLibrary);
describeOnEngine('auto', testLibrary);
