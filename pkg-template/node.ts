// Node's modules, asked for only when they are used, so that a browser's bundler never meets them.
import { MillraceError } from './errors.js';

interface Builtins {
  fs: typeof import('node:fs');
  os: typeof import('node:os');
  path: typeof import('node:path');
  url: typeof import('node:url');
  util: typeof import('node:util');
  v8: typeof import('node:v8');
  worker_threads: typeof import('node:worker_threads');
  zlib: typeof import('node:zlib');
}

/** @internal */
export function builtin<N extends keyof Builtins>(name: N): Builtins[N] {
  const module = globalThis.process?.getBuiltinModule?.(name);
  if (module !== undefined) return module as Builtins[N];
  throw new MillraceError(
    'UNSUPPORTED_PLATFORM',
    'A string or URL names a file, and this runtime has no file system. Pass a Blob, a Response or a stream; for ' +
      'text in memory, use parseCsv() and its kin.',
  );
}
