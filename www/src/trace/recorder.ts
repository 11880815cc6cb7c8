import { describeError } from '../shared/format.js';
import { preview } from '../shared/preview.js';
import { throttled } from '../shared/serve-job.js';
import { Remark } from './limits.js';
import type { Lane } from './types.js';

const MARKS_KEPT = 120;
const GIVEN_SHOWN = 40;

/** Writes down what a real run does, and reports it while it lasts, since it may never end. */
export class Recorder {
  readonly #lane: Lane;
  readonly #send: () => void;
  readonly #sendSometimes: () => void;
  readonly #knownArrays = new WeakSet<object>();
  readonly #freeColumns: number[] = [];
  #unkeptMarks = 0;

  constructor(stages: string[], given: unknown[] | undefined, send: (lane: Lane) => void) {
    this.#lane = {
      stages,
      given: given?.slice(0, GIVEN_SHOWN).map((item) => preview(item)) ?? [],
      marks: [],
      truncated: false,
      arrayStages: [],
      counts: { calls: 0, arrays: 0 },
    };
    this.#send = () => send(this.#lane);
    this.#sendSometimes = throttled(this.#send);
    this.ignore(given);
  }

  /** The arguments, with each callback counted and shown to `watch`. */
  instrument(args: unknown[], watch?: (result: unknown, item: unknown, index: number) => void): unknown[] {
    return args.map((callback) => {
      if (typeof callback !== 'function') {
        this.ignore(callback);
        return callback;
      }
      return (...given: unknown[]) => {
        this.#lane.counts.calls++;
        const result = callback(...given);
        this.ignore(result);
        watch?.(result, given[0], given[1] as number);
        return result;
      };
    });
  }

  /** An array of the visitor's own is not one that a step made. */
  ignore(value: unknown): void {
    if (Array.isArray(value)) this.#knownArrays.add(value);
  }

  /** Counts the value if it is an array that this run has not met before, and says whether it was. */
  countIfNew(value: unknown): boolean {
    if (!Array.isArray(value) || this.#knownArrays.has(value)) return false;
    this.#knownArrays.add(value);
    this.#lane.counts.arrays++;
    return true;
  }

  /** Notes what a stage's method returned. */
  returned(stage: number, value: unknown): void {
    if (this.countIfNew(value)) this.#lane.arrayStages.push(stage);
  }

  /** Puts an item in the stage's first free column from `earliest` on, and gives that column. */
  mark(stage: number, item: unknown, earliest: number, dropped = false): number {
    const column = Math.max(earliest, this.#freeColumns[stage] ?? 0);
    this.#freeColumns[stage] = column + 1;
    const { marks, counts } = this.#lane;
    if (marks.length < MARKS_KEPT) {
      marks.push({ stage, column, text: preview(item), dropped, counts: { ...counts } });
      this.#send();
    } else {
      this.#lane.truncated = true;
      // Reading the clock costs more than a step does.
      if (this.#unkeptMarks++ % 1024 === 0) this.#sendSometimes();
    }
    return column;
  }

  record(run: () => unknown): void {
    this.#send();
    try {
      this.#lane.ending = { kind: 'result', text: preview(run()) };
    } catch (error) {
      this.#lane.ending =
        error instanceof Remark
          ? { kind: 'note', text: error.message }
          : { kind: 'error', text: describeError(error) };
    }
    this.#send();
  }
}
