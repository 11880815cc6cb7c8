export type { EventOptions, EventSource } from './async/events.js';
export { AsyncStream } from './async-stream.js';
export { type Configuration, configure, type Engine } from './engine/configure.js';
export { type ErrorCode, MillraceError, ParseError, StreamConsumedError } from './errors.js';
export { agg, col, desc } from './expressions/builders.js';
export { Expr } from './expressions/expr.js';
export type { Aggregate, Descending, Key, Operator } from './expressions/types.js';
export { Optional } from './optional.js';
export { Stream } from './stream.js';
export { Target, type TargetLike, type TargetWriter } from './targets/target.js';
export { Tee } from './targets/tee.js';
export type {
  AsyncSource,
  AsyncStreamIterator,
  ConcurrencyOptions,
  Flattened,
  Source,
  StreamIterator,
} from './types.js';
