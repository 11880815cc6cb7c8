import * as check from './arguments.js';
import type { AsyncStream } from './async-stream.js';
import { type DeclarativeMethods, declarativeMethods } from './declarative.js';
import { explain } from './engine/explain.js';
import { SEGMENT_LENGTH, segmentAfter } from './engine/segments.js';
import { type Chain, isChain, type Shape, type Step, UNKNOWN_SIZE } from './engine/shape.js';
import * as steps from './engine/steps.js';
import { run } from './engine/tiers.js';
import { described, expression, keyOf } from './expressions/steps.js';
import type {
  Checked,
  CheckedKey,
  Derived,
  Expr,
  Key,
  KeyValue,
  NamedKey,
  Path,
  Rows,
} from './expressions/types.js';
import { arrayValues, isObject, refuseSource } from './host/opening.js';
import type { Parts } from './host/parts.js';
import { isAsyncFunction } from './host/values.js';
import type { Optional } from './optional.js';
import * as sources from './sources.js';
import { fedBy, type Opener, synchronous } from './targets/sink.js';
import { Target, type TargetLike } from './targets/target.js';
import type { Tee } from './targets/tee.js';
import type {
  Flattened,
  ItemOf,
  Ordered,
  PrimitiveSeed,
  Source,
  StreamIterator,
  Sum,
  Summable,
} from './types.js';

// biome-ignore lint/correctness/noUnusedVariables: merging needs the class's type parameter
export interface Stream<out T> extends DeclarativeMethods<'sync'> {}

/**
 * A lazy, immutable sequence. Operators only record steps. A terminal runs them, one item at a time through the whole
 * chain, and closes the source if it stops early.
 *
 * @example
 * Stream.from([1, 2, 3, 4, 5]).map(n => n * 2).filter(n => n > 5).first(); // 6, after three items
 */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the end of this file installs the interface's methods
export class Stream<out T> implements Iterable<T> {
  /** @internal */ readonly _parent: Chain | undefined;
  /** @internal */ readonly _shape: Shape;
  /** @internal */ readonly _size: number;
  /** @internal */ readonly _first: unknown;
  /** @internal */ _second: unknown;

  /** @internal */
  constructor(parent: Chain | undefined, shape: Shape, size: number, first: unknown, second: unknown) {
    this._parent = parent;
    this._shape = shape;
    this._size = size;
    this._first = first;
    this._second = second;
  }

  /**
   * A stream over an iterable, an iterator, or a function that makes either for each run. A collection or a function
   * runs any number of times. An iterator runs once, and then throws `StreamConsumedError`.
   *
   * @example
   * Stream.from(function* () { yield 1; yield 2; }).toArray(); // [1, 2]
   */
  static from<T>(source: Source<T>): Stream<T> {
    if (Array.isArray(source) && source[Symbol.iterator] === arrayValues) {
      return new Stream(undefined, steps.SYNC.array, source.length, source, undefined);
    }
    return wrap('Stream.from', source);
  }

  /**
   * A stream of the arguments.
   *
   * @example
   * Stream.of('a', 'b').join('-'); // 'a-b'
   */
  static of<A extends unknown[]>(...items: A): Stream<A[number]> {
    return Stream.from(items);
  }

  /**
   * A stream without items.
   *
   * @example
   * Stream.empty().count(); // 0
   */
  static empty<T = never>(): Stream<T> {
    return Stream.from<T>([]);
  }

  /**
   * The numbers from `start` (0 by default) up to `end`, which is excluded and may be `Infinity`.
   *
   * @example
   * Stream.range(3).toArray(); // [0, 1, 2]
   * Stream.range(10, 0, -4).toArray(); // [10, 6, 2]
   */
  static range(end: number): Stream<number>;
  static range(start: number, end: number, step?: number): Stream<number>;
  static range(first: number, second?: number, step?: number): Stream<number> {
    return sources.range(Stream<number>, steps.SYNC, first, second, step);
  }

  /**
   * The seed, its successor, that one's successor, and so on without end.
   *
   * @example
   * Stream.iterate(1, n => n * 2).take(4).toArray(); // [1, 2, 4, 8]
   */
  static iterate<T>(seed: T, successor: (previous: T) => T): Stream<T> {
    return sources.iterate(Stream<T>, steps.SYNC, seed, successor);
  }

  /**
   * An item for each index, without end.
   *
   * @example
   * Stream.generate(index => index * index).take(4).toArray(); // [0, 1, 4, 9]
   */
  static generate<T>(make: (index: number) => T): Stream<T> {
    return sources.generate(Stream<T>, steps.SYNC, make);
  }

  /**
   * The same item `times` times, or without end.
   *
   * @example
   * Stream.repeat('ab', 3).join(''); // 'ababab'
   */
  static repeat<T>(item: T, times: number = Infinity): Stream<T> {
    return sources.repeat(Stream<T>, steps.SYNC, item, times);
  }

  /**
   * The items of each source in turn. A source is not touched until it is reached.
   *
   * @example
   * Stream.concat([1, 2], new Set([3])).toArray(); // [1, 2, 3]
   */
  static concat<S extends Source<unknown>[]>(...all: S): Stream<ItemOf<S[number]>> {
    const [head = Stream.empty(), ...rest] = all.map((source) => wrap('concat', source));
    return head._append(rest);
  }

  /**
   * Tuples of one item from each source, pulled from left to right. Ends with the shortest, and closes the others.
   *
   * @example
   * Stream.zip(['a', 'b'], Stream.range(Infinity)).toArray(); // [['a', 0], ['b', 1]]
   */
  static zip<S extends Source<unknown>[]>(...all: S): Stream<{ [K in keyof S]: ItemOf<S[K]> }> {
    return sources.tuples(
      all.length === 0 ? [Stream.empty()] : all.map((source) => wrap('zip', source)),
    ) as never;
  }

  /**
   * Transforms each item, with a callback or an expression.
   *
   * @example
   * Stream.of(1, 2).map(n => n * 10).toArray(); // [10, 20]
   */
  map<U>(transform: (item: T, index: number) => U): Stream<U>;
  map<R, P extends Path, V>(this: Rows<R>, transform: Expr<P, V> & Checked<R, P>): Stream<Derived<R, P, V>>;
  map(transform: unknown, options?: unknown): unknown {
    if (options !== undefined) check.noOptions('map', options);
    if (typeof transform === 'function') return this._then(steps.MAP, transform);
    return this._describe('map', [expression('map', transform)]);
  }

  /**
   * Keeps the items that pass. A type guard narrows the stream's type.
   *
   * @example
   * Stream.of(1, 'a', 2).filter(item => typeof item === 'number').sum(); // 3
   */
  filter<U extends T>(predicate: (item: T, index: number) => item is U): Stream<U>;
  filter(predicate: (item: T, index: number) => unknown): Stream<T>;
  filter<R, P extends Path>(this: Rows<R>, condition: Expr<P, unknown> & Checked<R, P>): Stream<R>;
  filter(predicate: unknown, options?: unknown): unknown {
    if (options !== undefined) check.noOptions('filter', options);
    if (typeof predicate === 'function') return this._then(steps.FILTER, predicate);
    return this._describe('where', [expression('filter', predicate)]);
  }

  /**
   * Replaces each item with the items of an iterable, an iterator or a stream. A string is refused, not split.
   *
   * @example
   * Stream.of('a b', 'c').flatMap(line => line.split(' ')).toArray(); // ['a', 'b', 'c']
   */
  flatMap<U>(expand: (item: T, index: number) => (Iterable<U> & object) | Iterator<U>): Stream<U> {
    return this._then(steps.FLAT_MAP, check.callback('flatMap', expand));
  }

  /**
   * Replaces each iterable item with its items, one level deep. Strings and other values stay as they are.
   *
   * @example
   * Stream.of([1, 2], 3, new Set([4])).flat().toArray(); // [1, 2, 3, 4]
   */
  flat(): Stream<Flattened<T>>;
  flat(depth?: unknown): unknown {
    if (depth !== undefined && depth !== 1)
      check.refuse(RangeError, 'flat', 'no depth (call it once a level)', depth);
    return this._then(steps.FLAT);
  }

  /**
   * The first `count` items. The next one is never pulled.
   *
   * @example
   * Stream.range(Infinity).take(3).toArray(); // [0, 1, 2]
   */
  take(count: number): Stream<T> {
    return this._then(steps.TAKE, check.count('take', count));
  }

  /**
   * Another name for {@link take}.
   *
   * @example
   * Stream.range(Infinity).limit(2).toArray(); // [0, 1]
   */
  limit(count: number): Stream<T> {
    return this._then(steps.TAKE, check.count('limit', count));
  }

  /**
   * All but the first `count` items.
   *
   * @example
   * Stream.of(1, 2, 3).drop(2).toArray(); // [3]
   */
  drop(count: number): Stream<T> {
    return this._then(steps.DROP, check.count('drop', count));
  }

  /**
   * The items before the first that fails.
   *
   * @example
   * Stream.of(1, 2, 9, 1).takeWhile(n => n < 5).toArray(); // [1, 2]
   */
  takeWhile<U extends T>(predicate: (item: T, index: number) => item is U): Stream<U>;
  takeWhile(predicate: (item: T, index: number) => unknown): Stream<T>;
  takeWhile(predicate: unknown): unknown {
    return this._then(steps.TAKE_WHILE, check.callback('takeWhile', predicate));
  }

  /**
   * The items from the first that fails.
   *
   * @example
   * Stream.of(1, 2, 9, 1).dropWhile(n => n < 5).toArray(); // [9, 1]
   */
  dropWhile(predicate: (item: T, index: number) => unknown): Stream<T> {
    return this._then(steps.DROP_WHILE, check.callback('dropWhile', predicate));
  }

  /**
   * Arrays of `size` items. The last may be shorter.
   *
   * @example
   * Stream.range(5).chunk(2).toArray(); // [[0, 1], [2, 3], [4]]
   */
  chunk(size: number): Stream<T[]> {
    return this._then(steps.CHUNK, check.size('chunk', size));
  }

  /**
   * Every run of `size` neighbouring items, each in an array of its own. A shorter stream gives none.
   *
   * @example
   * Stream.range(4).window(3).toArray(); // [[0, 1, 2], [1, 2, 3]]
   */
  window(size: number): Stream<T[]> {
    return this._then(steps.WINDOW, check.size('window', size));
  }

  /**
   * The accumulator after each item. The seed itself is not emitted.
   *
   * @example
   * Stream.of(1, 2, 3).scan((total, n) => total + n, 0).toArray(); // [1, 3, 6]
   */
  scan<A>(combine: (accumulator: A, item: T, index: number) => A, seed: A): Stream<A> {
    return this._then(steps.SCAN, check.callback('scan', combine), seed);
  }

  /**
   * Calls the action with each item as it passes.
   *
   * @example
   * Stream.of(1, 2, 3).tap(n => console.log(n)).first(); // 1, and logs only that
   */
  tap(action: (item: T, index: number) => unknown): Stream<T> {
    return this._then(steps.TAP, check.callback('tap', action));
  }

  /**
   * The first item of each key. Keys are equal as in a `Map`, but dates by time. Every key seen stays in memory.
   *
   * @example
   * Stream.of('a', 'B', 'A').distinct(text => text.toLowerCase()).toArray(); // ['a', 'B']
   */
  distinct(key?: (item: T, index: number) => unknown): Stream<T>;
  distinct<R, const K extends NamedKey<R>>(this: Rows<R>, key: K & CheckedKey<R, K>): Stream<R>;
  distinct(key?: unknown, second?: unknown): unknown {
    if (second !== undefined)
      check.refuse(TypeError, 'distinct', "one key (for several fields, use groupBy(['a', 'b']))", second);
    if (key === undefined) return this._then(steps.DISTINCT.plain);
    if (typeof key === 'function') return this._then(steps.DISTINCT.calling, key);
    return this._describe('distinct', [keyOf('distinct', key)]);
  }

  /**
   * These items, then those of each source. A source is not touched until it is reached.
   *
   * @example
   * Stream.of(1).concat([2, 3], [4]).toArray(); // [1, 2, 3, 4]
   */
  concat<S extends Source<unknown>[]>(...others: S): Stream<T | ItemOf<S[number]>> {
    return this._append(others.map((source) => this._wrap('concat', source)));
  }

  /**
   * Pairs each item with the other source's, or combines the two. Ends with the shorter, and closes the longer.
   *
   * @example
   * Stream.of(1, 2).zip(['a', 'b', 'c']).toArray(); // [[1, 'a'], [2, 'b']]
   * Stream.of(1, 2).zip([10, 20], (left, right) => left + right).toArray(); // [11, 22]
   */
  zip<U>(other: Source<U>): Stream<[T, U]>;
  zip<U, R>(other: Source<U>, combine: (left: T, right: U, index: number) => R): Stream<R>;
  zip(other: unknown, combine?: unknown): unknown {
    const right = this._wrap('zip', other);
    const { plain, calling } = right._shape.step.name === 'array' ? steps.ZIP_ARRAY : steps.ZIP;
    return this._then(combine === undefined ? plain : calling, check.optionalCallback('zip', combine), right);
  }

  /**
   * The items in stable order, as `Array.prototype.sort` gives them. It reads all its input first.
   *
   * @example
   * Stream.of(10, 9, 1).sort((a, b) => a - b).toArray(); // [1, 9, 10]
   */
  sort(compare: (a: T, b: T) => number): Stream<T> {
    if (!this._shape.asynchronous && isAsyncFunction(compare)) {
      throw new TypeError(
        'sort() got an async comparator, which a synchronous stream cannot wait for. Call toAsync() first.',
      );
    }
    // A key in place of a comparator would leave the items in some order, but not a sorted one.
    if (typeof compare !== 'function' || compare.length === 1) {
      check.refuse(
        TypeError,
        'sort',
        'a function that compares two items (to sort by a key, use orderBy())',
        compare,
      );
    }
    return this._then(steps.SORT, compare);
  }

  /**
   * A lazy fold: a stream of its one result. The seed is a primitive, or a function that makes one for each run.
   *
   * @example
   * Stream.of(1, 2, 3).aggregate(0, (total, n) => total + n).toArray(); // [6]
   */
  aggregate<A>(seed: () => A, combine: (accumulator: A, item: T, index: number) => A): Stream<A>;
  aggregate<A>(
    seed: A,
    combine: (accumulator: A, item: T, index: number) => A,
    ...only: PrimitiveSeed<A>
  ): Stream<A>;
  aggregate(seed: unknown, combine: unknown): unknown {
    return this._then(steps.AGGREGATE, check.callback('aggregate', combine), check.seed('aggregate', seed));
  }

  /**
   * Shows each item to a tee, or writes it to a synchronous target, as it passes.
   *
   * @example
   * const seen = Tee.count();
   * Stream.range(100).tee(seen).find(n => n === 2);
   * seen.value; // 3
   */
  tee(watcher: Tee<T, unknown, unknown> | TargetLike<T>): Stream<T> {
    return this._feed(synchronous('tee', Target._openerOf('tee', watcher)));
  }

  /**
   * The same items as an asynchronous stream, on which callbacks may return promises. Items that are promises are
   * awaited.
   *
   * @example
   * await Stream.of(1, 2).toAsync().map(async n => n * 2).toArray(); // [2, 4]
   */
  toAsync(): AsyncStream<Awaited<T>> {
    return Stream._wrapAsync('toAsync', this);
  }

  /**
   * Passes the stream to a function, so that steps of your own can stand in a chain.
   *
   * @example
   * const evens = (numbers: Stream<number>) => numbers.filter(n => n % 2 === 0);
   * Stream.range(5).pipe(evens).toArray(); // [0, 2, 4]
   */
  pipe<R>(transform: (stream: Stream<T>) => R): R {
    return check.callback('pipe', transform)(this);
  }

  /**
   * The first item, or undefined.
   *
   * @example
   * Stream.range(5, Infinity).first(); // 5
   */
  first(): T | undefined;
  first(predicate?: unknown): T | undefined {
    return this._run(steps.FIRST, check.none('first', predicate));
  }

  /**
   * The last item, or undefined.
   *
   * @example
   * Stream.range(5).last(); // 4
   */
  last(): T | undefined;
  last(predicate?: unknown): T | undefined {
    return this._run(steps.LAST, check.none('last', predicate));
  }

  /**
   * The least item or key, or undefined. Nulls are skipped. Numbers, text and dates are each ordered among their own.
   *
   * @example
   * Stream.of('pear', 'fig').min(word => word.length); // 3
   */
  min(): NonNullable<T> | undefined;
  min<V extends Ordered>(key: (item: T, index: number) => V): NonNullable<V> | undefined;
  min<R, const K extends NamedKey<R>>(
    this: Rows<R>,
    key: K & CheckedKey<R, K, Ordered>,
  ): NonNullable<KeyValue<R, K>> | undefined;
  min(key?: unknown): unknown {
    return this._runKeyed(steps.MIN, key);
  }

  /**
   * The greatest item or key, or undefined, by the rules of {@link min}.
   *
   * @example
   * Stream.of(3, null, 7).max(); // 7
   */
  max(): NonNullable<T> | undefined;
  max<V extends Ordered>(key: (item: T, index: number) => V): NonNullable<V> | undefined;
  max<R, const K extends NamedKey<R>>(
    this: Rows<R>,
    key: K & CheckedKey<R, K, Ordered>,
  ): NonNullable<KeyValue<R, K>> | undefined;
  max(key?: unknown): unknown {
    return this._runKeyed(steps.MAX, key);
  }

  /**
   * The sum of the items or keys from left to right, or 0. Nulls are skipped, and text is an error.
   *
   * @example
   * Stream.of({ price: 2 }, { price: 3 }).sum(item => item.price); // 5
   */
  sum<V extends Summable>(this: Stream<V>): Sum<V>;
  sum<V extends Summable>(key: (item: T, index: number) => V): Sum<V>;
  sum<R, const K extends NamedKey<R>>(
    this: Rows<R>,
    key: K & CheckedKey<R, K, Summable>,
  ): Sum<KeyValue<R, K>>;
  sum(key?: unknown): unknown {
    return this._runKeyed(steps.SUM, key);
  }

  /**
   * The mean of the items or keys that are not null, or undefined.
   *
   * @example
   * Stream.of(1, null, 3).average(); // 2
   */
  average(this: Stream<Summable>): number | undefined;
  average(key: (item: T, index: number) => Summable): number | undefined;
  average<R, const K extends NamedKey<R>>(
    this: Rows<R>,
    key: K & CheckedKey<R, K, Summable>,
  ): number | undefined;
  average(key?: unknown): unknown {
    return this._runKeyed(steps.AVERAGE, key);
  }

  /**
   * The first item that passes, or without a predicate the first of all. It is present even if that item is null.
   *
   * @example
   * Stream.of(1, 8, 9).find(n => n > 5).orElse(0); // 8
   */
  find<U extends T>(predicate: (item: T, index: number) => item is U): Optional<U>;
  find(predicate?: (item: T, index: number) => unknown): Optional<T>;
  find(predicate?: unknown): unknown {
    const step = predicate === undefined ? steps.FIND.plain : steps.FIND.calling;
    return this._run(step, check.optionalCallback('find', predicate));
  }

  /**
   * Whether any item passes. Stops at the first that does.
   *
   * @example
   * Stream.range(Infinity).some(n => n > 2); // true
   */
  some(predicate: (item: T, index: number) => unknown): boolean {
    return this._run(steps.SOME, check.callback('some', predicate));
  }

  /**
   * Whether all items pass. Stops at the first that fails.
   *
   * @example
   * Stream.range(Infinity).every(n => n < 2); // false
   */
  every(predicate: (item: T, index: number) => unknown): boolean {
    return this._run(steps.EVERY, check.callback('every', predicate));
  }

  /**
   * Whether the value is among the items after the first `skipped`, compared as by `Array.prototype.includes`.
   *
   * @example
   * Stream.of(1, NaN).includes(NaN); // true
   */
  includes(value: T, skipped?: number): boolean {
    if (skipped === undefined) return this._run(steps.INCLUDES, undefined, value);
    if (Math.trunc(skipped) !== skipped)
      check.refuse(TypeError, 'includes', 'a whole number of items to skip', skipped);
    return this._then<T>(steps.DROP, check.count('includes', skipped)).includes(value);
  }

  /**
   * The number of items.
   *
   * @example
   * Stream.from('día').count(); // 3
   */
  count(): number;
  count(predicate?: unknown): number {
    return this._run(steps.COUNT, check.none('count', predicate));
  }

  /**
   * Folds the items into one value. Without a seed it starts from the first item, and an empty stream is an error.
   *
   * @example
   * Stream.of(2, 3, 4).reduce((product, n) => product * n, 1); // 24
   */
  reduce(combine: (accumulator: T, item: T, index: number) => T): T;
  reduce(combine: (accumulator: T, item: T, index: number) => T, seed: T): T;
  reduce<A>(combine: (accumulator: A, item: T, index: number) => A, seed: A): A;
  reduce(combine: unknown, ...seed: unknown[]): unknown {
    const step = seed.length === 0 ? steps.REDUCE_UNSEEDED : steps.REDUCE;
    return this._run(step, check.callback('reduce', combine), seed[0]);
  }

  /**
   * Calls the action with each item.
   *
   * @example
   * Stream.of('a', 'b').forEach((letter, index) => console.log(index, letter));
   */
  forEach(action: (item: T, index: number) => unknown): void {
    this._run(steps.FOR_EACH, check.callback('forEach', action));
  }

  /**
   * The items as one text, as `Array.prototype.join` makes it.
   *
   * @example
   * Stream.of(1, null, 3).join(); // '1,,3'
   */
  join(separator: string = ','): string {
    return this._run(steps.JOIN, `${separator}`);
  }

  /**
   * The items in a new array.
   *
   * @example
   * Stream.range(3).toArray(); // [0, 1, 2]
   */
  toArray(): T[];
  toArray(options?: unknown): T[] {
    if (options !== undefined) check.noOptions('toArray', options);
    return this._run(steps.TO_ARRAY);
  }

  /**
   * The items in a new `Set`.
   *
   * @example
   * Stream.of(1, 1, 2).toSet().size; // 2
   */
  toSet(): Set<T> {
    return this._run(steps.TO_SET);
  }

  /**
   * A `Map` from each item's key to the item, or to a value made of it. A repeated key is an error.
   *
   * @example
   * Stream.of('fig', 'pear').toMap(word => word, word => word.length).get('pear'); // 4
   */
  toMap<K>(key: (item: T, index: number) => K): Map<K, T>;
  toMap<K, V>(key: (item: T, index: number) => K, value: (item: T, index: number) => V): Map<K, V>;
  toMap<R, const K extends Key<R>>(this: Rows<R>, key: K & CheckedKey<R, K>): Map<KeyValue<R, K>, R>;
  toMap<R, const K extends Key<R>, const V extends Key<R>>(
    this: Rows<R>,
    key: K & CheckedKey<R, K>,
    value: V & CheckedKey<R, V>,
  ): Map<KeyValue<R, K>, KeyValue<R, V>>;
  toMap(key: unknown, value?: unknown): unknown {
    if (typeof key === 'function' && value === undefined) return this._run(steps.TO_MAP, key);
    if (typeof key === 'function' && typeof value === 'function')
      return this._run(steps.TO_MAP_OF_VALUES, key, value);
    return this._runDescribed('toMap', value === undefined ? [key] : [key, value]);
  }

  /**
   * A `Map` from each key to its items, in order of first appearance.
   *
   * @example
   * Stream.range(5).toGroups(n => n % 2).get(1); // [1, 3]
   */
  toGroups<K>(key: (item: T, index: number) => K): Map<K, T[]>;
  toGroups<R, const K extends NamedKey<R>>(
    this: Rows<R>,
    key: K & CheckedKey<R, K>,
  ): Map<KeyValue<R, K>, R[]>;
  toGroups(key: unknown): unknown {
    return key === undefined ? keyOf('toGroups', key) : this._runKeyed(steps.TO_GROUPS, key);
  }

  /**
   * Writes the items to a target, waiting for each write, and gives their number.
   *
   * @example
   * await Stream.of('a', 'b').to(Target.from(async letter => console.log(letter))); // 2
   */
  to(target: TargetLike<T>): Promise<number>;
  to(...given: [TargetLike<T>]): Promise<number> {
    return (this.toAsync() as AsyncStream<T>).to(...given);
  }

  /**
   * Writes the items to a synchronous target, and gives their number.
   *
   * @example
   * Stream.of('a', 'b').toSync(Target.from(letter => console.log(letter))); // 2
   */
  toSync(target: TargetLike<T>): number {
    return this._feed(synchronous('toSync', Target._openerOf('toSync', target))).count();
  }

  /**
   * Starts a run for `for…of`, spreading or destructuring. Leaving early closes the source.
   *
   * @example
   * for (const n of Stream.range(Infinity)) if (n > 2) break;
   */
  [Symbol.iterator](): StreamIterator<T> {
    return this._run(steps.ITERATOR);
  }

  /**
   * The plan as text, and the engine that would run it. It reads no source.
   *
   * @example
   * console.log(Stream.range(1000).map(n => n * 2).take(3).explain());
   */
  explain(): string {
    return explain(this);
  }

  /** @internal Set by async-stream.ts. Importing that here would make a cycle, which bundlers order as they like. */
  declare static _wrapAsync: <U>(method: string, source: unknown) => AsyncStream<U>;

  /** @internal */
  _then<U>(step: Step, first?: unknown, second?: unknown): Stream<U> {
    const parent =
      this._shape.weight < SEGMENT_LENGTH
        ? this
        : segmentAfter(this, Stream, steps.rootOver(steps.SYNC, this));
    return new Stream(parent, parent._shape.child(step), this._size, first, second);
  }

  /** @internal */
  _run<R>(terminal: Step, first?: unknown, second?: unknown): R {
    return run(this, terminal, first, second) as R;
  }

  /** @internal */
  _describe<U>(name: string, keys: Expr<Path, unknown>[], fields?: string[]): Stream<U> {
    const step = described(name, keys, fields);
    return this._then(step, step.values);
  }

  /** @internal */
  _runKeyed<R>({ plain, calling }: steps.Keyed, key: unknown): R {
    if (key === undefined) return this._run(plain);
    return typeof key === 'function' ? this._run(calling, key) : this._runDescribed(plain.name, [key]);
  }

  /** @internal */
  _runDescribed<R>(name: string, keys: unknown[]): R {
    const step = described(
      name,
      keys.map((key) => keyOf(name, key)),
    );
    return this._run(step, step.values);
  }

  /** @internal */
  _wrap(method: string, source: unknown): Chain {
    return wrap(method, source);
  }

  /** @internal */
  _feed(opener: Opener): Stream<T> {
    if (opener.each !== undefined) return this._then(steps.TEE_TO_FUNCTION, opener.each);
    return this._then(steps.TEE, this._shape.asynchronous ? fedBy(this, opener) : opener);
  }

  /** @internal `concat` after `concat` replaces that step with one of a longer list. */
  _append<U>(streams: Chain[]): Stream<U> {
    if (this._shape.step !== steps.CONCAT) return this._then(steps.CONCAT, { earlier: undefined, streams });
    return (this._parent as Stream<T>)._then(steps.CONCAT, { earlier: this._first as Parts, streams });
  }
}

for (const [name, value] of Object.entries(declarativeMethods)) {
  Object.defineProperty(Stream.prototype, name, { value, writable: true, configurable: true });
}
/** Says what the stream is in error messages and debuggers. */
Object.defineProperty(Stream.prototype, Symbol.toStringTag, { value: 'Stream' });

function wrap<T>(method: string, source: unknown): Stream<T> {
  if (isChain(source)) return source instanceof Stream ? source : refuseSource(method, source);
  if (Array.isArray(source) && source[Symbol.iterator] === arrayValues) return Stream.from(source);
  if (ArrayBuffer.isView(source) && !(source instanceof DataView)) {
    const size = sources.sizeHint((source as Uint8Array).length);
    return new Stream(undefined, steps.SYNC.typedArray, size, source, undefined);
  }
  const readable =
    typeof source === 'function' ||
    typeof (source as Iterable<T> | undefined)?.[Symbol.iterator] === 'function' ||
    (isObject(source) && 'next' in source && !(Symbol.asyncIterator in source));
  if (!readable) refuseSource(method, source);
  const size = source instanceof Set || source instanceof Map ? source.size : UNKNOWN_SIZE;
  return new Stream(undefined, steps.SYNC.iterable, size, source, undefined);
}
