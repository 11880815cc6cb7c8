/** What a synchronous stream can read. A function is called once for each run. */
export type Source<T> = Iterable<T> | Iterator<T> | (() => Iterable<T> | Iterator<T>);

export type ItemOf<S> = S extends Source<infer T> ? T : never;

/** The items that `flat()` makes of an item of type `T`. */
export type Flattened<T> = T extends string ? T : T extends Iterable<infer U> ? U : T;

export type Nullish = null | undefined;

/** What `sum` and `average` can add up. */
export type Summable = number | bigint | Nullish;

/** What `min` and `max` can order. */
export type Ordered = number | bigint | string | boolean | Date | Nullish;

/** The sum of nothing is the number 0, even where the items would have been bigints. */
export type Sum<V> = [NonNullable<V>] extends [number]
  ? number
  : V extends bigint
    ? bigint | 0
    : V extends number
      ? number
      : never;

/** A seed that no run can change for the next: a primitive, or a function that makes a fresh one. */
export type Seed<A> = (() => A) | (A & (string | number | bigint | boolean | symbol | Nullish));

/** One run of a stream. `return()` closes its sources. */
export interface StreamIterator<T> extends IterableIterator<T> {
  return(): IteratorResult<T>;
  [Symbol.iterator](): StreamIterator<T>;
}
