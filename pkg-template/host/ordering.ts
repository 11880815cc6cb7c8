// The host's half of `orderBy`.
import { describe } from '../describe.js';
import { refuseToCompare, shown } from './operations.js';
import { orderedKind } from './values.js';

/** Sees to it that the values of one key are of one kind, so that comparing them cannot fail. */
export class Order {
  isNumeric = false;
  private readonly subject: string;
  private kind: string | undefined = undefined;
  private first: unknown = undefined;

  constructor(subject: string) {
    this.subject = subject;
  }

  admit(value: unknown): unknown {
    if (value === null || value === undefined) return null;
    const kind = orderedKind(value);
    if (kind === undefined) {
      throw new TypeError(
        `${this.subject} cannot order ${describe(value)}. Give it a key that is a number, text or a date.`,
      );
    }
    if (kind !== this.kind) {
      if (this.kind !== undefined) refuseToCompare(this.subject, shown(this.first), shown(value));
      this.kind = kind;
      this.first = value;
      this.isNumeric = kind === 'number';
    }
    return kind === 'date' ? (value as Date).getTime() : value;
  }
}

/** In either direction, NaN comes after the other values, and null after that. */
const lateness = (value: unknown): number => (value === null ? 2 : Number.isNaN(value) ? 1 : 0);

type Compare = (a: number, b: number) => number;

function byColumn(keys: unknown[], descending: boolean, tieBreak: Compare | undefined): Compare {
  const less = descending ? 1 : -1;
  return (a, b) => {
    const left = keys[a] as number;
    const right = keys[b] as number;
    if (left !== null && right !== null) {
      if (left < right) return less;
      if (left > right) return -less;
    }
    return lateness(left) - lateness(right) || (tieBreak === undefined ? 0 : tieBreak(a, b));
  };
}

/** The `Arrange` primitive. Its sort is stable. */
export function arrange(table: unknown[][], directions: string, keep: number | undefined): unknown {
  const [items = [], ...keys] = table;
  const compare = keys.reduceRight<Compare | undefined>(
    (tieBreak, column, index) => byColumn(column, directions[index] === 'd', tieBreak),
    undefined,
  );
  const rows = items.map((_, row) => row).sort(compare);
  if (keep !== undefined) rows.length = keep;
  for (const column of keep === undefined ? [items] : table) {
    const before = column.slice();
    for (let place = 0; place < rows.length; place++) column[place] = before[rows[place] as number];
    column.length = rows.length;
  }
  return keys[0]?.at(-1) ?? NaN;
}
