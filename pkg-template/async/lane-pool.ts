import type { Chain } from '../engine/shape.js';
import { type Ending, STOP } from '../host/closing.js';
import { Pool, type PoolOptions } from './pool.js';
import { Queue } from './queue.js';
import { ended } from './reader.js';
import type { Run } from './run.js';
import type { Canceller } from './signals.js';
import type { Answer } from './stage.js';

/** One inner source, and what has been read from it but not yet consumed. */
interface Lane {
  readonly run: Run | undefined;
  readonly slot: Canceller | undefined;
  readonly items: Queue<unknown>;
  state: 'idle' | 'reading' | 'ended' | 'failed';
  error: unknown;
}

export interface LaneOptions extends PoolOptions {
  /** How many items each lane may read before they are consumed. */
  readAhead: number;
}

export type Expand = (item: unknown, index: number, signal: AbortSignal) => Run;

/** Reads several sources at once: `flatMap` with concurrency, and `merge`. */
export class LanePool extends Pool {
  private readonly expand: Expand | undefined;
  private readonly readAhead: number;
  private readonly open = new Set<Lane>();
  /** In order: every lane, by its item. Otherwise: a lane for each item, end or error, as they arrived. */
  private readonly turns = new Queue<Lane>();
  /** Lanes that have room to read. */
  private readonly hungry: Lane[] = [];

  /** The lanes are the given runs, or those that `expand` makes of upstream's items. */
  constructor(input: Run[] | { upstream: Chain; expand: Expand }, options: LaneOptions) {
    super(Array.isArray(input) ? undefined : input.upstream, options);
    this.readAhead = options.readAhead;
    if (Array.isArray(input)) {
      for (const run of input) this.addLane(run, undefined);
      this.outstanding = input.length;
    } else {
      this.expand = input.expand;
    }
  }

  private addLane(run: Run | undefined, slot: Canceller | undefined): Lane {
    const lane: Lane = { run, slot, items: new Queue(), state: 'idle', error: undefined };
    this.open.add(lane);
    this.hungry.push(lane);
    if (this.ordered) this.turns.push(lane);
    return lane;
  }

  protected start(item: unknown, index: number, slot: Canceller): void {
    try {
      this.addLane(this.expand?.(item, index, slot.signal), slot);
    } catch (error) {
      this.queueFailure(error);
    }
    this.update();
  }

  protected queueFailure(error: unknown): void {
    this.finish(this.addLane(undefined, undefined), 'failed', error);
  }

  private finish(lane: Lane, state: 'ended' | 'failed', error?: unknown): void {
    lane.state = state;
    lane.error = error;
    this.open.delete(lane);
    if (state === 'failed') this.closedToWork = true;
    if (lane.slot !== undefined) this.free(lane.slot);
    if (!this.ordered) this.turns.push(lane);
  }

  protected override advance(): void {
    for (const lane of this.hungry.splice(0)) this.read(lane);
    super.advance();
  }

  private read(lane: Lane): void {
    if (this.stopped || lane.state !== 'idle' || lane.items.length >= this.readAhead) return;
    lane.state = 'reading';
    lane.run?.next().then(
      (result) => {
        if (result.done) {
          this.finish(lane, 'ended');
        } else {
          lane.state = 'idle';
          lane.items.push(result.value);
          this.hungry.push(lane);
          if (!this.ordered) this.turns.push(lane);
        }
        this.update();
      },
      (error) => {
        this.finish(lane, 'failed', error);
        this.update();
      },
    );
  }

  protected poll(): Answer | undefined {
    for (let lane = this.turns.peek(); lane !== undefined; lane = this.turns.peek()) {
      if (lane.items.length > 0) {
        if (!this.ordered) this.turns.shift();
        this.hungry.push(lane);
        return { value: lane.items.shift(), done: false };
      }
      if (lane.state === 'failed') return this.failWith(lane.error);
      if (lane.state !== 'ended') return undefined;
      this.turns.shift();
      this.outstanding--;
    }
    return this.closedToWork && this.outstanding === 0 ? ended() : undefined;
  }

  /** Lanes close together, so that the waits for those in the middle of a read do not add up. */
  protected release(ending: Ending): Promise<unknown> {
    const closeLanes = async (): Promise<void> => {
      for (const outcome of await Promise.allSettled(
        [...this.open].map((lane) => lane.run?.[STOP](ending)),
      )) {
        if (outcome.status === 'rejected') throw outcome.reason;
      }
    };
    return this.releaseAfter({ [STOP]: closeLanes }, ending);
  }
}
