// What `map` and `flatMap` with concurrency share: slots, and the reading of upstream.

import type { Chain } from '../engine/shape.js';
import { closeInTurn, type Ending, STOP } from '../host/closing.js';
import { type Fed, Feed } from './feed.js';
import { Canceller } from './signals.js';
import { Stage } from './stage.js';

export type Task = (item: unknown, index: number, signal: AbortSignal) => unknown;

export interface PoolOptions {
  concurrency: number;
  ordered: boolean;
}

export abstract class Pool extends Stage implements Fed {
  protected readonly ordered: boolean;
  private readonly upstream: Feed | undefined;
  private readonly concurrency: number;
  /** Each slot has a signal of its own, so that no signal collects a listener from every callback at once. */
  private readonly slots: Canceller[] = [];
  private readonly freeSlots: Canceller[] = [];
  /** Whether upstream has ended, or something has failed, so that no more items are to start. */
  protected closedToWork: boolean;
  /** Items that were started and that the consumer has not finished with. */
  protected outstanding = 0;

  constructor(upstream: Chain | undefined, { concurrency, ordered }: PoolOptions) {
    super();
    this.upstream = upstream && new Feed(upstream, this);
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

  private hasRoom(): boolean {
    if (this.stopped || this.closedToWork) return false;
    if (this.freeSlots.length === 0 && this.slots.length >= this.concurrency) return false;
    // A consumer that waits is held up by a slow item, and the other slots work on meanwhile.
    return this.outstanding < (this.awaited ? Math.max(64, 4 * this.concurrency) : this.concurrency);
  }

  protected advance(): void {
    if (this.hasRoom()) this.upstream?.resume();
  }

  accept(item: unknown, index: number): boolean {
    if (this.stopped || this.closedToWork) return false;
    if (this.freeSlots.length === 0) this.free(this.slots[this.slots.push(new Canceller()) - 1] as Canceller);
    this.outstanding++;
    this.start(item, index, this.freeSlots.pop() as Canceller);
    return this.hasRoom();
  }

  end(): void {
    this.closedToWork = true;
    this.update();
  }

  fail(error: unknown): void {
    this.closedToWork = true;
    this.outstanding++;
    this.queueFailure(error);
    this.update();
  }

  protected releaseAfter(inner: unknown, ending: Ending): Promise<unknown> {
    for (const slot of this.slots) slot[STOP](ending);
    return closeInTurn([inner, this.upstream], ending);
  }
}
