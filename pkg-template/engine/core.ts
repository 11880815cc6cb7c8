// The wasm instance: made at first use, and made again after anything has unwound through it.
import { MillraceError } from '../errors.js';
import { encoded, instantiate } from '../generated/core.js';
import { createDispatcher } from '../generated/dispatcher.js';
import { helpers } from '../host/helpers.js';
import type { Plan } from './shape.js';

/** The exports of src/bindings.rs. */
export interface Core {
  traits(plan: Plan): number;
  fuse(plan: Plan): string;
  load(plan: Plan, slot: number): [frame: unknown[], held: number[], reading: number, work: number];
  resume(slot: number, position: number): number;
  explain(plan: Plan, written: string[]): string;
}

/** The cells of the run that the VM is executing. */
export const vm: { frame: unknown[] } = { frame: [] };

let compiled: WebAssembly.Module | undefined;
let dispatcher: unknown;
let instance: Core | undefined;

function compile(): WebAssembly.Module {
  const text = atob(encoded);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    if (cause instanceof RangeError) throw cause;
    throw new MillraceError(
      'WASM_UNAVAILABLE',
      "millrace could not compile its WebAssembly core. Under a Content Security Policy, add 'wasm-unsafe-eval' to " +
        'script-src. Otherwise, use a runtime that has WebAssembly with SIMD.',
      { cause },
    );
  }
}

export function core(): Core {
  if (instance === undefined) {
    compiled ??= compile();
    dispatcher ??= createDispatcher(helpers, vm);
    instance = instantiate(compiled, dispatcher) as Core;
  }
  return instance;
}

/**
 * An exception that passes through Rust frames, as a stack overflow can, leaves their stack and allocator in an
 * unknown state. Later calls get a fresh instance.
 */
export function discardCore(): void {
  instance = undefined;
}

export function withCore<R>(call: (core: Core) => R): R {
  try {
    return call(core());
  } catch (error) {
    instance = undefined;
    throw error;
  }
}
