/** Values by text. When the keys together are longer than the budget, all are dropped. */
export class BoundedCache<V> {
  private readonly values = new Map<string, V>();
  private length = 0;

  get(key: string, make: () => V): V {
    const known = this.values.get(key);
    if (known !== undefined) return known;
    this.length += key.length + ENTRY_COST;
    if (this.length > BUDGET) {
      this.values.clear();
      this.length = key.length;
    }
    const made = make();
    this.values.set(key, made);
    return made;
  }
}

const BUDGET = 1_000_000;
const ENTRY_COST = 2000;
