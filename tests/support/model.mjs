// What a stream must do, as plain generators. It checks no arguments and knows nothing of consumed roots.
// Its signals never fire, and its `catch` always rethrows.
//
// A stage is `{ items, close }`. Its generator never closes anything in a `finally`: closing is a walk of
// its own, from the last stage to the source, and each source is closed at most once.

import { descriptionOf } from './plans.mjs';
import { referenceOperators } from './plans-reference.mjs';

const isIterator = (source) => typeof source.next === 'function';
const isIterableObject = (item) => typeof item === 'object' && item !== null && Symbol.iterator in item;

function iteratorOf(source) {
  if (typeof source === 'function') return iteratorOf(source());
  return isIterator(source) ? source : source[Symbol.iterator]();
}

function closeInOrder(stages) {
  for (const stage of stages) stage?.close();
}

/** A source that fails to close counts as closed, so each attempt gets further than the last. */
function closeIgnoringErrors(close) {
  try {
    close();
  } catch {
    closeIgnoringErrors(close);
  }
}

function sourceStage(source) {
  // Starting a nested stream touches nothing, and lets a close reach its own unopened sources.
  const opened = source instanceof ModelStream ? source[Symbol.iterator]() : source;
  let closable = isIterator(opened) ? opened : undefined;
  function* pull() {
    const iterator = iteratorOf(opened);
    for (;;) {
      closable = undefined;
      const { done, value } = iterator.next();
      if (done) return;
      closable = iterator;
      yield value;
    }
  }
  function close() {
    const iterator = closable;
    closable = undefined;
    iterator?.return?.();
  }
  return { items: pull(), close };
}

function lookupStage(left, right, { on, as, required }) {
  const close = () => closeInOrder([right, left]);
  const failure = (code) => Object.assign(new Error(code), { code });
  function* joined() {
    const table = new Map();
    for (const [row, index] of indexed(left.items)) {
      for (const [entry, place] of indexed(right.items)) {
        const key = on(entry, place);
        if (table.has(key)) throw failure('DUPLICATE_KEY');
        table.set(key, entry);
      }
      if (typeof row !== 'object') throw new TypeError('not a row');
      const match = table.get(on(row, index)) ?? null;
      if (required && match === null) throw failure('NO_MATCH');
      yield { ...row, [as]: match };
    }
    close();
  }
  return { items: joined(), close };
}

function zipStage(left, right) {
  const close = () => closeInOrder([right, left]);
  function* pairs() {
    for (const item of left.items) {
      const { done, value } = right.items.next();
      if (done) break;
      yield [item, value];
    }
    close();
  }
  return { items: pairs(), close };
}

function* indexed(items) {
  let index = 0;
  for (const item of items) yield [item, index++];
}

function optional(isPresent, value) {
  return { orElse: (fallback) => (isPresent ? value : fallback) };
}

export class ModelStream {
  #start;

  constructor(start) {
    this.#start = start;
  }

  static from(source) {
    return new ModelStream(() => sourceStage(source));
  }

  static of(...items) {
    return ModelStream.from(items);
  }

  static empty() {
    return ModelStream.of();
  }

  static generate(itemAt) {
    return ModelStream.from(function* () {
      for (let index = 0; ; index++) yield itemAt(index);
    });
  }

  static iterate(seed, successorOf) {
    return ModelStream.from(function* () {
      for (let item = seed; ; item = successorOf(item)) yield item;
    });
  }

  static range(...bounds) {
    const [start, end, step = 1] = bounds.length === 1 ? [0, ...bounds] : bounds;
    return ModelStream.generate((index) => start + index * step).takeWhile((item) =>
      step > 0 ? item < end : item > end,
    );
  }

  static repeat(item, times = Infinity) {
    return ModelStream.generate(() => item).take(times);
  }

  static concat(first, ...rest) {
    return ModelStream.from(first).concat(...rest);
  }

  static zip(first = [], ...rest) {
    const singles = ModelStream.from(first).map((item) => [item]);
    return rest.reduce((tuples, source) => tuples.zip(source, (tuple, item) => [...tuple, item]), singles);
  }

  /** `transform(items, { closeUpstream, enter })` is a generator; `enter(source)` gives an inner source's items. */
  #through(transform) {
    return new ModelStream(() => {
      const upstream = this.#start();
      let inner;
      const enter = (source) => {
        inner = sourceStage(source);
        return inner.items;
      };
      return {
        items: transform(upstream.items, { closeUpstream: upstream.close, enter }),
        close: () => closeInOrder([inner, upstream]),
      };
    });
  }

  #declarative(method, args) {
    return this.#through((items) => referenceOperators[method](items, args.map(descriptionOf)));
  }

  where(condition) {
    return this.#declarative('where', [condition]);
  }

  whereNull(field) {
    return this.#declarative('whereNull', [field]);
  }

  whereNotNull(field) {
    return this.#declarative('whereNotNull', [field]);
  }

  select(...fields) {
    return this.#declarative('select', fields);
  }

  orderBy(...keys) {
    return this.#declarative('orderBy', keys);
  }

  groupBy(fields, aggregates) {
    return this.#declarative('groupBy', [[fields].flat(), aggregates]);
  }

  map(mapper) {
    if (typeof mapper !== 'function') return this.#declarative('map', [mapper]);
    return this.#through(function* (items) {
      for (const [item, index] of indexed(items)) yield mapper(item, index);
    });
  }

  filter(predicate) {
    return this.#through(function* (items) {
      for (const [item, index] of indexed(items)) if (predicate(item, index)) yield item;
    });
  }

  flatMap(mapper) {
    return this.#through(function* (items, { enter }) {
      for (const [item, index] of indexed(items)) yield* enter(mapper(item, index));
    });
  }

  flat() {
    return this.flatMap((item) => (isIterableObject(item) ? item : [item]));
  }

  take(count) {
    return this.#through(function* (items, { closeUpstream }) {
      for (let taken = 0; taken < count; taken++) {
        const { done, value } = items.next();
        if (done) return;
        yield value;
      }
      closeUpstream();
    });
  }

  limit(count) {
    return this.take(count);
  }

  drop(count) {
    return this.filter((_, index) => index >= count);
  }

  takeWhile(predicate) {
    return this.#through(function* (items, { closeUpstream }) {
      for (const [item, index] of indexed(items)) {
        if (!predicate(item, index)) return closeUpstream();
        yield item;
      }
    });
  }

  dropWhile(predicate) {
    return this.#through(function* (items) {
      let dropping = true;
      for (const [item, index] of indexed(items)) {
        dropping &&= predicate(item, index);
        if (!dropping) yield item;
      }
    });
  }

  chunk(size) {
    return this.#through(function* (items) {
      const pending = [];
      for (const item of items) if (pending.push(item) === size) yield pending.splice(0);
      if (pending.length > 0) yield pending;
    });
  }

  window(size) {
    return this.#through(function* (items) {
      const seen = [];
      for (const item of items) if (seen.push(item) >= size) yield seen.slice(-size);
    });
  }

  scan(reducer, seed) {
    return this.#through(function* (items) {
      let accumulator = seed;
      for (const [item, index] of indexed(items)) {
        accumulator = reducer(accumulator, item, index);
        yield accumulator;
      }
    });
  }

  tap(observer) {
    return this.map((item, index) => {
      observer(item, index);
      return item;
    });
  }

  tee(write) {
    return this.tap((item) => write(item));
  }

  toAsync() {
    return this;
  }

  withSignal() {
    return this;
  }

  takeUntil() {
    return this;
  }

  catch() {
    return this;
  }

  distinct(keyOf = (item) => item) {
    return this.#through(function* (items) {
      const seen = new Set();
      for (const [item, index] of indexed(items)) {
        const key = keyOf(item, index);
        if (seen.has(key)) continue;
        seen.add(key);
        yield item;
      }
    });
  }

  concat(...sources) {
    return this.#through(function* (items, { enter }) {
      yield* items;
      for (const source of sources) yield* enter(source);
    });
  }

  zip(other, combine) {
    const pairs = new ModelStream(() => zipStage(this.#start(), sourceStage(other)));
    return combine ? pairs.map(([left, right], index) => combine(left, right, index)) : pairs;
  }

  lookup(other, options) {
    return new ModelStream(() => lookupStage(this.#start(), sourceStage(other), options));
  }

  sort(compare) {
    return this.#through(function* (items) {
      yield* [...items].sort(compare);
    });
  }

  aggregate(seed, reducer) {
    return this.#through(function* (items) {
      let accumulator = typeof seed === 'function' ? seed() : seed;
      for (const [item, index] of indexed(items)) accumulator = reducer(accumulator, item, index);
      yield accumulator;
    });
  }

  pipe(transform) {
    return transform(this);
  }

  [Symbol.iterator]() {
    const { items, close } = this.#start();
    const closingOnError = (action) => () => {
      try {
        return action();
      } catch (error) {
        closeIgnoringErrors(close);
        throw error;
      }
    };
    return {
      next: closingOnError(() => items.next()),
      return: closingOnError(() => {
        items.return();
        close();
        return { value: undefined, done: true };
      }),
    };
  }

  toArray() {
    return [...this];
  }

  toSet() {
    return new Set(this);
  }

  forEach(action) {
    this.tap(action).toArray();
  }

  to(write) {
    return this.toSync(write);
  }

  toSync(write) {
    return this.tee(write).count();
  }

  reduce(reducer, ...seed) {
    let state = seed;
    this.forEach((item, index) => {
      state = [state.length === 0 ? item : reducer(state[0], item, index)];
    });
    if (state.length === 0) throw new TypeError('nothing to reduce');
    return state[0];
  }

  find(predicate = () => true) {
    for (const item of this.filter(predicate)) return optional(true, item);
    return optional(false);
  }

  first() {
    return this.find().orElse(undefined);
  }

  last() {
    return this.toArray().at(-1);
  }

  count() {
    return this.toArray().length;
  }

  some(predicate) {
    return this.filter(predicate)
      .map(() => true)
      .find()
      .orElse(false);
  }

  every(predicate) {
    return !this.some((item, index) => !predicate(item, index));
  }

  includes(wanted) {
    return this.some((item) => [item].includes(wanted));
  }

  join(separator) {
    return this.toArray().join(separator);
  }

  toMap(keyOf, mapValue = (item) => item) {
    const map = new Map();
    this.forEach((item, index) => {
      const key = keyOf(item, index);
      if (map.has(key)) throw Object.assign(new Error('repeated key'), { code: 'DUPLICATE_KEY' });
      map.set(key, mapValue(item, index));
    });
    return map;
  }

  toGroups(keyOf) {
    const groups = new Map();
    this.forEach((item, index) => {
      const key = keyOf(item, index);
      groups.set(key, [...(groups.get(key) ?? []), item]);
    });
    return groups;
  }

  sum(keyOf) {
    return this.map(keyOf).reduce((total, key) => total + key, 0);
  }

  average(keyOf) {
    return this.#summarize(keyOf, (keys) => keys.reduce((total, key) => total + key, 0) / keys.length);
  }

  min(keyOf) {
    return this.#summarize(keyOf, (keys) => Math.min(...keys));
  }

  max(keyOf) {
    return this.#summarize(keyOf, (keys) => Math.max(...keys));
  }

  #summarize(keyOf, summary) {
    const keys = this.map(keyOf).toArray();
    return keys.length === 0 ? undefined : summary(keys);
  }
}
