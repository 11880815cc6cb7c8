import type { Plan } from './plan.js';

const SLOTS = 256;

export interface Slot<V> {
  readonly slot: number;
  readonly value: V;
}

/** Which plans a wasm instance holds in its slots. The oldest makes room for a new one. */
export class Slots<V> {
  private readonly loaded = new Map<Plan, Slot<V>>();
  private next = 0;

  /** `put` loads the plan into a slot, if it is in none. */
  load(plan: Plan, put: (slot: number) => V): Slot<V> {
    const known = this.loaded.get(plan);
    if (known !== undefined) return known;
    if (this.loaded.size === SLOTS) this.loaded.delete(this.loaded.keys().next().value as Plan);
    const fresh = { slot: this.next, value: put(this.next) };
    this.loaded.set(plan, fresh);
    this.next = (this.next + 1) % SLOTS;
    return fresh;
  }
}
