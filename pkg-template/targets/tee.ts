import * as check from '../arguments.js';
import { describe } from '../describe.js';
import { MillraceError } from '../errors.js';
import { keyOf } from '../expressions/steps.js';
import type { Expr, Path } from '../expressions/types.js';
import { KeySet } from '../host/key-set.js';
import { isThenable } from '../host/values.js';
import { Stream } from '../stream.js';
import type { MaybePromise, PrimitiveSeed } from '../types.js';
import type { Opener } from './sink.js';

/**
 * Makes the function that sees one run's items. Each is written out, because an engine inlines nothing that it reaches
 * through a helper which all of them share.
 */
type Watch<T, S> = (tee: { value: S }) => (item: T) => unknown;

/**
 * Watches items of type `T` pass, and keeps a state `S` that builds up over runs. `I` is what `toStream()` emits.
 *
 * @example
 * const odd = Tee.count((n: number) => n % 2 === 1);
 * Stream.range(5).tee(odd).toArray();
 * odd.value; // 2
 */
export class Tee<T, S, I = S> {
  /** @internal */ readonly _opener: Opener;
  declare protected readonly accepts: (item: T) => void;
  private readonly initial: () => S;
  private readonly items: (state: S) => I[];
  private readonly state: { value: S };

  private constructor(initial: () => S, watch: Watch<T, S>, items: (state: S) => I[]) {
    this.initial = initial;
    this.items = items;
    this.state = { value: initial() };
    this._opener = { open: () => ({ write: watch(this.state) }), waits: false };
  }

  /**
   * Counts the items, or those that pass.
   *
   * @example
   * const all = Tee.count();
   * Stream.of('a', 'b').tee(all).last();
   * all.value; // 2
   */
  static count<T = unknown>(predicate: (item: T, index: number) => unknown = () => true): Tee<T, number> {
    check.callback('Tee.count', predicate);
    const watch: Watch<T, number> = (tee) => {
      let index = 0;
      const tally = (holds: unknown): void => {
        if (holds) tee.value++;
      };
      return (item) => {
        const holds = predicate(item, index++);
        return isThenable(holds) ? holds.then(tally) : tally(holds);
      };
    };
    return new Tee(() => 0, watch, alone);
  }

  /**
   * Keeps the items in an array.
   *
   * @example
   * const kept = Tee.collect<number>();
   * Stream.range(Infinity).tee(kept).some(n => n > 1);
   * kept.value; // [0, 1, 2]
   */
  static collect<T = unknown>(): Tee<T, T[], T> {
    return new Tee<T, T[], T>(
      () => [],
      (tee) => (item) => tee.value.push(item),
      Array.from,
    );
  }

  /**
   * Folds the items into a value. The seed is a primitive, or a function that makes one now and at each `reset()`.
   *
   * @example
   * const letters = Tee.fold(0, (total, word: string) => total + word.length);
   * Stream.of('fig', 'pear').tee(letters).count();
   * letters.value; // 7
   */
  static fold<T, S>(seed: () => S, combine: (state: S, item: T, index: number) => MaybePromise<S>): Tee<T, S>;
  static fold<T, S>(
    seed: S,
    combine: (state: S, item: T, index: number) => MaybePromise<S>,
    ...only: PrimitiveSeed<S>
  ): Tee<T, S>;
  static fold<T, S>(
    seed: S | (() => S),
    combine: (state: S, item: T, index: number) => MaybePromise<S>,
  ): Tee<T, S> {
    check.seed('Tee.fold', seed);
    check.callback('Tee.fold', combine);
    // Overlapping runs take turns, or each would overwrite what the other is adding.
    let pending: Promise<unknown> | undefined;
    const free = (): void => {
      pending = undefined;
    };
    const watch: Watch<T, S> = (tee) => {
      let count = 0;
      const keep = (next: unknown): void => {
        tee.value = next as S;
      };
      const foldLater = (item: T, index: number): unknown => pending?.then(() => fold(item, index));
      const fold = (item: T, index: number): unknown => {
        if (pending !== undefined) return foldLater(item, index);
        const next = combine(tee.value, item, index);
        if (!isThenable(next)) return keep(next);
        const folded = Promise.resolve(next).then(keep);
        pending = folded.then(free, free);
        return folded;
      };
      return (item) => fold(item, count++);
    };
    return new Tee(typeof seed === 'function' ? (seed as () => S) : () => seed, watch, alone);
  }

  /**
   * Fails a run in which a key comes twice. Its state is the set of keys seen.
   *
   * @example
   * const ids = Tee.unique((user: { id: number }) => user.id);
   * Stream.of({ id: 1 }, { id: 2 }).tee(ids).count();
   * ids.value.size; // 2
   */
  static unique<T, K = T>(key?: (item: T, index: number) => MaybePromise<K>): Tee<T, Set<K>, K>;
  static unique<F extends string>(key: F): Tee<{ [_ in F]?: unknown }, Set<unknown>, unknown>;
  static unique(key: Expr<Path, unknown>): Tee<unknown, Set<unknown>, unknown>;
  static unique<T, K>(given: unknown = (item: T) => item): Tee<T, Set<K>, K> {
    const expr = keyOf('Tee.unique', given);
    const evaluated: unknown[] = [];
    const keys = Stream.from(evaluated).map(expr as never);
    const evaluate = (item: T): unknown => {
      evaluated[0] = item;
      return keys.first();
    };
    const key = (typeof given === 'function' ? given : evaluate) as (
      item: T,
      index: number,
    ) => MaybePromise<K>;
    const watch: Watch<T, Set<K>> = (tee) => {
      const seen = new KeySet();
      let index = 0;
      const admit = (value: unknown): void => {
        if (!seen.add(value)) {
          const problem = `Tee.unique() met the key ${describe(value)} twice.`;
          throw new MillraceError(
            'DUPLICATE_KEY',
            `${problem} To drop repeated items instead, use distinct(key).`,
          );
        }
        tee.value.add(value as K);
      };
      return (item) => {
        const value = key(item, index++);
        return isThenable(value) ? value.then(admit) : admit(value);
      };
    };
    return new Tee<T, Set<K>, K>(() => new Set(), watch, Array.from);
  }

  /** The state so far. */
  get value(): S {
    return this.state.value;
  }

  /**
   * Goes back to the initial state.
   *
   * @example
   * const seen = Tee.count();
   * Stream.range(3).tee(seen).count();
   * seen.reset();
   * seen.value; // 0
   */
  reset(): void {
    this.state.value = this.initial();
  }

  /**
   * The state as a source, read when that runs: the collected items, the keys seen, or the one count or folded value.
   *
   * @example
   * const kept = Tee.collect<number>();
   * Stream.range(3).tee(kept).count();
   * kept.toStream().sum(); // 3
   */
  toStream(): Stream<I> {
    return Stream.from(() => this.items(this.value));
  }
}

function alone<S>(state: S): S[] {
  return [state];
}
