import { MillraceError } from '../errors.js';

/** What scripts/wasm.mjs generates for a module. */
export interface Generated {
  /** The build for workerd has the compiled module in its place. */
  encoded: string | WebAssembly.Module;
  instantiate(module: WebAssembly.Module, imported?: unknown): unknown;
}

/**
 * A byte plus 16 is a character from `(` on for its remainder by 82, after `%`, `&` or `'` for a quotient above 0. Equal
 * bytes are always equal text, so this compresses as well as the wasm does. Base64 would stay 30% larger.
 */
function decoded(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    bytes[length++] = (code < 40 ? (code - 36) * 82 + text.charCodeAt(++index) : code) - 56;
  }
  return bytes.subarray(0, length);
}

function compile(encoded: Generated['encoded']): WebAssembly.Module {
  if (typeof encoded !== 'string') return encoded;
  const bytes = decoded(encoded);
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

/** One of the crate's wasm modules, compiled at first use. `Exports` are those of its file in src/bindings. */
export class WasmModule<Exports> {
  private readonly generated: Generated;
  compiled: WebAssembly.Module | undefined = undefined;
  /**
   * An exception that passes through Rust frames, as a stack overflow can, leaves their stack and allocator in an
   * unknown state. Whoever catches it empties this field, without a call, for which there may be no stack left.
   */
  shared: (Exports & { memory: WebAssembly.Memory }) | undefined = undefined;

  constructor(generated: Generated) {
    this.generated = generated;
  }

  compile(): WebAssembly.Module {
    this.compiled ??= compile(this.generated.encoded);
    return this.compiled;
  }

  /** An instance of its own, whose memory goes when the garbage collector takes it. */
  instantiate(): Exports & { memory: WebAssembly.Memory } {
    return this.generated.instantiate(this.compile()) as Exports & { memory: WebAssembly.Memory };
  }

  instance(): Exports & { memory: WebAssembly.Memory } {
    this.shared ??= this.instantiate();
    return this.shared;
  }

  use<R>(call: (instance: Exports & { memory: WebAssembly.Memory }) => R): R {
    try {
      return call(this.instance());
    } catch (error) {
      this.shared = undefined;
      throw error;
    }
  }
}
