export const CSV_TYPES = ['string', 'number', 'bigint', 'boolean', 'date'] as const;

/** `mixed` is a JSON field that holds objects, or values of several types. */
export type ColumnType = (typeof CSV_TYPES)[number] | 'mixed';
export type Format = 'csv' | 'ndjson';

export interface Column {
  name: string;
  type: ColumnType;
  /** From the first rows, as text. */
  examples: string[];
}

export interface Source {
  file: File;
  format: Format;
  columns: Column[];
}

export interface Filter {
  column: Column;
  operator: string;
  value: string;
}

export interface Measure {
  aggregate: 'sum' | 'average' | 'min' | 'max';
  column: Column;
}

export interface Query {
  filters: Filter[];
  group?: Column;
  /** Without one, groups are only counted. */
  measure?: Measure;
}

export interface Table {
  columns: string[];
  /** Numbers stay numbers, and everything else is text. */
  rows: (string | number)[][];
}

export type FileRequest =
  | { task: 'generate'; rows: number }
  | { task: 'inspect'; file: File }
  | { task: 'show'; file: File; chain: string }
  | { task: 'export'; file: File; chain: string; format: Format };

export interface Progress {
  fraction: number;
  bytes?: number;
  records: number;
  ms: number;
}

export type FileUpdate =
  { progress: Progress } | { plan: string } | { source: Source } | { table: Table } | { file: File };

export const ROWS_SHOWN = 100;
export const COLUMNS_SHOWN = 100;
