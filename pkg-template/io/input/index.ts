// How readers get their bytes.
import { refuse } from '../../arguments.js';
import type { ByteInput } from './bytes.js';
import { asBytes, MemoryBytes, TextBytes } from './memory.js';
import { isFileName } from './paths.js';
import { storedInput } from './stored.js';
import { transcoded } from './transcoding.js';

export type { ByteInput, Bytes } from './bytes.js';

/** Checks the arguments and touches nothing. The chunks are UTF-8, with one 0xFF where transcoding failed. */
export function byteInput(method: string, input: unknown, encoding: string | undefined): ByteInput {
  if (Array.isArray(input) && input.length > 0 && input.every(isFileName)) {
    throw new TypeError(
      `${method}() takes a list as chunks of text, but these look like paths. Use ` +
        `AsyncStream.from(paths).flatMap((path) => ${method}(path)), or for such text, a Blob.`,
    );
  }
  return transcoded(method, storedInput(method, input), encoding);
}

/** The same for data in memory. It is repeatable, and `next()` never answers with a promise. */
export function memoryInput(method: string, data: unknown, encoding: string | undefined): ByteInput {
  // To `parseLines` it is a line like any other, and the JSON parsers refuse it themselves.
  if (method === 'parseCsv' && isFileName(data)) {
    refuse(
      TypeError,
      method,
      'the text of a CSV (readCsv() takes a path; if this is the text, end its line)',
      data,
    );
  }
  if (typeof data === 'string') {
    return transcoded(method, { label: 'text', open: () => new TextBytes(data) }, encoding);
  }
  const bytes = asBytes(data);
  if (bytes === undefined) {
    const reader = method.replace('parse', 'read');
    refuse(TypeError, method, `a string or bytes (${reader}() takes files and streams)`, data);
  }
  return transcoded(method, { label: 'bytes', open: () => new MemoryBytes(bytes) }, encoding);
}
