import assert from 'node:assert/strict';
import { applyOperator, operators, titleOf } from './operators.mjs';
import { Random } from './random.mjs';
import { sources } from './sources.mjs';
import { terminals } from './terminals.mjs';

const SIZES = [0, 1, 1, 2, 2, 2, 3, 3, 4, 4];
const MOST_ITEMS = 9;
const MOST_STEPS = 6;
const FAULTS_PER_CHAIN = 3;

const loops = [
  {
    method: 'a loop to the end',
    consume: (stream, _, { loop }, recorder) =>
      loop(
        stream,
        recorder.callback('body', () => true),
      ),
  },
  {
    method: 'a loop with a break',
    consume(stream, size, { loop }, recorder) {
      let seen = 0;
      return loop(
        stream,
        recorder.callback('body', () => seen++ < size),
      );
    },
  },
  {
    method: 'next and return by hand',
    async consume(stream, size, { iteratorOf }, recorder) {
      const iterator = iteratorOf(stream);
      for (const method of [...Array(size).fill('next'), 'return', 'next', 'return']) {
        const outcome = await outcomeOf(() => iterator[method](), recorder);
        recorder.log.push(`${method} gave ${JSON.stringify(outcome, ['result', 'error', 'done'])}`);
        recorder.log.push(`its value was ${JSON.stringify(outcome.result?.value)}`);
      }
    },
  },
];

function asConsumer(terminal) {
  return {
    ...terminal,
    async consume(stream, size, _, recorder) {
      const result = await stream[terminal.method](...terminal.args(size, recorder));
      // Maps and Sets would compare as equal in any order.
      if (result instanceof Map || result instanceof Set) return [result.constructor.name, ...result];
      return result?.orElse ? result.orElse(undefined) : result;
    },
  };
}

async function outcomeOf(action, recorder) {
  try {
    return { result: await action() };
  } catch (error) {
    if (recorder.injectedErrors.includes(error)) return { error: error.message };
    return { error: error.code ?? error.name };
  }
}

/** One `orderBy` straight after another is refused before anything runs. `toAsync` adds no step between them. */
const isSecondOrderBy = (step, earlier) =>
  step.method === 'orderBy' && earlier.findLast(({ method }) => method !== 'toAsync')?.method === 'orderBy';

function randomChain(random, allows, stepRows) {
  const pickSized = (rows) => ({ ...random.pick(rows), size: random.pick(SIZES) });
  return {
    items: random.list(random.below(MOST_ITEMS + 1), () => random.below(10)),
    source: random.pick(sources.filter(allows)),
    steps: random
      .list(random.below(MOST_STEPS + 1), () => pickSized(stepRows.filter(allows)))
      .filter((step, index, steps) => !isSecondOrderBy(step, steps.slice(0, index))),
    consumer: pickSized(random.below(3) === 0 ? loops : terminals.filter(allows).map(asConsumer)),
  };
}

function describeChain({ items, source, steps, consumer }) {
  const sized = [...steps, consumer].map((step) => `${titleOf(step)} (size ${step.size})`);
  return [`${titleOf(source)} [${items}]`, ...sized].join(' → ');
}

async function runChain({ items, source, steps, consumer }, flavour, faults, seed) {
  const recorder = flavour.recorderWith(faults, seed);
  const kit = { Stream: flavour.Stream, recorder };
  const stream = steps.reduce(
    (built, step) => applyOperator(built, step, step.size, kit),
    source.make(items, kit),
  );
  const outcome = await outcomeOf(() => consumer.consume(stream, consumer.size, flavour, recorder), recorder);
  return { outcome, log: recorder.log };
}

/**
 * Runs one random chain for each seed below `seeds` on both flavours, cleanly and then with injected errors,
 * and asserts that their outcomes and logs are equal. `allows` chooses among the rows of the tables, and
 * `comparable` can take out of a run what is free to differ.
 */
export async function assertSameOnRandomChains({
  actual,
  expected,
  seeds,
  allows = () => true,
  stepRows = operators,
  comparable = (run) => run,
}) {
  for (let seed = 0; seed < seeds; seed++) {
    const random = new Random(seed);
    const chain = randomChain(random, allows, stepRows);
    const { log } = await runChain(chain, expected, {}, seed);
    const injections = random.list(FAULTS_PER_CHAIN, () => ({
      failAt: random.below(log.length),
      failCloses: random.below(2) === 0,
    }));
    for (const faults of [{}, { failCloses: true }, ...injections]) {
      const runs = [
        await runChain(chain, actual, faults, seed),
        await runChain(chain, expected, faults, seed),
      ];
      try {
        assert.deepEqual(...runs.map(comparable));
      } catch (difference) {
        throw new Error(
          `Seed ${seed}, faults ${JSON.stringify(faults)}: ${describeChain(chain)}\n${difference.message}`,
        );
      }
    }
  }
}
