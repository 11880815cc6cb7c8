import type { Chain, Step } from '../engine/shape.js';
import { COUNT, TAP } from '../engine/steps.js';
import { run } from '../engine/tiers.js';
import { close, type Ending, STOP } from '../host/closing.js';
import type { Machine } from './machine.js';

export interface Fed {
  /** Tells whether there is room for another. */
  accept(item: unknown, index: number): boolean;
  end(): void;
  fail(error: unknown): void;
}

/** After this many items without a wait, the rest of the run gets a turn. */
const BURST = 256;

/** Pushes a stream's items for as long as there is room. Unlike pulling them, that takes no promise an item. */
export class Feed {
  private readonly stream: Chain;
  private readonly receiver: Fed;
  private machine: Machine | undefined = undefined;
  private wake: (() => void) | undefined = undefined;

  constructor(stream: Chain, receiver: Fed) {
    this.stream = stream;
    this.receiver = receiver;
  }

  /** To be called when there is room. */
  resume(): void {
    const { wake } = this;
    this.wake = undefined;
    if (wake !== undefined) wake();
    else if (this.machine === undefined) this.start();
  }

  private start(): void {
    const { receiver } = this;
    const park = (wake: () => void): void => {
      this.wake = wake;
    };
    const push = (item: unknown, index: number): Promise<void> | undefined => {
      if (!receiver.accept(item, index)) return new Promise(park);
      return index % BURST === BURST - 1 ? Promise.resolve() : undefined;
    };
    const stream = this.stream as Chain & { _then(step: Step, first: unknown): Chain };
    try {
      this.machine = run(stream._then(TAP, push), COUNT) as Machine;
    } catch (error) {
      receiver.fail(error);
    }
    this.machine?.step().then(
      () => receiver.end(),
      (error) => receiver.fail(error),
    );
  }

  [STOP](ending: Ending): unknown {
    return close(this.machine ?? this.stream, ending);
  }
}
