/** What went wrong, in a form that stays the same from release to release. */
export type ErrorCode =
  | 'CODE_GENERATION_FORBIDDEN'
  | 'DUPLICATE_KEY'
  | 'EMPTY_OPTIONAL'
  | 'INPUT_FAILED'
  | 'NO_MATCH'
  | 'OUTPUT_FAILED'
  | 'PARSE_ERROR'
  | 'QUEUE_OVERFLOW'
  | 'STREAM_CONSUMED'
  | 'TARGET_CLOSED'
  | 'UNKNOWN_FIELD'
  | 'UNKNOWN_TABLE'
  | 'UNSUPPORTED_PLATFORM'
  | 'UNTYPED_COLUMN'
  | 'WASM_UNAVAILABLE'
  | 'WORKER_FAILED';

/**
 * The base of millrace's own errors. Bad arguments are a `TypeError` or `RangeError` instead, and an error that a
 * callback or a source throws reaches the caller as it is.
 *
 * @example
 * try {
 *   Stream.of('a', 'a').toMap(letter => letter);
 * } catch (error) {
 *   if (error instanceof MillraceError) console.log(error.code); // 'DUPLICATE_KEY'
 * }
 */
export class MillraceError extends Error {
  override name = 'MillraceError';
  /** What went wrong, for a program to tell errors apart by. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/**
 * A run needed a one-shot source, such as a generator object, that an earlier run had started.
 *
 * @example
 * const once = Stream.from([1, 2].values());
 * once.toArray(); // [1, 2]
 * try {
 *   once.toArray();
 * } catch (error) {
 *   console.log(error instanceof StreamConsumedError); // true
 * }
 */
export class StreamConsumedError extends MillraceError {
  override name = 'StreamConsumedError';

  constructor() {
    super(
      'STREAM_CONSUMED',
      'This stream reads a one-shot source that an earlier run has already started. To run it again, give from() ' +
        'a function that makes a new source each time, or keep the items with toArray().',
    );
  }
}

/**
 * A reader met input that it cannot read, or that could be read in more than one way.
 *
 * @example
 * try {
 *   parseCsv('n\nfive', { types: { n: 'number' } }).toArray();
 * } catch (error) {
 *   if (error instanceof ParseError) console.log(error.line, error.column); // 2 'n'
 * }
 */
export class ParseError extends MillraceError {
  override name = 'ParseError';
  /** The physical line, from 1. */
  readonly line: number;
  /** The name of the CSV column, or in JSON the position in the line from 1, where there is one. */
  readonly column: string | number | undefined;

  /** @internal */
  constructor(problem: string, line: number, column?: string | number, options?: { cause?: unknown }) {
    const place = column === undefined ? '' : `, column ${JSON.stringify(column)}`;
    super('PARSE_ERROR', `Line ${line}${place}: ${problem}`, options);
    this.line = line;
    this.column = column;
  }
}

/** @internal The options of an error, which has no property `cause` unless there is one. */
export function causedBy(cause: unknown): { cause: unknown } | undefined {
  return cause === undefined ? undefined : { cause };
}
