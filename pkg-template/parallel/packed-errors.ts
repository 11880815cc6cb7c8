// Errors in a form that survives the way from a worker to the calling thread.
import { causedBy, type ErrorCode, MillraceError, ParseError } from '../errors.js';
import { isError } from '../host/realms.js';

export interface Packed {
  readonly thrown: unknown;
  /** What copying an error would lose. */
  readonly properties?: Record<string, unknown>;
  readonly isOfPart?: boolean;
}

const ofParts = /* @__PURE__ */ new WeakSet<object>();

/** Marks an error of a part's own parser. A udf may run other parsers, whose lines are right as they are. */
export function countsFromPart(error: unknown): unknown {
  if (error instanceof ParseError) ofParts.add(error);
  return error;
}

const BUILT_IN = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

function isCopyable(value: unknown): boolean {
  try {
    structuredClone(value);
    return true;
  } catch {
    return false;
  }
}

export function packed(error: unknown): Packed {
  if (!isError(error)) return { thrown: isCopyable(error) ? error : String(error) };
  const { name, message, stack } = error;
  const properties = Object.entries({ ...error, name, message, stack }).filter(([, value]) =>
    isCopyable(value),
  );
  return {
    thrown: isCopyable(error) ? error : new Error(message),
    properties: Object.fromEntries(properties),
    isOfPart: ofParts.has(error),
  };
}

/** `linesBefore` is that of the part in which it was thrown. */
export function unpacked({ thrown, properties, isOfPart }: Packed, linesBefore: number): unknown {
  if (properties === undefined) return thrown;
  const { name, code, message, line, column } = properties as unknown as ParseError;
  const options = causedBy((thrown as Error).cause);
  if (name === 'ParseError') {
    const place = new ParseError('', line, column).message;
    return new ParseError(message.slice(place.length), isOfPart ? line + linesBefore : line, column, options);
  }
  if (name === 'MillraceError') return new MillraceError(code as ErrorCode, message, options);
  const isOurs = thrown instanceof Error && !(thrown instanceof DOMException);
  // In a test runner's sandbox, a message arrives with the classes of the realm outside.
  const Class = BUILT_IN.find((each) => each.name === (thrown as Error).name) ?? Error;
  const error = isOurs ? thrown : new Class(message, options);
  for (const [key, value] of Object.entries(properties)) {
    if (error[key as 'name'] !== value)
      Object.defineProperty(error, key, {
        value,
        writable: true,
        configurable: true,
        enumerable: key !== 'stack',
      });
  }
  return error;
}
