// Strings and bytes in memory, in pieces, so that a run that ends early has done little work.
import { ended, type Result } from '../../async/reader.js';
import { STOP } from '../../host/closing.js';
import type { Bytes } from './bytes.js';
import { borrowBuffer, returnBuffer } from './spare.js';

export const PIECE_BYTES = 64 * 1024;

export function asBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  // `instanceof` misses the buffers of another realm, such as a test runner's.
  const isBuffer = Object.prototype.toString.call(value).endsWith('ArrayBuffer]');
  return isBuffer ? new Uint8Array(value as ArrayBuffer) : undefined;
}

export class MemoryBytes implements Bytes {
  bytes = 0;
  readonly totalBytes: number;
  private readonly data: Uint8Array;

  constructor(data: Uint8Array) {
    this.data = data;
    this.totalBytes = data.length;
  }

  next(): Result {
    const value = this.data.subarray(this.bytes, this.bytes + PIECE_BYTES);
    this.bytes += value.length;
    return value.length === 0 ? ended() : { value, done: false };
  }

  [STOP](): void {}
}

let encoder: TextEncoder | undefined;

export class TextBytes implements Bytes {
  bytes = 0;
  readonly wasText = true;
  private rest: string;
  private buffer: Uint8Array | undefined = undefined;

  constructor(text: string) {
    this.rest = text;
  }

  get totalBytes(): number | undefined {
    return this.rest === '' ? this.bytes : undefined;
  }

  next(): Result {
    if (this.rest === '') {
      this[STOP]();
      return ended();
    }
    this.buffer ??= borrowBuffer(PIECE_BYTES);
    const room = this.buffer.length > PIECE_BYTES ? this.buffer.subarray(0, PIECE_BYTES) : this.buffer;
    encoder ??= new TextEncoder();
    // A surrogate pair that the slice cuts lies beyond what fits the buffer.
    const { read, written } = encoder.encodeInto(this.rest.slice(0, PIECE_BYTES + 1), room);
    this.rest = this.rest.slice(read);
    this.bytes += written;
    return { value: this.buffer.subarray(0, written), done: false };
  }

  [STOP](): void {
    returnBuffer(this.buffer);
    this.buffer = undefined;
  }
}

export function* piecesOf(data: string | Uint8Array): Generator<Uint8Array> {
  const pieces = typeof data === 'string' ? new TextBytes(data) : new MemoryBytes(data);
  for (let piece = pieces.next(); !piece.done; piece = pieces.next()) yield piece.value as Uint8Array;
}
