export { ParseError } from '../index.js';
export { readBytes, readText } from './input/batches.js';
export type { Input, Progress, ReadOptions } from './types.js';
export * from './writers/index.js';
