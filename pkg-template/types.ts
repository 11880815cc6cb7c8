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

/** A further parameter that nothing can fill if the seed is an object, which one run could change for the next. */
export type PrimitiveSeed<A> = [Extract<A, object>] extends [never]
  ? []
  : [passAFunctionThatMakesTheSeed: never];

/** One run of a stream. `return()` closes its sources. */
export interface StreamIterator<T> extends IterableIterator<T> {
  return(): IteratorResult<T>;
  [Symbol.iterator](): StreamIterator<T>;
}
