// The records that wait to be written.

const utf8 = new TextEncoder();

/** A format fills it with either bytes or text. Text is encoded all at once, which is faster than by the record. */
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
    if (this.end + count > this.bytes.length) {
      const larger = new Uint8Array(Math.max(this.end + count, this.bytes.length * 2, 1024));
      larger.set(this.bytes.subarray(0, this.end));
      this.bytes = larger;
    }
    return this.bytes;
  }

  /** Each character stands for one byte. */
  addBytes(characters: string): void {
    const bytes = this.reserve(characters.length);
    let { end } = this;
    for (let index = 0; index < characters.length; index++) bytes[end++] = characters.charCodeAt(index);
    this.end = end;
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
