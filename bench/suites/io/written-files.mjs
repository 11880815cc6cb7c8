import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathOf } from './paths.mjs';

const SAMPLED_ROWS = 100;
const DISTINCT_ROWS = 100_000;

/** Rows that come to about `size` bytes of CSV. */
export function rowsFilling(table, size) {
  const sampleLength = [...table.records().take(SAMPLED_ROWS)].join('\n').length;
  const length = Math.ceil((size * SAMPLED_ROWS) / sampleLength);
  const distinct = [...table.rows().take(Math.min(length, DISTINCT_ROWS))];
  return Array.from({ length }, (_, index) => distinct[index % distinct.length]);
}

export function outputPath() {
  const path = pathOf('written', process.pid, 'csv');
  mkdirSync(dirname(path), { recursive: true });
  process.once('exit', () => rmSync(path, { force: true }));
  return path;
}

/** A hash of the file, whichever line ending its writer prefers. */
export const answerOf = (path) =>
  createHash('sha1').update(readFileSync(path, 'latin1').replaceAll('\r\n', '\n')).digest('hex');
