import { closeInTurn, type Ending, failure, STOP } from '../host/closing.js';
import { DONE, IDLE, RUNNING } from '../host/sync-run.js';
import { ended, ignore, interrupt, type Result } from './reader.js';

/** Stands in a held cell while its iterator is being read, which keeps its place in the closing order. */
const READING = null;

/**
 * One run of an asynchronous segment. Each back end supplies `step`, `held` and `reading`.
 *
 * A run is stopped from outside by closing what it holds, without waiting for whatever it awaits. If that ever
 * settles, the loop finds its state to be `DONE` and leaves.
 */
export abstract class Machine {
  state: number = IDLE;
  private closing: Promise<void> | undefined;
  private unclosed: unknown[] | undefined;

  /** Runs to the next item, or under a terminal to its result. */
  abstract step(): Promise<unknown>;

  /** What is open now, in closing order. */
  abstract held(): unknown[];

  /** The iterator whose `next()` is being awaited. */
  abstract reading(): unknown;

  /** Ends the run after an error. One that comes after a stop has nobody left to hear it. */
  async fail(error: unknown): Promise<Result> {
    if (this.state === DONE) return ended();
    await this.close(this.held(), failure(error));
    throw error;
  }

  async [STOP](ending: Ending): Promise<void> {
    // The call may come from one of the run's own callbacks. After a tick, the loop is suspended.
    if (this.state === RUNNING) await undefined;
    if (this.state === DONE) {
      return ending.hurried ? closeInTurn(this.unclosed ?? [], ending) : this.closing?.catch(ignore);
    }
    const reading = this.reading();
    const read = { [STOP]: (current: Ending) => interrupt(reading, current) };
    return this.close(
      this.held().map((held) => (held === READING ? read : held)),
      ending,
    );
  }

  private close(resources: unknown[], ending: Ending): Promise<void> {
    this.state = DONE;
    this.unclosed = resources;
    this.closing = closeInTurn(resources, ending);
    return this.closing;
  }
}
