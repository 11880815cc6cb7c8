import * as check from './arguments.js';
import { type EventOptions, type EventSource, eventSource } from './async/events.js';
import { LanePool } from './async/lane-pool.js';
import { MapPool } from './async/map-pool.js';
import { closeUnopenedAsync, isAsyncSource, refuseAsyncSource } from './async/opening.js';
import type { PoolOptions, Task } from './async/pool.js';
import { HostSource, type Reader, type StageTraits } from './async/reader.js';
import { Recovery } from './async/recovery.js';
import { AsyncRun, listenEarly, type Run, runTerminal, signalsOf, startRun } from './async/run.js';
import { Interruptible } from './async/signals.js';
import { TimedChunks } from './async/timed-chunks.js';
import type { AsyncSharedMethods } from './async-shared.js';
import type { DeclarativeMethods } from './declarative.js';
import { SEGMENT_LENGTH, segmentAfter } from './engine/segments.js';
import { type Chain, isChain, type Shape, type Step, UNKNOWN_SIZE } from './engine/shape.js';
import * as steps from './engine/steps.js';
import type { Checked, Derived, Expr, Path, Rows } from './expressions/types.js';
import type { Ending } from './host/closing.js';
import { arrayValues } from './host/opening.js';
import { isThenable } from './host/values.js';
import * as sources from './sources.js';
import { Stream } from './stream.js';
import type { Opener } from './targets/sink.js';
import { Target, type TargetLike } from './targets/target.js';
import type { Tee } from './targets/tee.js';
import type {
  AsyncItemOf,
  AsyncSource,
  AsyncStreamIterator,
  ConcurrencyOptions,
  MaybePromise,
  Readable,
} from './types.js';

/** How many items each inner source of an ordered, concurrent `flatMap` may read before its turn. */
const READ_AHEAD_IN_ORDER = 64;
const LONGEST_TIMER = 2 ** 31 - 1;

export interface AsyncStream<out T> extends AsyncSharedMethods<T>, DeclarativeMethods<'async'> {}

/**
 * A stream whose sources and callbacks may be asynchronous. It has the operators and terminals of `Stream`, and its
 * terminals return promises. Items go through in order and one at a time, unless a step asks otherwise.
 *
 * @example
 * await AsyncStream.from([1, 2, 3]).map(async n => n * 2, { concurrency: 2 }).sum(); // 12
 */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the end of this file installs the interface's methods
export class AsyncStream<out T> implements AsyncIterable<T> {
  /** @internal */ readonly _parent: Chain | undefined;
  /** @internal */ readonly _shape: Shape;
  /** @internal */ readonly _size: number;
  /** @internal */ readonly _first: unknown;
  /** @internal */ _second: unknown;
  /** @internal */ declare _append: <U>(streams: Chain[]) => AsyncStream<U>;
  /** @internal */ declare _feed: (opener: Opener) => AsyncStream<T>;

  /** @internal */
  constructor(parent: Chain | undefined, shape: Shape, size: number, first: unknown, second: unknown) {
    this._parent = parent;
    this._shape = shape;
    this._size = size;
    this._first = first;
    this._second = second;
  }

  /**
   * A stream over an asynchronous or synchronous iterable, a web or Node stream, a promise of one, or a function that
   * gives one for each run. Items that are promises are awaited.
   *
   * @example
   * await AsyncStream.from(async function* () { yield 1; yield 2; }).toArray(); // [1, 2]
   */
  static from<T>(source: AsyncSource<T>): AsyncStream<Awaited<T>> {
    return wrapAsync('AsyncStream.from', source);
  }

  /**
   * The events of one name, from when a run starts: an emitter's first argument, or a DOM event. An `'error'` event
   * fails the run. Events that the consumer is not ready for wait in a queue.
   *
   * @example
   * const button = new EventTarget();
   * const click = AsyncStream.fromEvents<Event>(button, 'click').first();
   * button.dispatchEvent(new Event('click'));
   * (await click)?.type; // 'click'
   */
  static fromEvents<T = unknown>(
    emitter: EventSource,
    name: string | symbol,
    options?: EventOptions,
  ): AsyncStream<T> {
    return hosted(eventSource(emitter, name, options));
  }

  /**
   * The items of all the sources, as they arrive. Each source is read one item ahead.
   *
   * @example
   * await AsyncStream.merge([1, 2], AsyncStream.of(3)).sum(); // 6
   */
  static merge<S extends AsyncSource<unknown>[]>(...all: S): AsyncStream<AsyncItemOf<S[number]>> {
    const streams = all.map((source) => wrapAsync('merge', source));
    const options = { concurrency: Infinity, ordered: false, readAhead: 1 };
    const open = (): Reader =>
      new LanePool(
        streams.map((stream) => startRun(stream)),
        options,
      );
    const source = new HostSource(`merge(${streams.length} sources)`, undefined, open);
    source.listen = () => {
      for (const stream of streams) listenEarly(stream, true);
    };
    return hosted(source);
  }

  /**
   * A stream of the arguments.
   *
   * @example
   * await AsyncStream.of(1, Promise.resolve(2)).toArray(); // [1, 2]
   */
  static of<A extends unknown[]>(...items: A): AsyncStream<Awaited<A[number]>> {
    return wrapAsync('of', items);
  }

  /**
   * A stream without items.
   *
   * @example
   * await AsyncStream.empty().count(); // 0
   */
  static empty<T = never>(): AsyncStream<T> {
    return wrapAsync('empty', []);
  }

  /**
   * The numbers from `start` (0 by default) up to `end`, which is excluded and may be `Infinity`.
   *
   * @example
   * await AsyncStream.range(1, 4).toArray(); // [1, 2, 3]
   */
  static range(end: number): AsyncStream<number>;
  static range(start: number, end: number, step?: number): AsyncStream<number>;
  static range(first: number, second?: number, step?: number): AsyncStream<number> {
    return sources.range(AsyncStream<number>, steps.ASYNC, first, second, step);
  }

  /**
   * The seed, its successor, that one's successor, and so on without end.
   *
   * @example
   * await AsyncStream.iterate(1, async n => n * 2).take(3).toArray(); // [1, 2, 4]
   */
  static iterate<T>(seed: MaybePromise<T>, successor: (previous: T) => MaybePromise<T>): AsyncStream<T> {
    return sources.iterate(AsyncStream<T>, steps.ASYNC, seed, successor);
  }

  /**
   * An item for each index, without end.
   *
   * @example
   * await AsyncStream.generate(async page => `page ${page}`).first(); // 'page 0'
   */
  static generate<T>(make: (index: number) => T): AsyncStream<Awaited<T>> {
    return sources.generate(AsyncStream<Awaited<T>>, steps.ASYNC, make);
  }

  /**
   * The same item `times` times, or without end.
   *
   * @example
   * await AsyncStream.repeat('ab', 2).join(''); // 'abab'
   */
  static repeat<T>(item: T, times: number = Infinity): AsyncStream<Awaited<T>> {
    return sources.repeat(AsyncStream<Awaited<T>>, steps.ASYNC, item, times);
  }

  /**
   * The items of each source in turn. A source is not touched until it is reached.
   *
   * @example
   * await AsyncStream.concat([1], Promise.resolve([2])).toArray(); // [1, 2]
   */
  static concat<S extends AsyncSource<unknown>[]>(...all: S): AsyncStream<AsyncItemOf<S[number]>> {
    const [head = AsyncStream.empty(), ...rest] = all.map((source) => wrapAsync('concat', source));
    return head._append(rest);
  }

  /**
   * Tuples of one item from each source, pulled from left to right. Ends with the shortest, and closes the others.
   *
   * @example
   * await AsyncStream.zip(['a', 'b'], AsyncStream.range(Infinity)).toArray(); // [['a', 0], ['b', 1]]
   */
  static zip<S extends AsyncSource<unknown>[]>(
    ...all: S
  ): AsyncStream<{ [K in keyof S]: AsyncItemOf<S[K]> }> {
    return sources.tuples((all.length === 0 ? [[]] : all).map((source) => wrapAsync('zip', source))) as never;
  }

  /**
   * Transforms each item. The signal fires if the run ends early. With `concurrency`, several callbacks are under way
   * at once, and a slow one holds up neither the other slots nor, unless `ordered`, their results.
   *
   * @example
   * await AsyncStream.of(1, 2, 3).map(async n => n * 10, { concurrency: 2 }).toArray(); // [10, 20, 30]
   */
  map<U>(
    transform: (item: T, index: number, signal: AbortSignal) => U,
    options?: ConcurrencyOptions,
  ): AsyncStream<Awaited<U>>;
  map<R, P extends Path, V>(
    this: Rows<R>,
    transform: Expr<P, V> & Checked<R, P>,
  ): AsyncStream<Derived<R, P, V>>;
  map(transform: unknown, options?: ConcurrencyOptions): unknown {
    if (typeof transform !== 'function') return Stream.prototype.map.call(this, transform as never);
    const pool = poolOptions('map', options, true);
    return pool === undefined
      ? this._then(steps.MAP, transform)
      : this._mapInPool('map', transform as Task, pool);
  }

  /**
   * Replaces each item with the items of a source. With `concurrency`, that many sources are read at once.
   *
   * @example
   * await AsyncStream.of(1, 2).flatMap(async function* (n) { yield n; yield -n; }).toArray(); // [1, -1, 2, -2]
   */
  flatMap<U>(
    expand: (item: T, index: number, signal: AbortSignal) => MaybePromise<Readable<U> & object>,
    options?: ConcurrencyOptions,
  ): AsyncStream<Awaited<U>> {
    check.callback('flatMap', expand);
    const pool = poolOptions('flatMap', options, true);
    if (pool === undefined) return this._then(steps.FLAT_MAP, expand);
    const lanes = { ...pool, readAhead: pool.ordered ? READ_AHEAD_IN_ORDER : 1 };
    const open = (item: unknown, index: number, signal: AbortSignal): Run =>
      runOf('flatMap', (expand as Task)(item, index, signal));
    return this._stage(
      label('flatMap', pool),
      (upstream) => new LanePool({ upstream, expand: open }, lanes),
      { callsBack: 'flatMap' },
    );
  }

  /**
   * Arrays of `size` items. The last may be shorter, and so may one whose first item has waited `maxWaitMs`.
   *
   * @example
   * await AsyncStream.range(3).chunk(2, { maxWaitMs: 100 }).toArray(); // [[0, 1], [2]]
   */
  chunk(size: number, options?: { maxWaitMs?: number }): AsyncStream<T[]> {
    check.size('chunk', size);
    const { maxWaitMs = Infinity } = check.options('chunk', options, ['maxWaitMs']);
    if (maxWaitMs === Infinity) return this._then(steps.CHUNK, size);
    check.number(
      'chunk',
      `maxWaitMs from 0 to ${LONGEST_TIMER}`,
      maxWaitMs,
      (ms) => ms >= 0 && ms <= LONGEST_TIMER,
    );
    return this._stage(
      `chunk(${size}, within ${maxWaitMs} ms)`,
      (upstream) => new TimedChunks(upstream, size, maxWaitMs),
    );
  }

  /**
   * Reads up to `count` items ahead while the rest of the chain is busy.
   *
   * @example
   * await AsyncStream.generate(async page => page).prefetch(2).take(3).toArray(); // [0, 1, 2]
   */
  prefetch(count: number): AsyncStream<T> {
    const options = { concurrency: check.size('prefetch', count), ordered: true };
    return this._stage(`prefetch(${count})`, (upstream) => new MapPool(upstream, (item) => item, options), {
      passesItems: true,
    });
  }

  /**
   * When the signal fires, the run closes its sources, aborts its targets and rejects with the signal's reason,
   * whatever it was waiting for.
   *
   * @example
   * await AsyncStream.range(3).withSignal(AbortSignal.timeout(5000)).count(); // 3
   */
  withSignal(signal: AbortSignal): AsyncStream<T> {
    return this._then(steps.WITH_SIGNAL, check.signal('withSignal', signal));
  }

  /**
   * When the signal fires, upstream is closed and the stream ends normally: later chunks flush and targets commit.
   *
   * @example
   * const stop = new AbortController();
   * await AsyncStream.range(Infinity).takeUntil(stop.signal).tap(n => n === 2 && stop.abort()).toArray(); // [0, 1, 2]
   */
  takeUntil(signal: AbortSignal): AsyncStream<T> {
    check.signal('takeUntil', signal);
    return this._stage(
      'takeUntil(an AbortSignal)',
      (upstream) => new Interruptible(startRun(upstream), [signal], 'end'),
      { passesItems: true },
    );
  }

  /**
   * After an error upstream, goes on with the source that the callback gives.
   *
   * @example
   * await AsyncStream.of('1', '{').map(text => JSON.parse(text)).catch(() => [null]).toArray(); // [1, null]
   */
  catch<U>(recover: (error: unknown) => MaybePromise<Readable<U>>): AsyncStream<T | Awaited<U>> {
    check.callback('catch', recover);
    const open = (): Reader => new Recovery(startRun(this), (error) => runOf('catch', recover(error)));
    return hosted(new HostSource('catch(callback)', this, open, { passesItems: true, callsBack: 'catch' }));
  }

  /**
   * Shows each item to a tee, or writes it to a target, as it passes.
   *
   * @example
   * const seen = Tee.count();
   * await AsyncStream.range(3).tee(seen).last();
   * seen.value; // 3
   */
  tee(watcher: Tee<T, unknown, unknown> | TargetLike<T>): AsyncStream<T> {
    return this._feed(Target._openerOf('tee', watcher));
  }

  /**
   * This very stream.
   *
   * @example
   * await AsyncStream.of(1).toAsync().first(); // 1
   */
  toAsync(): AsyncStream<T> {
    return this;
  }

  /**
   * Calls the action with each item, and waits for it. With `concurrency`, the first failure ends the run, or with
   * `ordered: true` the failure of the earliest item.
   *
   * @example
   * await AsyncStream.of('a', 'b').forEach(async letter => console.log(letter), { concurrency: 2 });
   */
  async forEach(
    action: (item: T, index: number, signal: AbortSignal) => unknown,
    options?: ConcurrencyOptions,
  ): Promise<void> {
    check.callback('forEach', action);
    const pool = poolOptions('forEach', options, false);
    await (pool === undefined
      ? this._run(steps.FOR_EACH, action)
      : this._mapInPool('forEach', action as Task, pool).count());
  }

  /**
   * Writes the items to a target, waiting for each write, and gives their number.
   *
   * @example
   * await AsyncStream.of('a', 'b').to(Target.from(console.log)); // 2
   */
  to(target: TargetLike<T>): Promise<number>;
  async to(target: TargetLike<T>, options?: unknown): Promise<number> {
    check.noOptions('to', options);
    return this._feed(Target._openerOf('to', target)).count();
  }

  /**
   * A web stream that pulls an item only when it is read. Cancelling it closes the sources.
   *
   * @example
   * (await AsyncStream.of('a').toReadableStream().getReader().read()).value; // 'a'
   */
  toReadableStream(): ReadableStream<T> {
    const iterator = this[Symbol.asyncIterator]();
    const pull = async (controller: ReadableStreamDefaultController<T>): Promise<void> => {
      const { value, done } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(value);
    };
    return new ReadableStream(
      { pull, cancel: async () => void (await iterator.return()) },
      { highWaterMark: 0 },
    );
  }

  /**
   * Starts a run for `for await`. Leaving early closes the sources.
   *
   * @example
   * for await (const n of AsyncStream.range(Infinity)) if (n > 2) break;
   */
  [Symbol.asyncIterator](): AsyncStreamIterator<T> {
    return new AsyncRun(this) as unknown as AsyncStreamIterator<T>;
  }

  /** @internal */
  _then<U>(step: Step, first?: unknown, second?: unknown): AsyncStream<U> {
    const parent =
      this._shape.weight < SEGMENT_LENGTH
        ? this
        : this._passSignalsTo(segmentAfter(this, AsyncStream, steps.rootOver(steps.ASYNC, this)));
    return new AsyncStream(parent, parent._shape.child(step), this._size, first, second);
  }

  /** @internal */
  _run(terminal: Step, first?: unknown, second?: unknown): Promise<unknown> {
    return runTerminal(this, terminal, first, second);
  }

  /** @internal */
  _wrap(method: string, source: unknown): Chain {
    return isChain(source) ? source : wrapAsync(method, source);
  }

  /** @internal */
  _closeUnopened(ending: Ending): unknown {
    return closeUnopenedAsync(this, ending);
  }

  /** @internal A new segment, whose source is the host's stage over this one. */
  _stage<U>(label: string, open: (upstream: Chain) => Reader, traits?: StageTraits): AsyncStream<U> {
    return this._passSignalsTo(hosted(new HostSource(label, this, () => open(this), traits)));
  }

  /** @internal An abort must also reach whatever the next segment is waiting for. */
  _passSignalsTo<U>(next: AsyncStream<U>): AsyncStream<U> {
    return [...new Set(signalsOf(this))].reduce((stream, signal) => stream.withSignal(signal), next);
  }

  /** @internal */
  _mapInPool<U>(method: string, task: Task, pool: PoolOptions): AsyncStream<U> {
    return this._stage(label(method, pool), (upstream) => new MapPool(upstream, task, pool), {
      callsBack: method,
    });
  }
}

/** Undefined where one item at a time is enough. */
function poolOptions(
  method: string,
  given: ConcurrencyOptions | undefined,
  inOrder: boolean,
): PoolOptions | undefined {
  if (given === undefined) return undefined;
  const { concurrency = 1, ordered = inOrder } = check.options(method, given, ['concurrency', 'ordered']);
  check.boolean(method, 'ordered', ordered);
  return check.limit(method, 'concurrency', concurrency) === 1 ? undefined : { concurrency, ordered };
}

function label(method: string, { concurrency, ordered }: PoolOptions): string {
  return `${method}(callback, ${concurrency} at once${ordered ? '' : ', unordered'})`;
}

/** @internal */
export function hosted<T>(source: HostSource): AsyncStream<T> {
  return new AsyncStream(
    undefined,
    steps.rootOver(steps.ASYNC, source.upstream),
    UNKNOWN_SIZE,
    source,
    undefined,
  );
}

/** @internal */
export function wrapAsync<T>(method: string, source: unknown): AsyncStream<T> {
  if (source instanceof AsyncStream) return source;
  if (source instanceof Stream && source._shape.step.name === 'array') {
    return new AsyncStream(undefined, steps.ASYNC.array, source._size, source._first, undefined);
  }
  if (Array.isArray(source) && source[Symbol.iterator] === arrayValues) {
    return new AsyncStream(undefined, steps.ASYNC.array, source.length, source, undefined);
  }
  if (typeof source !== 'function' && !isThenable(source) && !isAsyncSource(source))
    refuseAsyncSource(method, source);
  return new AsyncStream(undefined, steps.rootOver(steps.ASYNC, source), UNKNOWN_SIZE, source, undefined);
}

/** A run of what a callback returned. As in `flatMap` without concurrency, a string is refused rather than split. */
function runOf(method: string, returned: unknown): Run {
  const checked = (source: unknown): unknown =>
    typeof source === 'object' && isAsyncSource(source) ? source : refuseAsyncSource(method, source);
  return startRun(
    wrapAsync(method, isThenable(returned) ? Promise.resolve(returned).then(checked) : checked(returned)),
  );
}

Stream._wrapAsync = wrapAsync;

// The other methods only check arguments and record a step, which is the same on both kinds of stream.
const TERMINALS = /^(first|last|min|max|sum|average|find|some|every|includes|count|reduce|join|to[A-Z]\w+)$/;
for (const name of Object.getOwnPropertyNames(Stream.prototype)) {
  if (Object.hasOwn(AsyncStream.prototype, name) || name === 'toSync') continue;
  const shared = (Stream.prototype as unknown as Record<string, (...given: unknown[]) => unknown>)[name];
  // A terminal reports a bad argument through its promise.
  const rejecting = function (this: unknown, ...given: unknown[]): unknown {
    try {
      return shared?.apply(this, given);
    } catch (error) {
      return Promise.reject(error);
    }
  };
  const value = TERMINALS.test(name) ? rejecting : shared;
  Object.defineProperty(AsyncStream.prototype, name, { value, writable: true, configurable: true });
}
Object.defineProperty(AsyncStream.prototype, Symbol.toStringTag, { value: 'AsyncStream' });
