import { describe } from './describe.js';

/** What went wrong, in a form that stays the same from release to release. */
export type ErrorCode =
  | 'CODE_GENERATION_FORBIDDEN'
  | 'DUPLICATE_KEY'
  | 'EMPTY_OPTIONAL'
  | 'QUEUE_OVERFLOW'
  | 'STREAM_CONSUMED'
  | 'TARGET_CLOSED'
  | 'UNKNOWN_FIELD'
  | 'WASM_UNAVAILABLE';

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

/** @internal */
export function duplicateKey(method: string, key: unknown, remedy: string): MillraceError {
  return new MillraceError('DUPLICATE_KEY', `${method}() met the key ${describe(key)} twice. ${remedy}`);
}
