import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { configure, MillraceError, Stream } from 'millrace';
import { assertThrowsNaming } from '../support/assertions.mjs';
import { canGenerateCode } from '../support/engines.mjs';

const doubled = Stream.range(4).map((n) => n * 2);
const withCodeGeneration = { skip: !canGenerateCode && 'code generation is forbidden' };
const withoutCodeGeneration = { skip: canGenerateCode && 'code generation is allowed' };

afterEach(() => configure({ engine: 'auto' }));

test('an unknown engine is refused with the choices, and changes nothing', () => {
  configure({ engine: 'wasm' });
  assertThrowsNaming(() => configure({ engine: 'turbo' }), Error, 'engine', 'turbo', 'auto', 'wasm', 'fused');
  assert.match(doubled.explain(), /^engine: wasm/m);
});

test('a suspended run survives a change of engine', withCodeGeneration, () => {
  for (const [before, after] of [
    ['wasm', 'fused'],
    ['fused', 'wasm'],
  ]) {
    configure({ engine: before });
    const running = doubled[Symbol.iterator]();
    running.next();
    configure({ engine: after });
    assert.deepEqual(doubled.toArray(), [0, 2, 4, 6]);
    assert.deepEqual([...running], [2, 4, 6]);
  }
});

test(
  "forcing 'fused' where code generation is forbidden fails at the terminal",
  withoutCodeGeneration,
  () => {
    configure({ engine: 'fused' });
    assert.throws(() => doubled.toArray(), MillraceError);
    assert.throws(() => doubled.toArray(), { code: 'CODE_GENERATION_FORBIDDEN' });
    configure({ engine: 'auto' });
    assert.deepEqual(doubled.toArray(), [0, 2, 4, 6]);
  },
);
