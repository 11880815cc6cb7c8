// A path is `[input, code, options?]`. `input` names a maker in inputs.mjs, whose result is `source`. `code` maps
// names in libraries.mjs, several to a key where they read alike, to an expression in which `$` is the opened
// source. On an asynchronous stream `Stream` reads `AsyncStream`, and `$` is over an async generator.
//
// Options: `kind` ('sync' or 'async') if the path has only one; `isAwaited` if a synchronous stream gives a promise;
// `fold`, how the items `x` are added to `sum` if not by their input's rule; `isQuick` if the time does not depend
// on the size.

export const SYNC = { kind: 'sync' };
export const ASYNC = { kind: 'async' };

/** iter-ops: a pipe of these operators, and its first value. */
export const piped = (...operators) => `O.pipeAsync($, ${operators.map((call) => `O.${call}`).join(', ')})`;
export const pipedValue = (...operators) => `${piped(...operators)}.first`;

export const adding = (value) => ({ fold: `sum + ${value}` });

/** A fold whose result depends on the order of the items. */
export const inOrder = (value) => ({ fold: `sum * 0.999999 + ${value}` });
