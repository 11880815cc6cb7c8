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

/** Below this, making typed arrays takes longer than they save. */
const MANY_ROWS = 256;

/** A stable merge sort that calls no comparator, if every key is a number other than NaN. */
function byNumbers(column: unknown[], descending: boolean): Int32Array | undefined {
  const { length } = column;
  if (length < MANY_ROWS || !column.every((key) => typeof key === 'number' && !Number.isNaN(key)))
    return undefined;
  let [keys, rows] = [new Float64Array(column as number[]), new Int32Array(length).map((_, row) => row)];
  let [mergedKeys, mergedRows] = [new Float64Array(length), new Int32Array(length)];
  if (descending) keys = keys.map((key) => -key);
  for (let width = 1; width < length; width *= 2) {
    for (let start = 0; start < length; start += 2 * width) {
      const middle = Math.min(start + width, length);
      const end = Math.min(middle + width, length);
      for (let place = start, left = start, right = middle; place < end; place++) {
        // As arithmetic, because a branch on it would be mispredicted every other time.
        const isRight =
          left === middle ? 1 : right === end ? 0 : Number((keys[right] as number) < (keys[left] as number));
        const from = left + (right - left) * isRight;
        mergedKeys[place] = keys[from] as number;
        mergedRows[place] = rows[from] as number;
        right += isRight;
        left += 1 - isRight;
      }
    }
    [keys, mergedKeys, rows, mergedRows] = [mergedKeys, keys, mergedRows, rows];
  }
  return rows;
}

/** The `Arrange` primitive. Its sort is stable. */
export function arrange(table: unknown[][], directions: string, keep: number | undefined): unknown {
  const [items = [], ...keys] = table;
  const compare = keys.reduceRight<Compare | undefined>(
    (tieBreak, column, index) => byColumn(column, directions[index] === 'd', tieBreak),
    undefined,
  );
  const rows =
    (keys.length === 1 && byNumbers(keys[0] as unknown[], directions === 'd')) ||
    items.map((_, row) => row).sort(compare);
  const length = keep ?? rows.length;
  for (const column of keep === undefined ? [items] : table) {
    const before = column.slice();
    for (let place = 0; place < length; place++) column[place] = before[rows[place] as number];
    column.length = length;
  }
  return keys[0]?.at(-1) ?? NaN;
}
