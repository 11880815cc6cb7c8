// What `map` and `flatMap` with concurrency share: slots, and the reading of upstream.
import { closeInTurn, type Ending, STOP } from '../host/closing.js';
import type { Result } from './reader.js';
import type { Run } from './run.js';
import { Canceller } from './signals.js';
import { Stage } from './stage.js';

export type Task = (item: unknown, index: number, signal: AbortSignal) => unknown;

export interface PoolOptions {
  concurrency: number;
  ordered: boolean;
}

export abstract class Pool extends Stage {
  protected readonly ordered: boolean;
  private readonly upstream: Run | undefined;
  private readonly concurrency: number;
  /** Each slot has a signal of its own, so that no signal collects a listener from every callback at once. */
  private readonly slots: Canceller[] = [];
  private readonly freeSlots: Canceller[] = [];
  private index = 0;
  private reading = false;
  /** Whether upstream has ended, or something has failed, so that no more items are to start. */
  protected closedToWork: boolean;
  /** Items that were started and that the consumer has not finished with. */
  protected outstanding = 0;

  constructor(upstream: Run | undefined, { concurrency, ordered }: PoolOptions) {
    super();
    this.upstream = upstream;
    this.closedToWork = upstream === undefined;
    this.concurrency = concurrency;
    this.ordered = ordered;
  }

  /** Begins the work for one item, which ends with `free(slot)`. */
  protected abstract start(item: unknown, index: number, slot: Canceller): void;

  /** Queues an error of upstream's, behind the items that came before it. */
  protected abstract queueFailure(error: unknown): void;

  protected free(slot: Canceller): void {
    this.freeSlots.push(slot);
  }

  protected advance(): void {
    if (this.reading || this.closedToWork) return;
    if (this.freeSlots.length === 0 && this.slots.length >= this.concurrency) return;
    // A consumer that waits is held up by a slow item, and the other slots work on meanwhile.
    if (this.outstanding >= (this.awaited ? Math.max(64, 4 * this.concurrency) : this.concurrency)) return;
    this.reading = true;
    this.upstream?.next().then(this.onRead, this.onReadFailure);
  }

  private readonly onRead = (result: Result): void => {
    this.reading = false;
    if (this.stopped || this.closedToWork) return;
    if (result.done) {
      this.closedToWork = true;
    } else {
      if (this.freeSlots.length === 0)
        this.free(this.slots[this.slots.push(new Canceller()) - 1] as Canceller);
      this.outstanding++;
      this.start(result.value, this.index++, this.freeSlots.pop() as Canceller);
    }
    this.update();
  };

  private readonly onReadFailure = (error: unknown): void => {
    this.closedToWork = true;
    this.outstanding++;
    this.queueFailure(error);
    this.update();
  };

  protected releaseAfter(inner: unknown, ending: Ending): Promise<unknown> {
    for (const slot of this.slots) slot[STOP](ending);
    return closeInTurn([inner, this.upstream], ending);
  }
}
