import { refuse } from '../arguments.js';
import { ignore } from '../async/reader.js';
import type { Chain } from '../engine/shape.js';
import { type Ending, STOP } from '../host/closing.js';
import { isThenable } from '../host/values.js';
import type { TargetWriter } from './target.js';

/** What tees and targets have in common. */
export interface Opener<T = unknown> {
  /** `feed` is the stream whose items it gets, on an asynchronous run. */
  open(feed?: Chain): TargetWriter<T> | PromiseLike<TargetWriter<T>>;
  /** True if it is known, before it is opened, to need waiting for. */
  readonly waits: boolean;
  /** For a target that is only a function, which a loop can then call and inline like any callback. */
  readonly each?: (item: T) => unknown;
}

export function fedBy(feed: Chain | undefined, opener: Opener): Opener {
  return { open: () => opener.open(feed), waits: opener.waits };
}

function refuseToWait(method: string): never {
  throw new TypeError(
    `${method}() got an asynchronous target, which a synchronous run cannot wait for. Use to(), or toAsync() first.`,
  );
}

export function refusePromise(promise: PromiseLike<unknown>): never {
  promise.then(undefined, ignore);
  return refuseToWait('toSync() or tee');
}

export function synchronous(method: string, opener: Opener): Opener {
  return opener.waits ? refuseToWait(method) : opener;
}

/** Goes on at once with a plain result, and later with a promised one. */
export function after<V, R>(result: V | PromiseLike<V>, next: (value: V) => R): R | PromiseLike<R> {
  return isThenable(result) ? result.then(next as (value: unknown) => R) : next(result);
}

/** One run's use of a tee or target. It ends in `close` or in `abort`, never both. */
export class Sink {
  private readonly opener: Opener;
  private readonly canWait: boolean;
  /** There once `start()` has settled. */
  writer: TargetWriter<unknown> | undefined = undefined;
  private lateEnding: Ending | undefined = undefined;

  constructor(opener: Opener, canWait: boolean) {
    this.opener = opener;
    this.canWait = canWait;
  }

  private checked(result: unknown): unknown {
    return this.canWait || !isThenable(result) ? result : refusePromise(result);
  }

  start(): unknown {
    const opening = after(this.opener.open(), (writer) => {
      if (typeof writer?.write !== 'function')
        refuse(TypeError, 'Target.from', 'open() to return { write }', writer);
      this.writer = writer;
      return this.lateEnding && this[STOP](this.lateEnding);
    });
    return this.checked(opening);
  }

  [STOP](ending: Ending): unknown {
    const { writer } = this;
    if (writer === undefined) this.lateEnding = ending;
    return this.checked(ending.failed ? writer?.abort?.(ending.error) : writer?.close?.());
  }
}
