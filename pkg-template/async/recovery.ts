import { type Ending, STOP } from '../host/closing.js';
import { ended, type Reader, type Result } from './reader.js';
import type { Run } from './run.js';

/** `catch`: reads upstream, and after its error the run that `recover` makes. */
export class Recovery implements Reader {
  private current: Run;
  private readonly recover: (error: unknown) => Run;
  private hasFailed = false;
  private stopped = false;

  constructor(upstream: Run, recover: (error: unknown) => Run) {
    this.current = upstream;
    this.recover = recover;
  }

  next(): Promise<Result> {
    return this.hasFailed ? this.current.next() : this.current.next().then(undefined, this.onError);
  }

  private readonly onError = (error: unknown): Result | Promise<Result> => {
    if (this.stopped) return ended();
    const { recover } = this;
    this.hasFailed = true;
    this.current = recover(error);
    return this.current.next();
  };

  [STOP](ending: Ending): unknown {
    this.stopped = true;
    return this.current[STOP](ending);
  }
}
