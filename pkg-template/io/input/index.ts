// How readers get their bytes.
import { refuse } from '../../arguments.js';
import type { ByteInput } from './bytes.js';
import { asBytes, MemoryBytes, TextBytes } from './memory.js';
import { storedInput } from './stored.js';
import { transcoded } from './transcoding.js';

export type { ByteInput, Bytes } from './bytes.js';

/** Checks the arguments and touches nothing. The chunks are UTF-8, with one 0xFF where transcoding failed. */
export function byteInput(method: string, input: unknown, encoding: string | undefined): ByteInput {
  return transcoded(method, storedInput(method, input), encoding);
}

/** The same for data in memory. It is repeatable, and `next()` never answers with a promise. */
export function memoryInput(method: string, data: unknown, encoding: string | undefined): ByteInput {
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
