import { inspectCsv, readNdjson } from 'millrace/io';
import { cellText } from './cells.js';
import type { Column, ColumnType, Source } from './types.js';

const RECORDS_INSPECTED = 1000;
const EXAMPLES = 20;

async function csvColumns(file: File): Promise<Column[]> {
  const { columns, rows, types } = await inspectCsv(file);
  return columns.map((name) => ({
    name,
    type: types[name] ?? 'string',
    examples: rows.map((row) => cellText(row[name])),
  }));
}

function typeOf(values: unknown[]): ColumnType {
  const [type, other] = new Set(values.map((value) => typeof value));
  const isPlain = type === 'string' || type === 'number' || type === 'bigint' || type === 'boolean';
  return isPlain && !other ? type : 'mixed';
}

async function ndjsonColumns(file: File): Promise<Column[]> {
  const fields = await readNdjson<unknown>(file)
    .take(RECORDS_INSPECTED)
    .flatMap((record, index) => {
      if (typeof record === 'object' && record !== null && !Array.isArray(record))
        return Object.entries(record);
      throw new TypeError(
        `Record ${index + 1} is not an object. This page needs one JSON object on each line.`,
      );
    })
    .toGroups(([name]) => name);
  return Array.from(fields, ([name, entries]) => {
    const values = entries.map(([, value]) => value).filter((value) => value !== null);
    return { name, type: typeOf(values), examples: values.slice(0, EXAMPLES).map(cellText) };
  });
}

export async function inspect(file: File): Promise<Source> {
  const format = /\.(ndjson|jsonl?)(\.gz)?$/i.test(file.name) ? 'ndjson' : 'csv';
  const columns = await (format === 'csv' ? csvColumns(file) : ndjsonColumns(file));
  if (columns.length === 0)
    throw new Error(`${file.name} has no columns. Choose a CSV or NDJSON file with data in it.`);
  return { file, format, columns };
}
