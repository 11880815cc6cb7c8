// A worker gets the calling thread's compiled wasm, with the optimised code that it has by then.
import { core } from '../engine/core.js';
import { parsers } from '../io/parsing/instance.js';
import { divider } from './divider.js';

const MODULES = [core, divider, parsers];

export const compiledModules = (readsFile: boolean): WebAssembly.Module[] =>
  (readsFile ? MODULES : [core]).map((module) => module.compile());

export function adoptModules(compiled: readonly WebAssembly.Module[]): void {
  for (const [index, module] of MODULES.entries()) module.compiled = compiled[index];
}
