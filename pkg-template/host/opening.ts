// Turns sources into iterators that a compiled loop can call without further checks.
import { refuse } from '../arguments.js';
import { HostSource } from '../async/reader.js';
import { describe } from '../describe.js';
import { type Chain, isChain } from '../engine/shape.js';
import { ASYNC, ITERABLE, MAP, SYNC } from '../engine/steps.js';
import { StreamConsumedError } from '../errors.js';

export const arrayValues = Array.prototype[Symbol.iterator];

const generatorNext = Object.getPrototypeOf(function* () {}).prototype.next;
const arrayNext = [].values().next;
const setNext = new Set().values().next;
const mapNext = new Map().values().next;

export function isObject(value: unknown): value is object {
  return typeof value === 'object' ? value !== null : typeof value === 'function';
}

export function checkedResult<R>(result: R, method: string): R {
  if (isObject(result)) return result;
  throw new TypeError(
    `An iterator's ${method}() returned ${describe(result)}, not an object such as { value, done }.`,
  );
}

/** An iterator that someone wrote by hand. As in the specification, its `next` is read once and its results checked. */
class ForeignIterator {
  private readonly iterator: Iterator<unknown>;
  private readonly step: Iterator<unknown>['next'];

  constructor(iterator: Iterator<unknown>, step: Iterator<unknown>['next']) {
    this.iterator = iterator;
    this.step = step;
  }

  next(): IteratorResult<unknown> {
    return checkedResult(this.step.call(this.iterator), 'next');
  }

  return(): IteratorResult<unknown> {
    const close = this.iterator.return;
    return close === undefined || close === null
      ? { value: undefined, done: true }
      : close.call(this.iterator);
  }
}

export function refuseSource(method: string, source: unknown): never {
  if (isObject(source) && (Symbol.asyncIterator in source || 'then' in source)) {
    throw new TypeError(
      `${method}() got ${describe(source)} that is asynchronous, which a synchronous stream cannot wait for. ` +
        'Use AsyncStream.from(), or toAsync() first.',
    );
  }
  const needs =
    method === 'flatMap'
      ? 'its callback to return an iterable other than a string, such as [item]'
      : 'an iterable or an iterator';
  return refuse(TypeError, method, needs, source);
}

export function iteratorOf(source: unknown, method: string): Iterator<unknown> {
  const iterate = (source as Iterable<unknown> | undefined)?.[Symbol.iterator];
  if (typeof iterate === 'function') return checkedResult(iterate.call(source), '[Symbol.iterator]');
  // An asynchronous generator has a `next` too, whose promises would read as endless undefined items.
  if (isObject(source) && 'next' in source && !(Symbol.asyncIterator in source))
    return source as Iterator<unknown>;
  return refuseSource(method, source);
}

export function guarded(iterator: Iterator<unknown>, method: string): Iterator<unknown> {
  const { next } = iterator;
  if (next === generatorNext || next === arrayNext || next === setNext || next === mapNext) return iterator;
  if (typeof next !== 'function') refuse(TypeError, method, 'an iterator whose next is a function', next);
  return new ForeignIterator(iterator, next);
}

/** A root remembers the iterator of its last run. Getting the same one again means that it has been used. */
export function claim(root: Chain, iterator: object): void {
  if (root._second === iterator) throw new StreamConsumedError();
  root._second = iterator;
}

export function open(source: unknown, method: string): Iterator<unknown> {
  if (!isChain(source)) {
    return isObject(source) ? guarded(iteratorOf(source, method), method) : refuseSource(method, source);
  }
  if (source._shape.asynchronous) refuseSource(method, source);
  if (source._shape.step !== ITERABLE) return iterate(source);
  const given = source._first;
  if (isChain(given)) return iterate(given);
  if (given instanceof HostSource) return given.open() as Iterator<unknown>;
  const made = typeof given === 'function' && !(Symbol.iterator in given) ? given() : given;
  const iterator = iteratorOf(made, 'Stream.from');
  claim(source, iterator);
  return guarded(iterator, 'Stream.from');
}

function iterate(stream: Chain): Iterator<unknown> {
  return (stream as Chain & Iterable<unknown>)[Symbol.iterator]();
}

export function itemsOf(source: unknown, canWait: boolean): unknown {
  const shape = (source as Chain | undefined)?._shape;
  if (shape === SYNC.array || (canWait && shape === ASYNC.array)) return (source as Chain)._first;
  return shape?.step === MAP && shape.parent === SYNC.array ? (source as Chain)._parent?._first : undefined;
}

export function mapperOf(source: unknown): unknown {
  const shape = (source as Chain | undefined)?._shape;
  return shape?.step === MAP && shape.parent === SYNC.array ? (source as Chain)._first : undefined;
}

export function isNested(item: unknown, asynchronous: boolean): boolean {
  if (typeof item !== 'object' || item === null) return false;
  return Symbol.iterator in item || (asynchronous && Symbol.asyncIterator in item);
}
