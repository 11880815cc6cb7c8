import * as check from '../arguments.js';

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
  const { engine = settings.engine } = check.options('configure', options ?? (null as never), ['engine']);
  settings.engine = check.oneOf('configure', 'engine', engine, ['auto', 'wasm', 'fused']);
}
