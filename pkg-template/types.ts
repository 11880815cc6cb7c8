/// <reference lib="esnext.disposable" preserve="true" />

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
export interface StreamIterator<T> extends IterableIterator<T>, Disposable {
  return(): IteratorResult<T>;
  [Symbol.iterator](): StreamIterator<T>;
}

/** One run of an asynchronous stream. `return()` closes its sources, even while a `next()` is pending. */
export interface AsyncStreamIterator<T> extends AsyncIterableIterator<T>, AsyncDisposable {
  return(): Promise<IteratorResult<T>>;
  throw(error?: unknown): Promise<IteratorResult<T>>;
  [Symbol.asyncIterator](): AsyncStreamIterator<T>;
}

export type MaybePromise<T> = T | PromiseLike<T>;

/** What an asynchronous stream can read directly. Node streams and sockets are asynchronous iterables. */
export type Readable<T> = AsyncIterable<T> | ReadableStream<T> | Iterable<T> | AsyncIterator<T> | Iterator<T>;

/** What an asynchronous stream can read. A function is called once for each run. */
export type AsyncSource<T> = MaybePromise<Readable<T>> | (() => MaybePromise<Readable<T>>);

export type AsyncItemOf<S> = S extends AsyncSource<infer T> ? Awaited<T> : never;

export type AsyncFlattened<T> = T extends AsyncIterable<infer U> ? U : Awaited<Flattened<T>>;

/** The options of `map`, `flatMap` and `forEach` on an `AsyncStream`. */
export interface ConcurrencyOptions {
  /** How many callbacks, or inner sources of `flatMap`, may be under way at once. The default is 1. */
  concurrency?: number;
  /** Whether results keep the order of their items, which is the default, or come as they are ready. */
  ordered?: boolean;
}

// A project with neither the DOM's types nor Node's still compiles. Where it has them, these merge into theirs.
declare global {
  interface AbortSignal {
    readonly aborted: boolean;
  }
  // biome-ignore lint: merging needs the very type parameter that the platform's types have
  interface ReadableStream<R = any> {
    readonly locked: boolean;
  }
  // biome-ignore lint: as above
  interface WritableStream<W = any> {
    readonly locked: boolean;
  }
}
