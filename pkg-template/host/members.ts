import { refuseToCompare, shown } from './operations.js';
import { orderedKind } from './values.js';

/** Numbers, bigints and dates that `eq` finds equal get one form. */
function canonical(value: unknown, kind: string | undefined): unknown {
  if (kind === 'date') return (value as Date).getTime();
  if (typeof value !== 'bigint') return value;
  const number = Number(value);
  return Number.isFinite(number) && BigInt(number) === value ? number : value;
}

/** Up to so many values are compared sooner than a set of them is made or asked. */
const FEW = 4;

/** The values of an `isIn`. */
export class Members {
  /** As they were given, for a source that tests them itself. */
  readonly values: readonly unknown[];
  private readonly keys: unknown[] = [];
  private readonly set: Set<unknown> | undefined;
  private hasText = false;
  /** A number, date or boolean of the list. */
  private nonText: unknown = undefined;

  constructor(values: readonly unknown[]) {
    this.values = values;
    for (const value of values) {
      const kind = orderedKind(value);
      this.keys.push(canonical(value, kind));
      if (kind === 'text') this.hasText = true;
      else if (kind !== undefined) this.nonText ??= value;
    }
    this.set = values.length > FEW ? new Set(this.keys) : undefined;
  }

  get size(): number {
    return new Set(this.keys).size;
  }

  has(value: unknown, subject: string): boolean | null {
    if (typeof value === 'string') {
      if (!this.hasText && this.nonText !== undefined)
        refuseToCompare(subject, shown(value), shown(this.nonText));
      return this.hasKey(value);
    }
    if (value === null || value === undefined) return null;
    const kind = typeof value === 'number' ? 'number' : orderedKind(value);
    if (kind !== undefined && this.hasText && this.nonText === undefined) {
      refuseToCompare(subject, shown(value), 'a list of text');
    }
    return this.hasKey(canonical(value, kind));
  }

  private hasKey(key: unknown): boolean {
    const { keys, set } = this;
    if (set !== undefined) return set.has(key);
    for (let index = 0; index < keys.length; index++) if (keys[index] === key) return true;
    return Number.isNaN(key) && keys.includes(key);
  }
}
