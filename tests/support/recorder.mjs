/**
 * Makes sources and callbacks that write all that happens to them into one log.
 * The event at position `failAt` of the log throws, and with `failCloses` so does every `return()`.
 */
export class Recorder {
  log = [];
  injectedErrors = [];
  #failAt;
  #failCloses;
  #namesGiven = 0;
  #openSources = new Set();
  #misuses = [];

  constructor({ failAt, failCloses = false } = {}) {
    this.#failAt = failAt;
    this.#failCloses = failCloses;
  }

  record(event, mustFail = false) {
    const position = this.log.push(event) - 1;
    if (mustFail || position === this.#failAt) {
      const error = new Error(`injected at event ${position}, ${event}`);
      this.injectedErrors.push(error);
      throw error;
    }
  }

  count(event) {
    return this.log.filter((logged) => logged === event).length;
  }

  /** Every breach of the iterator protocol so far, counting sources that are still open. */
  get breaches() {
    return [...this.#misuses, ...[...this.#openSources].map(({ name }) => `${name} was left open`)];
  }

  callback(role, implementation) {
    const name = this.uniqueName(role);
    const recorder = this;
    return function (...args) {
      // Only asynchronous streams pass a signal, and their logs are compared with synchronous ones.
      const data = args.filter((arg) => !(arg instanceof AbortSignal));
      const receiver = this === undefined ? '' : ' with a receiver';
      recorder.record(`${name}(${JSON.stringify(data).slice(1, -1)})${receiver}`);
      return implementation(...args);
    };
  }

  /** Has `next` and `return`, and is not iterable. */
  iterator(items, name = this.uniqueName('iterator')) {
    const source = { name };
    let position = 0;
    let ended = false;
    const end = () => {
      ended = true;
      this.#openSources.delete(source);
    };
    return {
      next: () => {
        if (ended) this.#misuses.push(`${name} was pulled after its end`);
        else this.#openSources.add(source);
        try {
          this.record(`${name}.next`);
        } catch (error) {
          end();
          throw error;
        }
        if (position < items.length) return { value: items[position++], done: false };
        end();
        return { value: undefined, done: true };
      },
      return: () => {
        if (ended) this.#misuses.push(`${name} was closed after its end`);
        end();
        this.record(`${name}.return`, this.#failCloses);
        return { value: undefined, done: true };
      },
    };
  }

  iteratorWithoutReturn(items) {
    const name = this.uniqueName('unclosable');
    const values = items.values();
    return {
      next: () => {
        this.record(`${name}.next`);
        return values.next();
      },
    };
  }

  factory(items, name = this.uniqueName('factory')) {
    return () => {
      this.record(`${name}.open`);
      return this.iterator(items, name);
    };
  }

  iterable(items, name = this.uniqueName('iterable')) {
    return { [Symbol.iterator]: this.factory(items, name) };
  }

  *generator(items, name = this.uniqueName('generator')) {
    try {
      for (const item of items) {
        this.record(`${name}.yield`);
        yield item;
      }
    } finally {
      this.record(`${name}.finally`);
    }
  }

  uniqueName(role) {
    return `${role}#${this.#namesGiven++}`;
  }
}
