import { closeAfterError, closeAll, type Ending, STOP } from './closing.js';

/** The states of a run. The loops that src/fuse prints use the same numbers. */
export const IDLE = 0;
export const RUNNING = 1;
export const DONE = 2;

/** The iterator of a synchronous stream. Each back end supplies `next` and `held`. */
export abstract class SyncRun implements Iterator<unknown> {
  state: number = IDLE;

  abstract next(): IteratorResult<unknown>;

  /** What is open now, in closing order. */
  abstract held(): unknown[];

  return(): IteratorResult<unknown> {
    this.refuseReentry();
    if (this.state === IDLE) {
      this.state = RUNNING;
      try {
        closeAll(this.held());
      } finally {
        this.state = DONE;
      }
    }
    return { value: undefined, done: true };
  }

  [STOP](ending: Ending): void {
    if (!ending.failed) this.return();
    else if (this.state === IDLE) this.abandon(ending.error);
  }

  /** Ends the run after an error. */
  abandon(error: unknown): void {
    closeAfterError(this.held(), error);
    this.state = DONE;
  }

  refuseReentry(): void {
    if (this.state !== RUNNING) return;
    throw new TypeError(
      "A stream's iterator was used while it was already running, from a callback or source of its own. " +
        'Start another run of the stream instead.',
    );
  }
}

// That brings `[Symbol.iterator]`, and the runtime's Iterator helpers if it has them.
Object.setPrototypeOf(SyncRun.prototype, Object.getPrototypeOf(Object.getPrototypeOf([].values())));
if (Symbol.dispose !== undefined) {
  Object.defineProperty(SyncRun.prototype, Symbol.dispose, { value: SyncRun.prototype.return });
}
