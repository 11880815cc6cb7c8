import { refuse } from '../arguments.js';

/**
 * What runs a chain: `'wasm'` is the VM, `'fused'` a JavaScript loop that the core prints for the chain, and `'auto'`
 * whichever is faster and allowed.
 */
export type Engine = 'auto' | 'wasm' | 'fused';

export interface Configuration {
  engine?: Engine;
}

/** @internal */
export const settings: Required<Configuration> = { engine: 'auto' };

/**
 * Picks the engine for runs that start from now on. Results are the same on each. `'wasm'` never tries to generate
 * code, so it files no report under a Content Security Policy.
 *
 * @example
 * configure({ engine: 'wasm' });
 */
export function configure(options: Configuration): void {
  if (typeof options !== 'object' || options === null) {
    refuse(TypeError, 'configure', "options such as { engine: 'wasm' }", options);
  }
  const { engine = settings.engine, ...others } = options;
  for (const name in others) refuse(TypeError, 'configure', 'no option but engine', name);
  if (engine !== 'auto' && engine !== 'wasm' && engine !== 'fused') {
    const kind = typeof engine === 'string' ? RangeError : TypeError;
    refuse(kind, 'configure', "an engine of 'auto', 'wasm' or 'fused'", engine);
  }
  settings.engine = engine;
}
