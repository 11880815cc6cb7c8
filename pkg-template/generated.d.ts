// The modules that scripts/wasm.mjs writes.

declare module '*/generated/engine.js' {
  export const encoded: string;
  export function instantiate(module: WebAssembly.Module, applyPrimitive?: unknown): unknown;
}

declare module '*/generated/kernels.js' {
  export const encoded: string;
  export function instantiate(module: WebAssembly.Module): unknown;
}

declare module '*/generated/readers.js' {
  export * from '*/generated/kernels.js';
}

declare module '*/generated/parallel.js' {
  export * from '*/generated/kernels.js';
}

declare module '*/generated/sql.js' {
  export * from '*/generated/kernels.js';
}

declare module '*/generated/dispatcher.js' {
  export function createDispatcher(helpers: object, vm: { frame: unknown[] }): unknown;
}
