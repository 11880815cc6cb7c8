import type { NodeWritable } from '../../targets/writables.js';

/**
 * Where a writer writes: a path or file URL, which is compressed if it ends in `.gz`, or a web or Node stream, which
 * gets UTF-8 bytes.
 *
 * @example
 * const destination: Destination = process.stdout;
 * await Stream.of('a line').to(writeLines(destination));
 */
export type Destination =
  | string
  | { readonly href: string; readonly protocol: string }
  | { getWriter(): { write(chunk: Uint8Array<ArrayBuffer>): Promise<void> } }
  | NodeWritable;

/**
 * The options of the writers.
 *
 * @example
 * await Stream.of('started').to(writeLines('journal.log', { append: true }));
 */
export interface WriteOptions {
  /** Adds whole records as they come to what the file holds, instead of replacing it when the run ends. */
  append?: boolean | undefined;
  /** Whether a stream is ended with the run, or destroyed if that fails. True by default, except for stdout and stderr. */
  end?: boolean | undefined;
}

/**
 * The options of `writeCsv`.
 *
 * @example
 * await Stream.of({ id: 1, secret: 'x' }).to(writeCsv('ids.csv', { columns: ['id'], delimiter: ';' }));
 */
export interface WriteCsvOptions extends WriteOptions {
  /** The header. It picks and orders the fields of objects, and names the cells of arrays. */
  columns?: readonly string[] | undefined;
  /** One character. By default that of the file appended to, a tab for a `.tsv` path, and otherwise a comma. */
  delimiter?: string | undefined;
  /** Whether text that a spreadsheet would run as a formula gets a leading `'`. True by default. */
  guardFormulas?: boolean | undefined;
}
