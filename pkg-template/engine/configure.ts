import * as check from '../arguments.js';
import { settings } from './settings.js';
import { dropCaches } from './shape.js';

/**
 * What runs a chain: `'wasm'` is the VM, `'fused'` a JavaScript loop that the core prints for the chain, and `'auto'`
 * whichever is faster and allowed.
 */
export type Engine = 'auto' | 'wasm' | 'fused';

/** The settings of `configure`. One that is left out stays as it is. */
export interface Configuration {
  /** `'auto'` by default. */
  engine?: Engine;
  /** False runs every step as written, with no rewriting, pushdown or kernels. It is for diagnosis: only speed differs. */
  optimize?: boolean;
}

/**
 * Picks the engine for runs that start from now on. Results are the same on each. `'wasm'` never tries to generate
 * code, so it files no report under a Content Security Policy.
 *
 * @example
 * configure({ engine: 'wasm' });
 */
export function configure(options: Configuration): void {
  const given = check.options('configure', options ?? (null as never), ['engine', 'optimize']);
  const { engine = settings.engine, optimize = settings.optimize } = given;
  check.oneOf('configure', 'engine', engine, ['auto', 'wasm', 'fused']);
  if (check.boolean('configure', 'optimize', optimize) !== settings.optimize) dropCaches();
  Object.assign(settings, { engine, optimize });
}
