import * as check from '../arguments.js';
import { ignore } from '../async/reader.js';
import { EARLY_EXIT, failure, STOP } from '../host/closing.js';
import { isAsyncFunction, isThenable } from '../host/values.js';
import { after, fedBy, type Opener, Sink } from './sink.js';
import { Tee } from './tee.js';
import { isNodeWritable, isWebWritable, type NodeWritable, writableOpener } from './writables.js';

/**
 * One run's connection to a target. Each method may return a promise, which the run waits for.
 *
 * @example
 * const log: string[] = [];
 * const writer: TargetWriter<string> = { write: item => log.push(item), close: () => log.push('end') };
 * await Stream.of('a').to({ open: () => writer });
 * log; // ['a', 'end']
 */
export interface TargetWriter<T> {
  /** Takes each item. */
  write(item: T): unknown;
  /** The run ended well, at the end of its items or by an early exit. */
  close?(): unknown;
  /** The run failed or was aborted. */
  abort?(error: unknown): unknown;
}

/** A target, or anything that `Target.from` makes one of. */
export type TargetLike<T> =
  | Target<T>
  | ((item: T) => unknown)
  | WritableStream<T>
  | NodeWritable
  | { open(): TargetWriter<T> | PromiseLike<TargetWriter<T>> };

/**
 * Where items end. One target serves any number of runs.
 *
 * @example
 * const lines: string[] = [];
 * Stream.of('a', 'b').toSync(Target.from((line: string) => lines.push(line))); // 2
 */
export class Target<T> {
  /** @internal */ readonly _opener: Opener;
  /** Makes a target of more kinds of item count as a target of fewer, and not the other way round. */
  declare protected readonly accepts: (item: T) => void;

  /** @internal */
  constructor(opener: Opener) {
    this._opener = opener;
  }

  /**
   * A target that calls a function with each item, writes to a web or Node stream, or asks `open()` for a writer at
   * the start of each run. A stream is ended with the run, or destroyed if that fails, unless `end` is false or it is
   * stdout or stderr.
   *
   * @example
   * const printed = Target.from({ open: () => ({ write: console.log, close: () => console.log('done') }) });
   * await Stream.range(3).to(printed); // 3
   */
  static from<T = unknown>(destination: TargetLike<T>, options?: { end?: boolean }): Target<T> {
    const { end = true } = check.options('Target.from', options, ['end']);
    return new Target(Target._openerOf('Target.from', destination, check.boolean('Target.from', 'end', end)));
  }

  /** @internal */
  static _openerOf(method: string, destination: unknown, end = true): Opener {
    if (destination instanceof Target || destination instanceof Tee) return destination._opener;
    if (typeof destination === 'function') {
      const each = destination as (item: unknown) => unknown;
      return { open: () => ({ write: (item) => each(item) }), waits: isAsyncFunction(each), each };
    }
    if (isWebWritable(destination) || isNodeWritable(destination)) return writableOpener(destination, end);
    const custom = destination as Opener;
    if (typeof custom?.open === 'function')
      return { open: () => custom.open(), waits: isAsyncFunction(custom.open) };
    return check.refuse(
      TypeError,
      method,
      'a target: a function, a writable stream, { open }, or one such as writeCsv(path) or db.into(name)',
      destination,
    );
  }

  /**
   * A new target that shows each item to a tee, or to another target, before this one gets it.
   *
   * @example
   * const written = Tee.count();
   * await Stream.range(3).to(Target.from(console.log).tee(written));
   * written.value; // 3
   */
  tee(watcher: Tee<T, unknown, unknown> | TargetLike<T>): Target<T> {
    const [first, second] = [Target._openerOf('tee', watcher), this._opener];
    return new Target({
      open: (feed) => both(fedBy(feed, first), fedBy(feed, second)),
      waits: first.waits || second.waits,
    });
  }
}

/** If the second fails to open or to commit, the first is aborted. */
function both(
  firstOpener: Opener,
  secondOpener: Opener,
): TargetWriter<unknown> | PromiseLike<TargetWriter<unknown>> {
  const [first, second] = [new Sink(firstOpener, true), new Sink(secondOpener, true)];
  const guarded = (action: () => unknown): unknown => {
    const abortFirst = (error: unknown): unknown =>
      after(
        attempt(() => first[STOP](failure(error)), ignore),
        () => rethrow(error),
      );
    return attempt(action, abortFirst);
  };
  const writerOf = (
    watching: TargetWriter<unknown>,
    taking: TargetWriter<unknown>,
  ): TargetWriter<unknown> => ({
    write(item) {
      const written = watching.write(item);
      return isThenable(written) ? writeAfter(written, taking, item) : taking.write(item);
    },
    close: () =>
      after(
        guarded(() => second[STOP](EARLY_EXIT)),
        () => first[STOP](EARLY_EXIT),
      ),
    abort: (error) =>
      after(
        guarded(() => second[STOP](failure(error))),
        () => first[STOP](failure(error)),
      ),
  });
  return after(
    after(first.start(), () => guarded(() => second.start())),
    () => writerOf(first.writer as TargetWriter<unknown>, second.writer as TargetWriter<unknown>),
  );
}

/** Apart, because a function that can make a closure pays for it on every call. */
const writeAfter = (written: PromiseLike<unknown>, writer: TargetWriter<unknown>, item: unknown): unknown =>
  written.then(() => writer.write(item));

function rethrow(error: unknown): never {
  throw error;
}

/** Hands a thrown error or a rejection to `recover`, and stays synchronous if the action is. */
function attempt(action: () => unknown, recover: (error: unknown) => unknown): unknown {
  try {
    const result = action();
    return isThenable(result) ? result.then(undefined, recover) : result;
  } catch (error) {
    return recover(error);
  }
}
