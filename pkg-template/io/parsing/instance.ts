// An instance of the readers' module, which the runs that start close in time share.
import { WasmModule } from '../../engine/module.js';
import type { Plan } from '../../engine/plan.js';
import type { Query } from '../../engine/query.js';
import { Slots } from '../../engine/slots.js';
import { encoded, instantiate } from '../../generated/readers.js';
import { Members } from '../../host/members.js';
import type { Layout, RowBuilder } from './rows.js';

/** src/readers/fault.rs */
export interface Fault {
  readonly code: 'PARSE_ERROR' | 'UNDECODABLE' | 'UNKNOWN_FIELD' | 'UNTYPED_COLUMN';
  readonly problem: string;
  readonly column: string | undefined;
  readonly position: number | undefined;
  readonly recoverable: boolean;
}

/** src/bindings/readers.rs */
export interface Exports {
  memory: WebAssembly.Memory;
  filledAddress(): number;
  prepare(slot: number, plan: Plan, options: object): Uint32Array;
  open(slot: number, literals: object[], seed: number): number;
  close(run: number): void;
  reserve(run: number, length: number): number;
  commit(run: number, length: number): void;
  endInput(run: number): void;
  advance(run: number): number;
  fault(run: number): [line: number, fault: Fault];
  lineOfRow(run: number, row: number): number;
  builder(run: number): string | undefined;
  layout(run: number): Layout;
  records(run: number): number;
  beginPart(run: number, isFirst: boolean, carried: unknown): void;
  needsNextPart(run: number): boolean;
  endPart(run: number): [lines: number, carried: unknown] | undefined;
}

/** Wasm memory never shrinks. An instance that has grown past this gets no more runs, and goes with its last one. */
const RETIRING_BYTES = 16 * 1024 * 1024;

export const parsers = /* @__PURE__ */ new WasmModule<Exports>({ encoded, instantiate });
let current: Instance | undefined;

/** src/readers/literals.rs */
function literalOf(argument: unknown): object {
  const values = argument instanceof Members ? argument.values : [argument];
  return typeof values[0] === 'string'
    ? { numbers: [], texts: values }
    : { numbers: values.map(Number), texts: [] };
}

export class Instance {
  readonly exports: Exports;
  /** Views become empty when the memory grows. Call `refresh` before using them. */
  bytes: Uint8Array = new Uint8Array(0);
  integers: Int32Array = new Int32Array(0);
  numbers: Float64Array = new Float64Array(0);
  /** The index in `integers` of the description of the latest batch. */
  readonly filled: number;
  lastBuilder: RowBuilder | undefined = undefined;
  private readonly prepared = new Slots<Uint32Array>();

  constructor() {
    this.exports = parsers.instantiate();
    this.filled = this.exports.filledAddress() >>> 2;
  }

  static shared(): Instance {
    current ??= new Instance();
    return current;
  }

  retire(): void {
    if (current === this) current = undefined;
  }

  refresh(): void {
    if (this.bytes.length > 0) return;
    const { buffer } = this.exports.memory;
    this.bytes = new Uint8Array(buffer);
    this.integers = new Int32Array(buffer);
    this.numbers = new Float64Array(buffer);
    if (buffer.byteLength > RETIRING_BYTES) this.retire();
  }

  /** A plan always comes with the same options. */
  open({ plan, argument }: Query, reader: { options(): object }): number {
    const { slot, value: places } = this.prepared.load(plan, (free) =>
      this.exports.prepare(free, plan, reader.options()),
    );
    const literals: object[] = [];
    for (let index = 0; index < places.length; index += 2) {
      literals.push(literalOf(argument(places[index] as number, places[index + 1] as number)));
    }
    return this.exports.open(slot, literals, Math.random());
  }

  push(run: number, chunk: Uint8Array): void {
    const address = this.exports.reserve(run, chunk.length);
    this.refresh();
    this.bytes.set(chunk, address);
    this.exports.commit(run, chunk.length);
  }
}
