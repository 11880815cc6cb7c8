// Makes rows of the arrays that drivers give. Drivers' own objects lose repeated names and `__proto__`.
import { define } from '../host/operations.js';

export type Decode = (cell: never) => unknown;
export type RowOf = (cells: unknown[]) => unknown;

/** A 64-bit integer is a number where that is exact. */
export function narrowed(integer: bigint): number | bigint {
  const number = Number(integer);
  return Number.isSafeInteger(number) ? number : integer;
}

/** As in a CSV, a repeated name becomes `name_2`. */
export function distinctNames(names: readonly string[]): string[] {
  const [given, taken] = [new Set(names), new Set<string>()];
  return names.map((name) => {
    let free = name;
    for (let count = 2; taken.has(free) || (free !== name && given.has(free)); count++)
      free = `${name}_${count}`;
    taken.add(free);
    return free;
  });
}

/** A decoder never sees null. With `scalar`, the row is the value of its one field. */
export function rowMaker(
  fields: readonly string[],
  decoders: readonly (Decode | undefined)[],
  scalar: boolean,
): RowOf {
  const cellOf = (cells: unknown[], index: number): unknown => {
    const [cell, decode] = [cells[index], decoders[index]];
    return cell === null || decode === undefined ? cell : decode(cell as never);
  };
  if (scalar) return (cells) => cellOf(cells, 0) ?? undefined;
  const blank: Record<string, unknown> = {};
  for (const field of fields) define(blank, field, null);
  return (cells) => {
    // A copy has all its fields at once, and as its own, so assigning to `__proto__` is safe.
    const row = { ...blank };
    for (let index = 0; index < fields.length; index++) row[fields[index] as string] = cellOf(cells, index);
    return row;
  };
}
