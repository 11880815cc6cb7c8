// The parts of pg and pg-cursor that are used.
import { MillraceError } from '../../errors.js';

/** A `Pool` of pg. */
export interface PostgresPool {
  connect(): Promise<unknown>;
  readonly totalCount: number;
  readonly idleCount: number;
  readonly waitingCount: number;
  readonly options?: { readonly max?: number | undefined };
}

export interface Field {
  readonly name: string;
  readonly tableID: number;
  readonly dataTypeID: number;
}

/** Rows as the server spells them. */
export interface Answer {
  readonly rows: (string | null)[][];
  readonly fields: readonly Field[];
}

export interface Client {
  query(request: object): Promise<Answer>;
  getTypeParser(type: number, format: 'text'): (text: string) => unknown;
  on(event: 'error', listener: (error: unknown) => void): unknown;
  off(event: 'error', listener: (error: unknown) => void): unknown;
  release(destroy: boolean): void;
}

export interface Cursor {
  read(rows: number, callback: (error: unknown, rows: Answer['rows'], result?: Answer) => void): void;
  close(): Promise<void>;
  /** pg adds it under `query_timeout`, and keeps a timer running until it is called. */
  callback?(): void;
  handleError(error: unknown): void;
}

const asItIs = (text: string): string => text;
export const RAW_ROWS = { rowMode: 'array', types: { getTypeParser: () => asItIs } };

type CursorClass = new (text: string, values: readonly unknown[], settings: object) => Cursor;

export async function cursorClass(): Promise<CursorClass> {
  try {
    return (await import('pg-cursor')).default;
  } catch (cause) {
    throw new MillraceError(
      'UNSUPPORTED_PLATFORM',
      'Streaming from PostgreSQL needs the package pg-cursor beside pg. Run `npm install pg-cursor`.',
      { cause },
    );
  }
}
