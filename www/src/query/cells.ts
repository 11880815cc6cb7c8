import { shorten } from '../shared/format.js';
import { preview } from '../shared/preview.js';
import type { Table } from './types.js';

const CELL_LENGTH = 200;

export function cellText(value: unknown): string {
  if (value === null || value === undefined) return '';
  return shorten(typeof value === 'string' ? value : preview(value), CELL_LENGTH);
}

export function tableOf(records: object[]): Table {
  const fields = records.map((record) => new Map(Object.entries(record ?? {})));
  const columns = [...new Set(fields.flatMap((record) => [...record.keys()]))];
  const cell = (value: unknown) => (typeof value === 'number' ? value : cellText(value));
  return { columns, rows: fields.map((record) => columns.map((name) => cell(record.get(name)))) };
}
