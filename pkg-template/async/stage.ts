import { type Ending, failure, STOP } from '../host/closing.js';
import { ended, type Reader, type Result } from './reader.js';

export type Answer = Result | Promise<Result>;

/** A reader whose items become ready on their own time: from timers, events or concurrent work. */
export abstract class Stage implements Reader {
  protected stopped = false;
  private waiter: ((answer: Answer) => void) | undefined = undefined;
  private closing: Promise<unknown> | undefined = undefined;

  /** Takes the next result, if there is one yet. */
  protected abstract poll(): Answer | undefined;

  /** Starts whatever work there is room for. */
  protected abstract advance(): void;

  protected abstract release(ending: Ending): Promise<unknown> | undefined;

  protected get awaited(): boolean {
    return this.waiter !== undefined;
  }

  next(): Answer {
    const answer = this.stopped ? ended() : (this.poll() ?? new Promise<Result>(this.wait));
    if (!this.stopped) this.advance();
    return answer;
  }

  private readonly wait = (resolve: (answer: Answer) => void): void => {
    this.waiter = resolve;
  };

  /** To be called after anything has become ready. */
  protected update(): void {
    const { waiter } = this;
    if (waiter !== undefined) {
      this.waiter = undefined;
      const answer = this.poll();
      if (answer === undefined) this.waiter = waiter;
      else waiter(answer);
    }
    if (!this.stopped) this.advance();
  }

  /** The answer that reports an error, once everything is closed. */
  protected async failWith(error: unknown): Promise<never> {
    await this[STOP](failure(error));
    throw error;
  }

  [STOP](ending: Ending): Promise<unknown> | undefined {
    if (this.stopped) return ending.hurried ? undefined : this.closing;
    this.stopped = true;
    this.waiter?.(ended());
    this.waiter = undefined;
    this.closing = this.release(ending);
    return this.closing;
  }
}
