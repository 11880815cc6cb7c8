import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertMatchesReference, assertSameOutcome, runPlan, withPlanInFailure } from '../support/plans.mjs';
import { randomPlan, randomRows } from '../support/plans-random.mjs';
import { runReference } from '../support/plans-reference.mjs';
import { describeOnEachClassAndEngine, withoutOptimizer } from '../support/plans-settings.mjs';
import { Random } from '../support/random.mjs';

const seeds = Number(process.env.MILLRACE_SEEDS ?? 1000);
const LENGTHS = [0, 1, 2, 5, 9, 9, 17, 17, 40, 100];

function randomCase(seed) {
  const random = new Random(seed);
  const items = randomRows(random, random.pick(LENGTHS), { strays: seed % 4 === 1 });
  return { seed, items, plan: randomPlan(random, { mistakes: seed % 4 === 2 }) };
}

/** Arrays have a loop of their own, and only an iterator can tell how far it was read, so cases alternate. */
async function outcomeOver({ seed, items }, run) {
  let pulls = 0;
  function* counted() {
    for (const item of items) {
      pulls++;
      yield item;
    }
  }
  return { ...(await run(seed % 3 === 0 ? items : counted())), pulls };
}

test('the random plans often fail, and more often give rows', () => {
  const outcomes = Array.from({ length: 300 }, (_, seed) => randomCase(seed)).map(({ items, plan }) =>
    runReference(items, { ...plan, terminal: { method: 'toArray', args: [] } }),
  );
  assert.ok(outcomes.filter(({ error }) => error).length > 15);
  assert.ok(outcomes.filter(({ result }) => result?.length > 0).length > 100);
});

describeOnEachClassAndEngine((from) => {
  async function runEach(subjects) {
    const outcomes = [];
    for (const subject of subjects) {
      const run = () => outcomeOver(subject, (source) => runPlan(from(source), subject.plan));
      outcomes.push(await withPlanInFailure(subject, run));
    }
    return outcomes;
  }

  test('random plans match the reference, with the optimiser and without', async () => {
    const subjects = Array.from({ length: seeds }, (_, seed) => randomCase(seed));
    // Switching the optimiser empties the caches, and plans must also be right when they share those.
    const asWritten = await withoutOptimizer(() => runEach(subjects));
    const optimized = await runEach(subjects);
    for (const [seed, subject] of subjects.entries()) {
      await withPlanInFailure(subject, async () => {
        const reference = await outcomeOver(subject, (source) => runReference(source, subject.plan));
        assertMatchesReference(asWritten[seed], reference);
        assertSameOutcome(optimized[seed], asWritten[seed]);
        assert.deepEqual([asWritten[seed].pulls, optimized[seed].pulls], [reference.pulls, reference.pulls]);
      });
    }
  });
});
