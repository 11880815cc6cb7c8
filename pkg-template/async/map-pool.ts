import type { Chain } from '../engine/shape.js';
import type { Ending } from '../host/closing.js';
import { isThenable } from '../host/values.js';
import { Pool, type PoolOptions, type Task } from './pool.js';
import { Queue } from './queue.js';
import { ended } from './reader.js';
import type { Canceller } from './signals.js';
import type { Answer } from './stage.js';

interface Outcome {
  settled: boolean;
  failed: boolean;
  value: unknown;
}

/**
 * `map` with concurrency, and with no work to do `prefetch`. An outcome joins the queue when its item starts if order
 * matters, and else when it settles.
 */
export class MapPool extends Pool {
  private readonly task: Task;
  private readonly outcomes = new Queue<Outcome>();

  constructor(upstream: Chain, task: Task, options: PoolOptions) {
    super(upstream, options);
    this.task = task;
  }

  protected start(item: unknown, index: number, slot: Canceller): void {
    const outcome: Outcome = { settled: false, failed: false, value: undefined };
    if (this.ordered) this.outcomes.push(outcome);
    const { task } = this;
    try {
      const result = task(item, index, slot.signal);
      if (isThenable(result)) {
        Promise.resolve(result).then(
          (value) => this.settle(outcome, slot, false, value),
          (error) => this.settle(outcome, slot, true, error),
        );
      } else {
        this.settle(outcome, slot, false, result);
      }
    } catch (error) {
      this.settle(outcome, slot, true, error);
    }
  }

  private settle(outcome: Outcome, slot: Canceller, failed: boolean, value: unknown): void {
    outcome.settled = true;
    outcome.failed = failed;
    outcome.value = value;
    if (failed) this.closedToWork = true;
    if (!this.ordered) this.outcomes.push(outcome);
    this.free(slot);
    this.update();
  }

  protected queueFailure(error: unknown): void {
    this.outcomes.push({ settled: true, failed: true, value: error });
  }

  protected poll(): Answer | undefined {
    if (this.outcomes.peek()?.settled !== true)
      return this.closedToWork && this.outstanding === 0 ? ended() : undefined;
    const { failed, value } = this.outcomes.shift();
    this.outstanding--;
    return failed ? this.failWith(value) : { value, done: false };
  }

  protected release(ending: Ending): Promise<unknown> {
    return this.releaseAfter(undefined, ending);
  }
}
