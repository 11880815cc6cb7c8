import { Random } from './random.mjs';
import { Recorder } from './recorder.mjs';
import { nextTurn } from './turns.mjs';

/**
 * A Recorder whose sources and callbacks log each call at once and answer it after a seeded delay.
 * Unless it is `concurrent`, a call that comes before the last one was answered spoils the log.
 */
export class AsyncRecorder extends Recorder {
  #random;
  #concurrent;
  #onEvent;
  #unanswered = 0;

  constructor({ seed = 0, concurrent = false, onEvent, ...faults } = {}) {
    super(faults);
    this.#random = new Random(seed);
    this.#concurrent = concurrent;
    this.#onEvent = onEvent;
  }

  record(event, mustFail) {
    const isEarly = !this.#concurrent && this.#unanswered > 0;
    super.record(isEarly ? `${event} came too early` : event, mustFail);
    this.#onEvent?.(this.log.length - 1);
  }

  get breaches() {
    if (!this.#concurrent) {
      const unawaited = this.#unanswered > 0 ? ['a call was not awaited'] : [];
      return [...super.breaches, ...unawaited, ...this.log.filter((event) => event.endsWith('too early'))];
    }
    // A source may be closed while the news of its end is still on the way, but only once.
    const closedTwice = this.log.filter((event) => event.endsWith('.return') && this.count(event) > 1);
    return [...super.breaches.filter((breach) => !breach.endsWith('closed after its end')), ...closedTwice];
  }

  async allAnswered() {
    do await nextTurn();
    while (this.#unanswered > 0);
  }

  callback(role, implementation) {
    const recorded = super.callback(role, implementation);
    const recorder = this;
    return function (...args) {
      const call = () => recorded.apply(this, args);
      return recorder.#random.below(4) === 0 ? call() : recorder.#answerLater(call);
    };
  }

  iterator(items, name) {
    const { next, return: close } = super.iterator(items, name);
    return { next: () => this.#answerLater(next), return: () => this.#answerLater(close) };
  }

  iteratorWithoutReturn(items) {
    const { next } = super.iteratorWithoutReturn(items);
    return { next: () => this.#answerLater(next) };
  }

  iterable(items, name = this.uniqueName('iterable')) {
    return { [Symbol.asyncIterator]: this.factory(items, name) };
  }

  async *generator(items, name = this.uniqueName('generator')) {
    try {
      for (const item of items) {
        await this.#answerLater(() => this.record(`${name}.yield`));
        yield item;
      }
    } finally {
      await this.#answerLater(() => this.record(`${name}.finally`));
    }
  }

  async #answerLater(call) {
    try {
      return call();
    } finally {
      this.#unanswered++;
      // Microtasks and turns of the event loop, because timers would make the order differ between runs.
      const ticks = this.#random.below(12);
      if (ticks === 0) await nextTurn();
      for (let tick = 1; tick < ticks; tick += 2) await undefined;
      this.#unanswered--;
    }
  }
}
