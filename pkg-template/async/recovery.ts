import { type Ending, STOP } from '../host/closing.js';
import { ended, type Reader, type Result } from './reader.js';
import type { Run } from './run.js';

/** `catch`: reads upstream, and after its error the run that `recover` makes. */
export class Recovery implements Reader {
  private current: Run;
  private recover: ((error: unknown) => Run) | undefined;
  private stopped = false;

  constructor(upstream: Run, recover: (error: unknown) => Run) {
    this.current = upstream;
    this.recover = recover;
  }

  next(): Promise<Result> {
    const { recover } = this;
    if (recover === undefined) return this.current.next();
    return this.current.next().catch((error) => {
      if (this.stopped) return ended();
      this.recover = undefined;
      this.current = recover(error);
      return this.current.next();
    });
  }

  [STOP](ending: Ending): unknown {
    this.stopped = true;
    return this.current[STOP](ending);
  }
}
