import { after, before, describe } from 'node:test';
import { configure } from 'millrace';

function probeCodeGeneration() {
  try {
    return new Function('return true')();
  } catch {
    return false;
  }
}

export const canGenerateCode = probeCodeGeneration();

const forcibleEngines = canGenerateCode ? ['wasm', 'fused'] : ['wasm'];

export function describeOnEngine(engine, defineTests) {
  describe(`engine '${engine}'`, () => {
    before(() => configure({ engine }));
    after(() => configure({ engine: 'auto' }));
    defineTests(engine);
  });
}

export function describeOnEachEngine(defineTests) {
  for (const engine of forcibleEngines) describeOnEngine(engine, defineTests);
}
