// The engine module: the compiler of plans, and the VM.
import { createDispatcher } from '../generated/dispatcher.js';
import { encoded, instantiate } from '../generated/engine.js';
import { helpers } from '../host/helpers.js';
import { WasmModule } from './module.js';
import type { Plan } from './plan.js';

/** The exports of src/bindings/engine.rs. */
export interface Core {
  traits(plan: Plan): number | string;
  fuse(plan: Plan, isLong: boolean): string;
  load(plan: Plan, slot: number): [frame: unknown[], held: number[], reading: number, work: number];
  resume(slot: number, position: number): number;
  explain(plan: Plan, shown: string[][]): string;
}

/** The cells of the run that the VM is executing. */
export const vm: { frame: unknown[] } = { frame: [] };

export const core: WasmModule<Core> = new WasmModule({
  encoded,
  instantiate: (module) => instantiate(module, createDispatcher(helpers, vm)),
});
