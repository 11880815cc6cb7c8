// Makes rows of the arrays that drivers give. Drivers' own objects lose repeated names and `__proto__`.
import { canGenerateCode } from '../engine/fused.js';
import { settings } from '../engine/settings.js';
import { define } from '../host/operations.js';

export type Decode = (cell: never) => unknown;
export type RowOf = (cells: unknown[]) => unknown;

const [CELLS_BEFORE_COMPILING, MOST_COMPILED_FIELDS] = [4096, 500];
const blanks = /* @__PURE__ */ new WeakMap<readonly string[], Record<string, unknown>>();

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
  const blank = blankOf(fields);
  let rowsToGo =
    fields.length <= MOST_COMPILED_FIELDS ? Math.ceil(CELLS_BEFORE_COMPILING / fields.length) : -1;
  let compiled: RowOf | undefined;
  return (cells) => {
    if (compiled !== undefined) return compiled(cells);
    if (--rowsToGo === 0 && settings.engine !== 'wasm' && canGenerateCode())
      compiled = compile(fields, decoders);
    // A copy has all its fields at once, and as its own, so assigning to `__proto__` is safe.
    const row = { ...blank };
    for (let index = 0; index < fields.length; index++) row[fields[index] as string] = cellOf(cells, index);
    return row;
  };
}

function blankOf(fields: readonly string[]): Record<string, unknown> {
  let blank = blanks.get(fields);
  if (blank === undefined) {
    blank = {};
    for (const field of fields) define(blank, field, null);
    blanks.set(fields, blank);
  }
  return blank;
}

/** One literal makes the row. Only a computed key makes `__proto__` an own field. */
function compile(fields: readonly string[], decoders: readonly (Decode | undefined)[]): RowOf {
  const members = fields.map((field, index) => {
    const [key, cell] = [JSON.stringify(field), `c[${index}]`];
    const value = decoders[index] === undefined ? cell : `${cell}===null?null:d${index}(${cell})`;
    return `${field === '__proto__' ? `[${key}]` : key}:${value}`;
  });
  return new Function(...fields.map((_, index) => `d${index}`), `return c=>({${members}})`)(...decoders);
}
