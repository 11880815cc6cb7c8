import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { concurrentSteps } from '../support/concurrent-steps.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { assertEveryEndingIsClean } from '../support/injection.mjs';
import { runScript } from '../support/processes.mjs';
import { Random } from '../support/random.mjs';

const seeds = Number(process.env.MILLRACE_INJECTION_SEEDS ?? 6);

describeOnEachEngine((engine) => {
  describe('an error, an early exit or an abort at any event ends the run cleanly', () => {
    for (const [seed, step] of concurrentSteps.entries()) {
      test(step.title, () => assertEveryEndingIsClean([step], seed));
    }

    test('random chains of these', async () => {
      for (let seed = 0; seed < seeds; seed++) {
        const random = new Random(seed);
        await assertEveryEndingIsClean(
          random.list(2 + random.below(2), () => random.pick(concurrentSteps)),
          seed,
        );
      }
    });
  });

  test('a process exits by itself after runs that were stuck on sockets, timers and callbacks', async () => {
    const printed = await runScript('tests/scripts/interrupted-runs.mjs', engine);
    assert.deepEqual(printed, { stdout: 'error\nexit\nabort\ntakeUntil\n', stderr: '' });
  });
});
