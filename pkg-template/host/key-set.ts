import { canonical } from './values.js';

/** A plain array, because a typed one takes longer to allocate than a short run takes. */
const SMALL_TABLE = Array.from({ length: 32 }, () => 0);

/**
 * The keys that `distinct` has seen. Integers, such as ids, go in an open-addressed table that an engine inlines into
 * the loop, which is several times faster than calling into a `Set`.
 */
export class KeySet {
  /** Zero marks a free slot, so the key 0 is among the others. */
  private table: number[] | Int32Array = SMALL_TABLE.slice();
  private shift = 27;
  private room = 16;
  private others: Set<unknown> | undefined = undefined;
  private dates: Map<number, Date> | undefined = undefined;

  /** Tells whether the key is new. */
  add(key: unknown): boolean {
    if (typeof key !== 'number' || (key | 0) !== key || key === 0) return this.addOther(key);
    const { table } = this;
    let slot = Math.imul(key, 0x9e3779b1) >>> this.shift;
    for (let found = table[slot]; found !== 0; found = table[slot]) {
      if (found === key) return false;
      slot = (slot + 1) & (table.length - 1);
    }
    table[slot] = key | 0;
    if (--this.room === 0) this.grow();
    return true;
  }

  private grow(): void {
    const old = this.table;
    // While it is small, making a table costs more than the room in it does.
    const doublings = old.length < 2048 ? 3 : 2;
    this.table = new Int32Array(old.length << doublings);
    this.shift -= doublings;
    this.room = this.table.length / 2;
    for (let slot = 0; slot < old.length; slot++) if (old[slot] !== 0) this.add(old[slot]);
  }

  private addOther(key: unknown): boolean {
    this.others ??= new Set();
    if (typeof key === 'object') {
      this.dates ??= new Map();
      key = canonical(this.dates, key);
    }
    const { size } = this.others;
    return this.others.add(key).size > size;
  }
}
