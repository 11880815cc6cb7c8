// An instance of the kernels' module: which plans it holds, and the way of items in and out.
import { WasmModule } from '../engine/module.js';
import type { Plan } from '../engine/plan.js';
import { Slots } from '../engine/slots.js';
import { encoded, instantiate } from '../generated/kernels.js';
import type { Element, NumberArray } from './elements.js';

/** src/bindings/kernels.rs */
interface Exports {
  memory: WebAssembly.Memory;
  batchLayout(): Uint32Array;
  loadPipeline(plan: Plan, slot: number): Uint32Array | undefined;
  startRun(slot: number): void;
  addLiteral(value: number): void;
  samplePays(slot: number, element: number, length: number): boolean;
  feedBatch(slot: number, element: number, length: number): number;
  runResult(slot: number): number | undefined;
}

export interface Loaded {
  readonly slot: number;
  /** The position and the slot of each literal's argument, in turn. */
  readonly literals: Uint32Array;
}

export class Instance {
  readonly exports: Exports;
  readonly batchLength: number;
  private readonly inboxAddress: number;
  private readonly outboxAddress: number;
  /** Views by element code. A view becomes empty when the memory grows. */
  private readonly inboxes: (NumberArray | undefined)[] = [];
  private outbox: Float64Array = new Float64Array(0);
  private readonly loaded = new Slots<Uint32Array | undefined>();

  constructor(exports: Exports) {
    const layout = exports.batchLayout();
    this.exports = exports;
    this.inboxAddress = layout[0] as number;
    this.outboxAddress = layout[1] as number;
    this.batchLength = layout[2] as number;
  }

  /** Nothing if the kernels cannot run the plan. */
  load(plan: Plan): Loaded | undefined {
    const { slot, value: literals } = this.loaded.load(plan, (free) => this.exports.loadPipeline(plan, free));
    return literals === undefined ? undefined : { slot, literals };
  }

  copyIn(array: NumberArray, { code, source, packed }: Element, start: number, length: number): void {
    let inbox = this.inboxes[code];
    if (inbox === undefined || inbox.length === 0) {
      inbox = new packed(this.exports.memory.buffer, this.inboxAddress, this.batchLength);
      this.inboxes[code] = inbox;
    }
    if (length === array.length) inbox.set(array);
    else inbox.set(new source(array.buffer, array.byteOffset + start * source.BYTES_PER_ELEMENT, length));
  }

  copyOut(length: number, items: number[]): void {
    if (this.outbox.length === 0) {
      this.outbox = new Float64Array(this.exports.memory.buffer, this.outboxAddress, this.batchLength);
    }
    const { outbox } = this;
    for (let index = 0; index < length; index++) items.push(outbox[index] as number);
  }
}

const kernels = /* @__PURE__ */ new WasmModule<Exports>({ encoded, instantiate });
let current: Instance | undefined;

export function withInstance<R>(action: (instance: Instance) => R): R {
  return kernels.use((exports) => {
    if (current?.exports !== exports) current = new Instance(exports);
    return action(current);
  });
}
