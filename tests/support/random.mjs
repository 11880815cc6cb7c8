/** A linear congruential generator, so that a seed gives the same choices on every runtime. */
export class Random {
  #state;

  constructor(seed) {
    // Neighbouring seeds would otherwise begin with nearly the same choices.
    const spread = Math.imul(seed, 0x9e3779b1);
    this.#state = Math.imul(spread ^ (spread >>> 15), 0x85ebca6b) >>> 0;
  }

  below(end) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * end);
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  list(length, makeItem) {
    return Array.from({ length }, makeItem);
  }
}
