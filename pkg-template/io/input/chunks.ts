import { refuse } from '../../arguments.js';
import type { Reader } from '../../async/reader.js';
import type { Bytes } from './bytes.js';
import { Converter } from './converter.js';
import { asBytes, piecesOf } from './memory.js';

/** What is known of the place that chunks come from. */
export interface Origin {
  readonly size?: number | undefined;
  explain(error: unknown): unknown;
}

const isHighSurrogate = (unit: number): boolean => (unit & 0xfc00) === 0xd800;

/** The chunks of someone else's stream or iterable: checked, counted, and cut to size. */
export class ChunkBytes extends Converter<Reader> implements Bytes {
  bytes = 0;
  wasText = false;
  private readonly method: string;
  private readonly origin: Origin;
  /** The first half of a surrogate pair that ended the last chunk. */
  private half = '';

  constructor(method: string, chunks: Reader, origin: Origin) {
    super(chunks);
    this.method = method;
    this.origin = origin;
  }

  /** A browser hides from other origins that a body is compressed, so a stated size may prove too small. */
  get totalBytes(): number | undefined {
    const { size } = this.origin;
    return size !== undefined && size >= this.bytes ? size : undefined;
  }

  protected *convert(chunk: unknown): Generator<Uint8Array> {
    if (typeof chunk === 'string') {
      const text = this.half + chunk;
      this.half = isHighSurrogate(text.charCodeAt(text.length - 1)) ? text.slice(-1) : '';
      return yield* this.counted(text.slice(0, text.length - this.half.length));
    }
    const bytes = asBytes(chunk) ?? refuse(TypeError, this.method, 'chunks that are bytes or strings', chunk);
    if (this.half !== '') yield* this.finish();
    yield* this.counted(bytes);
  }

  protected finish(): Generator<Uint8Array> {
    const { half } = this;
    this.half = '';
    return this.counted(half);
  }

  private *counted(data: string | Uint8Array): Generator<Uint8Array> {
    this.wasText = typeof data === 'string';
    for (const piece of piecesOf(data)) {
      this.bytes += piece.length;
      yield piece;
    }
  }

  protected override explain(error: unknown): unknown {
    return this.origin.explain(error);
  }
}
