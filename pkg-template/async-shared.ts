import type { AsyncStream } from './async-stream.js';
import type { Checked, CheckedKey, Expr, Key, KeyValue, NamedKey, Path, Rows } from './expressions/types.js';
import type { Optional } from './optional.js';
import type {
  AsyncFlattened,
  AsyncItemOf,
  AsyncSource,
  MaybePromise,
  Ordered,
  PrimitiveSeed,
  Sum,
  Summable,
} from './types.js';

type Derive<T, V> = (item: T, index: number) => MaybePromise<V>;
type Combine<A, T> = (accumulator: A, item: T, index: number) => MaybePromise<A>;

/** The methods that `AsyncStream` shares with `Stream`. A callback's result is awaited when it is a thenable. */
export interface AsyncSharedMethods<T> {
  /**
   * Keeps the items that pass. A type guard narrows the stream's type.
   *
   * @example
   * await AsyncStream.range(4).filter(async n => n > 1).toArray(); // [2, 3]
   */
  filter<U extends T>(predicate: (item: T, index: number) => item is U): AsyncStream<U>;
  filter(predicate: (item: T, index: number) => unknown): AsyncStream<T>;
  filter<R, P extends Path>(this: Rows<R>, condition: Expr<P, unknown> & Checked<R, P>): AsyncStream<R>;

  /**
   * Replaces each iterable or asynchronous iterable item with its items, one level deep.
   *
   * @example
   * await AsyncStream.of([1], AsyncStream.of(2), 3).flat().toArray(); // [1, 2, 3]
   */
  flat(): AsyncStream<AsyncFlattened<T>>;

  /**
   * The first `count` items. The next one is never pulled.
   *
   * @example
   * await AsyncStream.range(Infinity).take(2).toArray(); // [0, 1]
   */
  take(count: number): AsyncStream<T>;

  /**
   * Another name for {@link take}.
   *
   * @example
   * await AsyncStream.range(Infinity).limit(2).toArray(); // [0, 1]
   */
  limit(count: number): AsyncStream<T>;

  /**
   * All but the first `count` items.
   *
   * @example
   * await AsyncStream.range(3).drop(2).toArray(); // [2]
   */
  drop(count: number): AsyncStream<T>;

  /**
   * The items before the first that fails.
   *
   * @example
   * await AsyncStream.range(Infinity).takeWhile(n => n < 2).toArray(); // [0, 1]
   */
  takeWhile<U extends T>(predicate: (item: T, index: number) => item is U): AsyncStream<U>;
  takeWhile(predicate: (item: T, index: number) => unknown): AsyncStream<T>;

  /**
   * The items from the first that fails.
   *
   * @example
   * await AsyncStream.of(1, 9, 1).dropWhile(n => n < 5).toArray(); // [9, 1]
   */
  dropWhile(predicate: (item: T, index: number) => unknown): AsyncStream<T>;

  /**
   * Every run of `size` neighbouring items, each in an array of its own.
   *
   * @example
   * await AsyncStream.range(3).window(2).toArray(); // [[0, 1], [1, 2]]
   */
  window(size: number): AsyncStream<T[]>;

  /**
   * The accumulator after each item. The seed itself is not emitted.
   *
   * @example
   * await AsyncStream.of(1, 2, 3).scan(async (total, n) => total + n, 0).toArray(); // [1, 3, 6]
   */
  scan<A>(combine: Combine<A, T>, seed: A): AsyncStream<A>;

  /**
   * Calls the action with each item as it passes, and waits for it.
   *
   * @example
   * await AsyncStream.of(1, 2).tap(async n => console.log(n)).first(); // 1
   */
  tap(action: (item: T, index: number) => unknown): AsyncStream<T>;

  /**
   * The first item of each key. Keys are equal as in a `Map`, but dates by time.
   *
   * @example
   * await AsyncStream.of(1, 1, 2).distinct().toArray(); // [1, 2]
   */
  distinct<R, const K extends Key<R>>(this: Rows<R>, key?: K & CheckedKey<R, K>): AsyncStream<R>;

  /**
   * These items, then those of each source. A source is not touched until it is reached.
   *
   * @example
   * await AsyncStream.of(1).concat([2], AsyncStream.of(3)).toArray(); // [1, 2, 3]
   */
  concat<S extends AsyncSource<unknown>[]>(...others: S): AsyncStream<T | AsyncItemOf<S[number]>>;

  /**
   * Pairs each item with the other source's, or combines the two. Ends with the shorter, and closes the longer.
   *
   * @example
   * await AsyncStream.of(1, 2).zip(['a']).toArray(); // [[1, 'a']]
   */
  zip<U>(other: AsyncSource<U>): AsyncStream<[T, Awaited<U>]>;
  zip<U, R>(
    other: AsyncSource<U>,
    combine: (left: T, right: Awaited<U>, index: number) => R,
  ): AsyncStream<Awaited<R>>;

  /**
   * The items in stable order. It reads all its input first.
   *
   * @example
   * await AsyncStream.of(10, 9).sort((a, b) => a - b).toArray(); // [9, 10]
   */
  sort(compare: (a: T, b: T) => MaybePromise<number>): AsyncStream<T>;

  /**
   * A lazy fold: a stream of its one result. The seed is a primitive, or a function that makes one for each run.
   *
   * @example
   * await AsyncStream.of(1, 2).aggregate(0, (total, n) => total + n).toArray(); // [3]
   */
  aggregate<A>(seed: () => MaybePromise<A>, combine: Combine<A, T>): AsyncStream<A>;
  aggregate<A>(seed: A, combine: Combine<A, T>, ...only: PrimitiveSeed<A>): AsyncStream<A>;

  /**
   * Passes the stream to a function, so that steps of your own can stand in a chain.
   *
   * @example
   * await AsyncStream.range(5).pipe(numbers => numbers.drop(3)).toArray(); // [3, 4]
   */
  pipe<R>(transform: (stream: AsyncStream<T>) => R): R;

  /**
   * The first item, or undefined.
   *
   * @example
   * await AsyncStream.range(5, Infinity).first(); // 5
   */
  first(): Promise<T | undefined>;

  /**
   * The last item, or undefined.
   *
   * @example
   * await AsyncStream.range(5).last(); // 4
   */
  last(): Promise<T | undefined>;

  /**
   * The least item or key that is not null, or undefined.
   *
   * @example
   * await AsyncStream.of(3, null, 1).min(); // 1
   */
  min(): Promise<NonNullable<T> | undefined>;
  min<V extends Ordered>(key: Derive<T, V>): Promise<NonNullable<V> | undefined>;
  min<R, const K extends NamedKey<R>>(
    this: Rows<R>,
    key: K & CheckedKey<R, K, Ordered>,
  ): Promise<NonNullable<KeyValue<R, K>> | undefined>;

  /**
   * The greatest item or key that is not null, or undefined.
   *
   * @example
   * await AsyncStream.of('fig', 'pear').max(word => word.length); // 4
   */
  max(): Promise<NonNullable<T> | undefined>;
  max<V extends Ordered>(key: Derive<T, V>): Promise<NonNullable<V> | undefined>;
  max<R, const K extends NamedKey<R>>(
    this: Rows<R>,
    key: K & CheckedKey<R, K, Ordered>,
  ): Promise<NonNullable<KeyValue<R, K>> | undefined>;

  /**
   * The sum of the items or keys from left to right, or 0. Nulls are skipped, and text is an error.
   *
   * @example
   * await AsyncStream.range(4).sum(); // 6
   */
  sum<V extends Summable>(this: AsyncStream<V>): Promise<Sum<V>>;
  sum<V extends Summable>(key: Derive<T, V>): Promise<Sum<V>>;
  sum<R, const K extends NamedKey<R>>(
    this: Rows<R>,
    key: K & CheckedKey<R, K, Summable>,
  ): Promise<Sum<KeyValue<R, K>>>;

  /**
   * The mean of the items or keys that are not null, or undefined.
   *
   * @example
   * await AsyncStream.of(1, null, 3).average(); // 2
   */
  average(this: AsyncStream<Summable>): Promise<number | undefined>;
  average(key: Derive<T, Summable>): Promise<number | undefined>;
  average<R, const K extends NamedKey<R>>(
    this: Rows<R>,
    key: K & CheckedKey<R, K, Summable>,
  ): Promise<number | undefined>;

  /**
   * The first item that passes, or without a predicate the first of all.
   *
   * @example
   * (await AsyncStream.of(1, 8).find(n => n > 5)).orElse(0); // 8
   */
  find<U extends T>(predicate: (item: T, index: number) => item is U): Promise<Optional<U>>;
  find(predicate?: (item: T, index: number) => unknown): Promise<Optional<T>>;

  /**
   * Whether any item passes. Stops at the first that does.
   *
   * @example
   * await AsyncStream.range(Infinity).some(async n => n > 2); // true
   */
  some(predicate: (item: T, index: number) => unknown): Promise<boolean>;

  /**
   * Whether all items pass. Stops at the first that fails.
   *
   * @example
   * await AsyncStream.range(Infinity).every(async n => n < 2); // false
   */
  every(predicate: (item: T, index: number) => unknown): Promise<boolean>;

  /**
   * Whether the value is among the items after the first `skipped`, compared as by `Array.prototype.includes`.
   *
   * @example
   * await AsyncStream.range(Infinity).includes(3); // true
   */
  includes(value: T, skipped?: number): Promise<boolean>;

  /**
   * The number of items.
   *
   * @example
   * await AsyncStream.range(3).count(); // 3
   */
  count(): Promise<number>;

  /**
   * Folds the items into one value. Without a seed it starts from the first item, and an empty stream is an error.
   *
   * @example
   * await AsyncStream.of(2, 3).reduce(async (product, n) => product * n, 1); // 6
   */
  reduce(combine: (accumulator: T, item: T, index: number) => MaybePromise<T>): Promise<T>;
  reduce(combine: (accumulator: T, item: T, index: number) => MaybePromise<T>, seed: T): Promise<T>;
  reduce<A>(combine: Combine<A, T>, seed: A): Promise<A>;

  /**
   * The items as one text, as `Array.prototype.join` makes it.
   *
   * @example
   * await AsyncStream.range(3).join('-'); // '0-1-2'
   */
  join(separator?: string): Promise<string>;

  /**
   * The items in a new array.
   *
   * @example
   * await AsyncStream.range(3).toArray(); // [0, 1, 2]
   */
  toArray(): Promise<T[]>;

  /**
   * The items in a new `Set`.
   *
   * @example
   * (await AsyncStream.of(1, 1, 2).toSet()).size; // 2
   */
  toSet(): Promise<Set<T>>;

  /**
   * A `Map` from each item's key to the item, or to a value made of it. A repeated key is an error.
   *
   * @example
   * (await AsyncStream.of('fig').toMap(word => word.length)).get(3); // 'fig'
   */
  toMap<K>(key: Derive<T, K>): Promise<Map<K, T>>;
  toMap<K, V>(key: Derive<T, K>, value: Derive<T, V>): Promise<Map<K, V>>;
  toMap<R, const K extends NamedKey<R>>(
    this: Rows<R>,
    key: K & CheckedKey<R, K>,
  ): Promise<Map<KeyValue<R, K>, R>>;
  toMap<R, const K extends Key<R>, const V extends Key<R>>(
    this: Rows<R>,
    key: K & CheckedKey<R, K>,
    value: V & CheckedKey<R, V>,
  ): Promise<Map<Awaited<KeyValue<R, K>>, Awaited<KeyValue<R, V>>>>;

  /**
   * A `Map` from each key to its items, in order of first appearance.
   *
   * @example
   * (await AsyncStream.range(5).toGroups(n => n % 2)).get(1); // [1, 3]
   */
  toGroups<K>(key: Derive<T, K>): Promise<Map<K, T[]>>;
  toGroups<R, const K extends NamedKey<R>>(
    this: Rows<R>,
    key: K & CheckedKey<R, K>,
  ): Promise<Map<KeyValue<R, K>, R[]>>;

  /**
   * The plan as text, and the engine that would run it. It reads no source.
   *
   * @example
   * console.log(AsyncStream.range(1000).prefetch(8).take(3).explain());
   */
  explain(): string;
}
