export { writeCsv } from './csv.js';
export { writeJson, writeNdjson } from './json.js';
export { writeLines } from './lines.js';
export type { Destination, WriteCsvOptions, WriteOptions } from './types.js';
