export { type Configuration, configure, type Engine } from './engine/configure.js';
export { type ErrorCode, MillraceError, StreamConsumedError } from './errors.js';
export { Optional } from './optional.js';
export { Stream } from './stream.js';
export type { Flattened, Source, StreamIterator } from './types.js';
