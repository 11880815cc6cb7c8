// Sources, callbacks and targets that move only when a test says so.
import { deferred, never, quiet } from './turns.mjs';

export const DONE = { value: undefined, done: true };

/** Counts up from 0, and after `length` items never answers again. */
export function counter(length = Infinity) {
  const source = {
    pulls: 0,
    closes: 0,
    [Symbol.asyncIterator]: () => source,
    next: async () => (source.pulls++ < length ? { value: source.pulls - 1, done: false } : never()),
    async return() {
      source.closes++;
      return DONE;
    },
  };
  return source;
}

/** A source whose pending `next()` is answered by `give`, `end` or `fail`. */
export function manualSource() {
  let pull;
  async function answer(how, outcome) {
    await quiet();
    pull[how](outcome);
    await quiet();
  }
  const source = Object.assign(counter(), {
    next() {
      source.pulls++;
      pull = deferred();
      return pull.promise;
    },
    give: (value) => answer('resolve', { value, done: false }),
    end: () => answer('resolve', DONE),
    fail: (error) => answer('reject', error),
  });
  return source;
}

/** A callback each of whose calls lasts until `finish` or `fail` names its index. */
export function gatedTasks() {
  const gates = [];
  async function settle(index, how, outcome) {
    await quiet();
    gates[index][how](outcome);
    await quiet();
  }
  const tasks = {
    started: [],
    signals: [],
    run(item, index, signal) {
      tasks.started.push(item);
      tasks.signals[index] = signal;
      gates[index] = deferred();
      return gates[index].promise;
    },
    finish: (index, result = index) => settle(index, 'resolve', result),
    fail: (index, error) => settle(index, 'reject', error),
  };
  return tasks;
}

/** An `{ open }` target that logs each call, and then hands it to the function of that name in `behaviour`. */
export function loggingTarget(behaviour = {}) {
  const log = [];
  const logged =
    (name) =>
    (...args) => {
      log.push([name, ...args].join(' '));
      return behaviour[name]?.(...args);
    };
  return {
    log,
    open() {
      const writer = { write: logged('write'), close: logged('close'), abort: logged('abort') };
      return logged('open')()?.then(() => writer) ?? writer;
    },
  };
}

/** Reads a stream in the background, into `items`. */
export function drain(stream) {
  const items = [];
  const done = stream.forEach((item) => void items.push(item));
  // The test looks at a failure later than the runtime would report it.
  done.catch(() => {});
  return { items, done };
}
