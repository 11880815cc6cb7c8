import { builtin } from '../node.js';

/** The build turns this `import()` into a `require()`, which takes no URL. */
export const importUrl = (url: string): Promise<{ default?: unknown }> =>
  import(builtin('url').fileURLToPath(url));
