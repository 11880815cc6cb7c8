// Turns the cells of a batch into items. src/readers/batch.rs describes the cells.
import { BoundedCache } from '../../engine/bounded-cache.js';
import { canGenerateCode } from '../../engine/fused.js';
import type { Kind } from '../../engine/plan.js';
import { settings } from '../../engine/settings.js';
import { define } from '../../host/operations.js';
import type { Instance } from './instance.js';

/** src/readers/layout.rs */
export interface Layout {
  readonly shape: 'value' | 'fields' | 'record' | 'list';
  readonly fields: readonly (readonly [name: string, kind: Kind])[];
}

/** `span` and `number` are where the batch begins in the two views of the memory. */
type Build = (
  text: string,
  integers: Int32Array,
  numbers: Float64Array,
  span: number,
  number: number,
  count: number,
) => unknown[];

/** The end of a null span, and the high half of a null number. */
const NULL = -1;

/** Compiling a builder pays back after about this many cells. */
const CELLS_BEFORE_COMPILING = 2000;
/** JavaScript engines do not optimise a larger one. */
const MOST_COMPILED_FIELDS = 1000;

function interpreted({ shape, fields }: Layout): Build {
  const kindsByIndex = new Map(fields.map(([name, kind]) => [Number(name), kind]));
  return (text, integers, numbers, firstSpan, firstNumber, count) => {
    let span = firstSpan;
    let number = firstNumber;
    const read = (kind: Kind | undefined): unknown => {
      if (kind === 'number' || kind === 'boolean' || kind === 'date') {
        const value = numbers[number] as number;
        if (integers[2 * number++ + 1] === NULL) return null;
        return kind === 'number' ? value : kind === 'date' ? new Date(value) : value === 1;
      }
      span += 2;
      if (integers[span - 1] === NULL) return null;
      const value = text.slice(integers[span - 2] as number, integers[span - 1]);
      return kind === 'bigint' ? BigInt(value) : value;
    };
    const rows: unknown[] = [];
    while (rows.length < count) {
      if (shape === 'value') rows.push(read(fields[0]?.[1]));
      else if (shape === 'list') {
        const row = new Array(read('number') as number);
        for (let index = 0; index < row.length; index++)
          row[index] = read(fields.length === 0 ? 'string' : kindsByIndex.get(index));
        rows.push(row);
      } else {
        const row = {};
        for (const field of fields) define(row, field[0], read(field[1]));
        rows.push(row);
      }
    }
    return rows;
  };
}

const builders = /* @__PURE__ */ new BoundedCache<RowBuilder>();
let decoder: TextDecoder | undefined;

export const compilesBuilders = (): boolean => settings.engine !== 'wasm' && canGenerateCode();

export function textOfBatch(instance: Instance): string {
  instance.refresh();
  const { bytes, integers, filled } = instance;
  const start = (integers[filled + 1] as number) >>> 0;
  const length = (integers[filled + 2] as number) >>> 0;
  decoder ??= new TextDecoder('utf-8', { ignoreBOM: true });
  return length === 0 ? '' : decoder.decode(bytes.subarray(start, start + length));
}

export class RowBuilder {
  readonly layout: Layout;
  readonly names: readonly string[];
  private readonly source: string;
  private readonly interpreted: Build;
  private compiled: Build | undefined = undefined;
  private cells = 0;

  private constructor(source: string, layout: Layout) {
    this.source = source;
    this.layout = layout;
    this.names = layout.fields.map(([name]) => name);
    this.interpreted = interpreted(layout);
  }

  static of(instance: Instance, run: number): RowBuilder {
    const { exports } = instance;
    const source = exports.builder(run);
    if (source !== undefined) {
      instance.lastBuilder = builders.get(source, () => new RowBuilder(source, exports.layout(run)));
    }
    return instance.lastBuilder as RowBuilder;
  }

  /** The items of the instance's latest batch. */
  build(instance: Instance): unknown[] {
    const text = textOfBatch(instance);
    const { integers, numbers, filled } = instance;
    const field = (index: number): number => (integers[filled + index] as number) >>> 0;
    return this.pick(field(0))(text, integers, numbers, field(3) >>> 2, field(4) >>> 3, field(0));
  }

  private pick(rows: number): Build {
    if (settings.engine === 'wasm') return this.interpreted;
    if (this.compiled !== undefined) return this.compiled;
    const { shape, fields } = this.layout;
    this.cells += rows * fields.length;
    const pays = this.cells >= CELLS_BEFORE_COMPILING && fields.length <= MOST_COMPILED_FIELDS;
    if (!pays || shape === 'list' || !compilesBuilders()) return this.interpreted;
    this.compiled = new Function('text', 'i', 'f', 's', 'n', 'count', this.source) as Build;
    return this.compiled;
  }
}
