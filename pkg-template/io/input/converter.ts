import { ended, type Reader, type Result } from '../../async/reader.js';
import { closeInTurn, type Ending, failure, STOP } from '../../host/closing.js';
import { isThenable } from '../../host/values.js';

/** A reader that turns each value of another into any number of values. It waits only where that one does. */
export abstract class Converter<S extends Reader> implements Reader {
  protected readonly source: S;
  private output: Iterator<unknown> | undefined = undefined;
  private sourceOpen = true;

  constructor(source: S) {
    this.source = source;
  }

  protected abstract convert(value: unknown): Iterator<unknown>;

  /** What is left when the source has ended. */
  protected abstract finish(): Iterator<unknown>;

  /** The error to report for one of the source's. */
  protected explain(error: unknown): unknown {
    return error;
  }

  next(): Result | PromiseLike<Result> {
    for (;;) {
      const ready = this.poll();
      if (ready !== undefined) return ready;
      const answer = this.source.next();
      if (isThenable(answer)) return this.waitFor(answer as PromiseLike<Result>);
      this.receive(answer as Result);
    }
  }

  private async waitFor(first: PromiseLike<Result>): Promise<Result> {
    for (let answer: Result | PromiseLike<Result> | undefined = first; ; answer = undefined) {
      try {
        this.receive(await (answer ?? this.source.next()));
      } catch (error) {
        if (!this.sourceOpen) return ended();
        this.sourceOpen = false;
        throw this.explain(error);
      }
      const ready = this.poll();
      if (ready !== undefined) return ready;
    }
  }

  private receive(result: Result): void {
    if (!this.sourceOpen) return;
    this.sourceOpen = !result.done;
    this.output = result.done ? this.finish() : this.convert(result.value);
  }

  private poll(): Result | Promise<never> | undefined {
    try {
      const result = this.output?.next();
      if (result?.done === false) return result;
      return this.sourceOpen ? undefined : ended();
    } catch (error) {
      return closeInTurn([this], failure(error)).then(() => Promise.reject(error));
    }
  }

  [STOP](ending: Ending): unknown {
    this.output = undefined;
    if (!this.sourceOpen) return undefined;
    this.sourceOpen = false;
    return this.source[STOP](ending);
  }
}
