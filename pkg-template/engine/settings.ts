import type { Configuration } from './configure.js';
import type { TypedArrayKernels } from './kernel-loop.js';

export const settings: Required<Configuration> & { kernels: TypedArrayKernels | undefined } = {
  engine: 'auto',
  optimize: true,
  /** `col()` supplies them, so that a bundle without it has none. */
  kernels: undefined,
};
