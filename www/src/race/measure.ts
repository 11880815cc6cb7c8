import { Stream } from 'millrace';
import { evaluate } from '../shared/evaluate.js';
import { CONTENDERS, type Contender, type Course } from './courses.js';

const WARM_UP_MS = 200;
const WARM_UP_RUNS = 3;
/** Long enough for the coarse clock that browsers give to pages. */
const ROUND_MS = 40;
const ROUNDS = 9;

export interface Standings {
  round: number;
  rounds: number;
  answer: number;
  /** The median milliseconds of a run. A contender that this browser lacks has none. */
  times: Partial<Record<Contender, number>>;
}

const isAvailable = (name: Contender) => name !== 'Iterator helpers' || 'map' in [].values();
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function race(course: Course, send: (standings: Standings) => void): void {
  const items = evaluate(`return ${course.items};`, {});
  const runners = CONTENDERS.filter(isAvailable).map((name) => ({
    name,
    run: evaluate<(items: unknown) => number>(`return items => { ${course.code[name]} };`, { Stream }),
    samples: [] as number[],
  }));
  const answer = evaluate<number>(course.code['Hand loop'], { items });

  /** Checking each answer also keeps the engine from skipping work whose result nobody reads. */
  function timeOneRun({ name, run }: (typeof runners)[number], leastMs: number, leastRuns = 1): number {
    const start = performance.now();
    let runs = 0;
    // The batches double, so that reading the clock adds nothing to a short run.
    for (let batch = 1; runs < leastRuns || performance.now() - start < leastMs; batch = runs) {
      for (let left = batch; left > 0; left--, runs++) {
        const given = run(items);
        if (given !== answer) throw new Error(`${name} gave ${given} where the hand loop gave ${answer}.`);
      }
    }
    return (performance.now() - start) / runs;
  }

  for (const runner of runners) timeOneRun(runner, WARM_UP_MS, WARM_UP_RUNS);
  // Taking turns spreads a busy moment of the machine over all of them.
  for (let round = 1; round <= ROUNDS; round++) {
    for (const runner of runners) runner.samples.push(timeOneRun(runner, ROUND_MS));
    const times = Object.fromEntries(runners.map(({ name, samples }) => [name, median(samples)]));
    send({ round, rounds: ROUNDS, answer, times });
  }
}
