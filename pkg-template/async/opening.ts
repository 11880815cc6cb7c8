// Turns the sources of asynchronous streams into iterators that a compiled loop can call without further checks.
import { refuse } from '../arguments.js';
import { type QuerySource, queryOf } from '../engine/query.js';
import { type Chain, isChain } from '../engine/shape.js';
import { ITERABLE, ITERATOR } from '../engine/steps.js';
import { tiersOf } from '../engine/tiers.js';
import { close, type Ending, STOP } from '../host/closing.js';
import { checkedResult, claim, guarded, isObject, iteratorOf, open } from '../host/opening.js';
import { isThenable } from '../host/values.js';
import { isNodeReadable, isWebReadable, NodeReader, WebReader } from './platform-streams.js';
import { ended, HostSource, ignore, interrupt, type Reader, type Result } from './reader.js';
import { startRun } from './run.js';

type Opened = Reader | AsyncIterator<unknown> | Iterator<unknown>;

const asyncGeneratorNext = Object.getPrototypeOf(async function* () {}).prototype.next;

/** Someone else's iterator, with its `next` read once, its results checked, and its pending read known. */
class ForeignReader implements Reader {
  private readonly iterator: object;
  private readonly step: () => unknown;
  private pending = false;

  constructor(iterator: object, step: () => unknown) {
    this.iterator = iterator;
    this.step = step;
  }

  async next(): Promise<Result> {
    this.pending = true;
    const result = await this.step.call(this.iterator);
    this.pending = false;
    return checkedResult(result as Result, 'next');
  }

  [STOP](ending: Ending): unknown {
    return this.pending ? interrupt(this.iterator, ending) : close(this.iterator, ending);
  }
}

export function asReader(opened: Opened): Reader {
  return STOP in opened ? opened : new ForeignReader(opened, opened.next);
}

/** Whether a source may hold a resource before it is opened. Only such a one is touched by a run that never read it. */
function isLive(source: unknown): boolean {
  return (
    isWebReadable(source) ||
    isNodeReadable(source) ||
    isThenable(source) ||
    (isObject(source) && 'next' in source)
  );
}

/** A source that is still promised. If it arrives after the run has stopped, it is closed then. */
class PromisedReader implements Reader {
  private readonly arrival: Promise<unknown>;
  private readonly open: (source: unknown) => Opened;
  private inner: Reader | undefined = undefined;
  private stopped = false;

  constructor(arrival: PromiseLike<unknown>, open: (source: unknown) => Opened) {
    this.arrival = Promise.resolve(arrival);
    this.open = open;
  }

  get batched(): boolean {
    return this.inner?.batched === true;
  }

  next(): Result | PromiseLike<Result> {
    if (this.inner !== undefined) return this.inner.next();
    return this.arrival.then((source) => {
      if (this.stopped) return ended();
      this.inner = asReader(this.open(source));
      return this.inner.next();
    });
  }

  [STOP](ending: Ending): unknown {
    this.stopped = true;
    if (this.inner !== undefined) return this.inner[STOP](ending);
    const closeLate = (source: unknown): unknown =>
      isChain(source) ? close(source, ending) : isLive(source) && close(this.open(source), ending);
    return void this.arrival.then(closeLate).catch(ignore);
  }
}

export function isAsyncSource(source: unknown): boolean {
  if (!isObject(source)) return typeof source === 'string';
  return (
    Symbol.asyncIterator in source || Symbol.iterator in source || 'next' in source || isWebReadable(source)
  );
}

export function refuseAsyncSource(method: string, source: unknown): never {
  const needs =
    method === 'flatMap'
      ? 'its callback to return an iterable other than a string, such as [item]'
      : 'an iterable, an async iterable, a readable stream, or a promise or function that gives one';
  return refuse(TypeError, method, needs, source);
}

/** `root`, if there is one, is the stream that remembers whether a one-shot source has been started. */
function openValue(source: unknown, method: string, root: Chain | undefined): Opened {
  if (isChain(source)) return openAsync(source, method);
  if (isThenable(source)) {
    return new PromisedReader(source, (value) => openValue(value, method, root));
  }
  if (!isAsyncSource(source) || (root === undefined && !isObject(source))) refuseAsyncSource(method, source);
  const claimed = <S extends object>(oneShot: S): S => {
    if (root !== undefined) claim(root, oneShot);
    return oneShot;
  };
  if (isWebReadable(source)) return new WebReader(claimed(source));
  if (isNodeReadable(source)) return new NodeReader(claimed(source));
  const iterable = source as Partial<AsyncIterable<unknown> & Iterable<unknown>>;
  const iterate = iterable[Symbol.asyncIterator];
  if (iterate === undefined && iterable[Symbol.iterator] !== undefined) {
    return guarded(claimed(iteratorOf(source, method)), method);
  }
  const made = iterate === undefined ? source : checkedResult(iterate.call(source), '[Symbol.asyncIterator]');
  const iterator = claimed(made as AsyncIterator<unknown>);
  const { next } = iterator;
  if (typeof next !== 'function') refuse(TypeError, method, 'an iterator whose next is a function', next);
  return next === asyncGeneratorNext ? iterator : new ForeignReader(iterator, next);
}

/** Where a parser or a database runs the whole chain, a loop in between would only take its batches apart. */
function openQuery(stream: Chain): Reader | undefined {
  const tiers = stream._shape.offer === undefined ? undefined : tiersOf(stream, ITERATOR);
  if (!tiers?.isLeftToSource) return undefined;
  const query = queryOf(stream, tiers.plan, undefined);
  return (query.argument(0, 0) as QuerySource).open(query);
}

export function openAsync(source: unknown, method: string): Opened {
  if (!isChain(source)) return openValue(source, method, undefined);
  if (!source._shape.asynchronous) return open(source, method);
  if (source._shape.step !== ITERABLE) return openQuery(source) ?? startRun(source);
  const given = source._first;
  if (given instanceof HostSource) return given.open();
  return openValue(
    typeof given === 'function' && !isAsyncSource(given) ? given() : given,
    'AsyncStream.from',
    source,
  );
}

export function closeUnopenedAsync(stream: Chain, ending: Ending): unknown {
  const given = stream._first;
  if (stream._shape.step === ITERABLE) {
    if (isChain(given)) return close(given, ending);
    if (!(given instanceof HostSource || isLive(given))) return undefined;
  }
  return close(openAsync(stream, 'close'), ending);
}
