export { ParseError } from '../index.js';
export { parseCsv, readCsv } from './csv/read.js';
export type { ColumnType, CsvOptions, CsvRow } from './csv/types.js';
export { readBytes, readText } from './input/batches.js';
export { parseJson, parseNdjson, readJson, readNdjson } from './json/read.js';
export type { JsonOptions, NdjsonOptions } from './json/types.js';
export { parseLines, readLines } from './lines.js';
export type { Data, Input, Progress, ReadOptions } from './types.js';
export * from './writers/index.js';
