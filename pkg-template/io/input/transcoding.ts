// Other encodings than UTF-8, which is the only one that the parsers read.
import { refuse } from '../../arguments.js';
import type { ByteInput, Bytes } from './bytes.js';
import { Converter } from './converter.js';
import { piecesOf } from './memory.js';

/** Never part of UTF-8, so the parser reports it with its line. */
const UNDECODABLE = 0xff;

/** The encodings in which the meaning of a byte depends on those before it. */
const MULTI_BYTE = /^(utf-16|gb|big5|euc-|iso-2022|shift_jis)/;

/** Without it, Node 20 decodes windows-1252 as Latin-1. */
const STREAMING = { stream: true };

/** It keeps a BOM, which is dropped later and only once. */
export const strictDecoder = (encoding: string): TextDecoder =>
  new TextDecoder(encoding, { fatal: true, ignoreBOM: true });

/** The text before the first bytes that `decoder` refuses. */
export function decodablePart(decoder: TextDecoder, bytes: Uint8Array): string {
  let text = '';
  try {
    for (let at = 0; at < bytes.length; at++) text += decoder.decode(bytes.subarray(at, at + 1), STREAMING);
  } catch {
    // That is the place.
  }
  return text;
}

class Transcoder extends Converter<Bytes> implements Bytes {
  private readonly decoder: TextDecoder;
  /** Stays one chunk behind, because a decoder that fails tells neither where nor what it had before. */
  private readonly follower: TextDecoder;
  private readonly multiByte: boolean;

  constructor(source: Bytes, encoding: string) {
    super(source);
    this.decoder = strictDecoder(encoding);
    this.follower = strictDecoder(encoding);
    this.multiByte = MULTI_BYTE.test(encoding);
  }

  get bytes(): number {
    return this.source.bytes;
  }

  get totalBytes(): number | undefined {
    return this.source.totalBytes;
  }

  protected *convert(chunk: Uint8Array): Generator<Uint8Array> {
    if (this.source.wasText) return yield chunk;
    let text: string;
    try {
      text = this.decoder.decode(chunk, STREAMING);
    } catch {
      yield* piecesOf(decodablePart(this.follower, chunk));
      return yield Uint8Array.of(UNDECODABLE);
    }
    if (this.multiByte) this.follower.decode(chunk, STREAMING);
    yield* piecesOf(text);
  }

  protected *finish(): Generator<Uint8Array> {
    try {
      yield* piecesOf(this.decoder.decode());
    } catch {
      yield Uint8Array.of(UNDECODABLE);
    }
  }
}

function encodingNamed(method: string, label: string): string {
  const needs = "encoding to be a label that TextDecoder knows, such as 'utf-16le' or 'windows-1252'";
  if (typeof label !== 'string') refuse(TypeError, method, needs, label);
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return refuse(RangeError, method, needs, label);
  }
}

export function transcoded(method: string, input: ByteInput, label: string | undefined): ByteInput {
  const encoding = label === undefined ? 'utf-8' : encodingNamed(method, label);
  if (encoding === 'utf-8') return input;
  return { label: input.label, open: () => new Transcoder(input.open(), encoding) };
}
