import { ParseError } from '../../errors.js';
import { PIECE_BYTES } from './memory.js';
import { decodablePart, strictDecoder } from './transcoding.js';

/** Where the last character begins if it is unfinished, and else the end. */
function wholeLength(bytes: Uint8Array): number {
  for (let back = 1; back <= 3; back++) {
    const byte = bytes[bytes.length - back] ?? 0;
    if (byte < 0x80 || byte > 0xf4) break;
    if (byte >= 0xc0) return back < Math.clz32(~byte << 24) ? bytes.length - back : bytes.length;
  }
  return bytes.length;
}

/** Decodes one run's UTF-8 in batches of whole characters. A streaming `TextDecoder` is several times slower. */
export class TextBatcher {
  private readonly encoding: string;
  private readonly decoder = strictDecoder('utf-8');
  private unfinished = new Uint8Array(0);
  private line = 1;
  private lastUnit: string | undefined = undefined;

  constructor(encoding = 'utf-8') {
    this.encoding = encoding;
  }

  *push(chunk: Uint8Array): Generator<string> {
    let rest = chunk;
    if (this.unfinished.length > 0) {
      rest = new Uint8Array(this.unfinished.length + chunk.length);
      rest.set(this.unfinished);
      rest.set(chunk, this.unfinished.length);
    }
    for (;;) {
      const length = wholeLength(rest.subarray(0, PIECE_BYTES));
      if (length === 0) break;
      yield* this.decode(rest.subarray(0, length));
      rest = rest.subarray(length);
    }
    this.unfinished = new Uint8Array(rest);
  }

  end(): void {
    if (this.unfinished.length > 0) throw undecodable(this.encoding, this.line);
  }

  private *decode(bytes: Uint8Array): Generator<string> {
    let text: string;
    try {
      text = this.decoder.decode(bytes);
    } catch {
      yield* this.emit(decodablePart(strictDecoder('utf-8'), bytes));
      throw undecodable(this.encoding, this.line);
    }
    yield* this.emit(text);
  }

  private *emit(text: string): Generator<string> {
    const batch = this.lastUnit === undefined && text.startsWith('\ufeff') ? text.slice(1) : text;
    this.countLines(text);
    if (batch !== '') yield batch;
  }

  private countLines(text: string): void {
    let ends = this.lastUnit === '\r' && text.startsWith('\n') ? -1 : 0;
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) ends++;
    for (let at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1)) {
      if (text[at + 1] !== '\n') ends++;
    }
    this.line += ends;
    this.lastUnit = text.at(-1);
  }
}

export function undecodable(encoding: string | undefined, line: number): ParseError {
  return new ParseError(
    `these bytes are not valid ${encoding ?? 'utf-8'}. Set the encoding option to the one that the input was saved ` +
      "in, such as 'windows-1252' or 'utf-16le'.",
    line,
  );
}
