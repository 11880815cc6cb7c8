// Abort signals: the ones that end a run, and the ones that a run gives its callbacks.
import { type Ending, failure, STOP } from '../host/closing.js';
import { ended, ignore, type Result } from './reader.js';
import type { Run } from './run.js';

export class Canceller {
  private readonly controller = new AbortController();
  readonly signal: AbortSignal = this.controller.signal;

  [STOP](ending: Ending): void {
    this.controller.abort(ending.error);
  }
}

const watchers = new WeakMap<AbortSignal, Set<(signal: AbortSignal) => void>>();

let watching = 0;

function notify(this: AbortSignal): void {
  for (const watcher of [...(watchers.get(this) ?? [])]) watcher(this);
}

/** All runs share one listener, so that a server's many connections raise no listener warning. */
function watch(signal: AbortSignal, watcher: (signal: AbortSignal) => void): void {
  const all = watchers.get(signal) ?? new Set();
  if (!all.has(watcher)) watching++;
  watchers.set(signal, all.add(watcher));
  signal.addEventListener('abort', notify);
}

function unwatch(signal: AbortSignal, watcher: (signal: AbortSignal) => void): void {
  const all = watchers.get(signal);
  if (!all?.delete(watcher)) return;
  watching--;
  if (all.size === 0) signal.removeEventListener('abort', notify);
}

const BREATH_MS = 50;
let lastBreath = 0;

/**
 * While some run waits for an abort, a source that never waits must not starve the timer or handler that is to send
 * it. A settled promise is enough to let in a stop that is already on its way.
 */
export function breathe(): Promise<void> | undefined {
  if (watching === 0) return undefined;
  if (Date.now() - lastBreath < BREATH_MS) return Promise.resolve();
  lastBreath = Date.now();
  return new Promise((resolve) => setTimeout(resolve));
}

/**
 * A run that an abort fails or ends at once, whatever it is waiting for. Each read gets a promise of its own: racing
 * a long-lived one would leak a reaction an item.
 */
export class Interruptible implements Run {
  private readonly inner: Run;
  private readonly signals: AbortSignal[];
  private readonly outcome: 'fail' | 'end';
  private begun = false;
  /** The answer to the abort, from then until a read has taken it. */
  private interruption: Promise<Result> | undefined = undefined;
  private finished = false;
  private answer: ((result: Result | Promise<Result>) => void) | undefined = undefined;

  constructor(inner: Run, signals: AbortSignal[], outcome: 'fail' | 'end') {
    this.inner = inner;
    this.signals = signals;
    this.outcome = outcome;
  }

  next(): Promise<Result> {
    if (!this.begun && !this.finished) this.begin();
    if (this.finished) return this.takeInterruption();
    return new Promise((resolve, reject) => {
      this.answer = resolve;
      this.inner.next().then(
        (result) => {
          if (this.answer !== resolve) return;
          this.answer = undefined;
          if (result.done) this.finish();
          resolve(result);
        },
        (error) => {
          if (this.answer !== resolve) return;
          this.finish();
          reject(error);
        },
      );
    });
  }

  private begin(): void {
    this.begun = true;
    const aborted = this.signals.find((signal) => signal.aborted);
    // A run that is to fail does so by its own first check, which also closes its unopened source.
    if (aborted === undefined) for (const signal of this.signals) watch(signal, this.onAbort);
    else if (this.outcome === 'end') this.onAbort(aborted);
  }

  private readonly onAbort = ({ reason }: AbortSignal): void => {
    const fails = this.outcome === 'fail';
    const ending = fails ? failure(reason, true) : { failed: false, error: undefined, hurried: true };
    const { answer } = this;
    this.answer = undefined;
    this.finish();
    this.interruption = Promise.resolve(this.inner[STOP](ending)).then(() =>
      fails ? Promise.reject(reason) : ended(),
    );
    this.interruption.catch(ignore);
    answer?.(this.takeInterruption());
  };

  private takeInterruption(): Promise<Result> {
    const { interruption = Promise.resolve(ended()) } = this;
    this.interruption = undefined;
    return interruption;
  }

  private finish(): void {
    this.finished = true;
    for (const signal of this.signals) unwatch(signal, this.onAbort);
  }

  [STOP](ending: Ending): unknown {
    this.finish();
    return this.interruption === undefined ? this.inner[STOP](ending) : this.takeInterruption().catch(ignore);
  }
}
