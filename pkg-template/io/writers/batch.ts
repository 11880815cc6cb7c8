// The records that wait to be written, as UTF-8. For the short pieces that records are made of, setting bytes is several
// times faster than making strings, joining them and encoding the result.

const utf8 = new TextEncoder();

/** A format fills it with either bytes or `text`, which is encoded all at once. */
export class Batch {
  bytes = new Uint8Array(0);
  /** How many of the bytes are in use. */
  end = 0;
  text = '';

  get length(): number {
    return this.end + this.text.length;
  }

  /** Makes room for `count` more bytes. */
  reserve(count: number): Uint8Array {
    return this.end + count > this.bytes.length ? this.grow(count) : this.bytes;
  }

  private grow(count: number): Uint8Array {
    const larger = new Uint8Array(Math.max(this.end + count, this.bytes.length * 2, 4096));
    larger.set(this.bytes.subarray(0, this.end));
    this.bytes = larger;
    return larger;
  }

  addByte(byte: number): void {
    this.reserve(1)[this.end++] = byte;
  }

  /** Each character stands for one byte. */
  addBytes(characters: string): void {
    const bytes = this.reserve(characters.length);
    let { end } = this;
    for (let index = 0; index < characters.length; index++) bytes[end++] = characters.charCodeAt(index);
    this.end = end;
  }

  addText(text: string): void {
    const room = this.reserve(text.length * 3).subarray(this.end);
    this.end += utf8.encodeInto(text, room).written;
  }

  /** Empties it. The caller owns the result. */
  take(): Uint8Array {
    const { end, text } = this;
    this.end = 0;
    this.text = '';
    return end > 0 ? this.bytes.slice(0, end) : utf8.encode(text);
  }
}

/** Text in the form that `addBytes` takes. */
export const asBytes = (text: string): string => String.fromCharCode(...utf8.encode(text));

/**
 * Sets the bytes for a code unit beyond ASCII, and tells where they end, or -1 for half a surrogate pair. A whole pair
 * is set at its first half.
 */
export function setWide(bytes: Uint8Array, start: number, text: string, index: number): number {
  let code = text.charCodeAt(index);
  let end = start;
  if (code < 0x800) {
    bytes[end++] = 0xc0 | (code >> 6);
  } else {
    if (code < 0xd800 || code > 0xdfff) {
      bytes[end++] = 0xe0 | (code >> 12);
    } else {
      if (code >= 0xdc00) return (text.codePointAt(index - 1) ?? 0) > 0xffff ? end : -1;
      code = text.codePointAt(index) as number;
      if (code <= 0xffff) return -1;
      bytes[end++] = 0xf0 | (code >> 18);
      bytes[end++] = 0x80 | ((code >> 12) & 0x3f);
    }
    bytes[end++] = 0x80 | ((code >> 6) & 0x3f);
  }
  bytes[end++] = 0x80 | (code & 0x3f);
  return end;
}
