// Decompression, which is the platform's.
import { WebReader } from '../../async/platform-streams.js';
import { ended, ignore, type Reader, type Result } from '../../async/reader.js';
import { EARLY_EXIT, type Ending, failure, STOP } from '../../host/closing.js';
import { builtin } from '../../node.js';
import { type ByteInput, type Bytes, inputFailed } from './bytes.js';

/** Its values are what it has decompressed. */
interface Inflater extends Reader {
  /** Resolves when there is room for more. */
  write(chunk: Uint8Array): Promise<unknown>;
  end(): unknown;
}

const OUTPUT_BYTES = 128 * 1024;

export function nodeInflater(): Inflater {
  const gunzip = builtin('zlib').createGunzip({ chunkSize: OUTPUT_BYTES });
  let wake = ignore;
  for (const event of ['readable', 'error', 'close']) gunzip.on(event, () => wake());
  return {
    async write(chunk) {
      const before = gunzip.bytesWritten;
      await new Promise((resolve) => gunzip.write(chunk, resolve));
      // zlib takes a zero after a member for padding, and silently skips whatever follows.
      const skipped = chunk.subarray(gunzip.bytesWritten - before);
      if (skipped.some((byte) => byte !== 0)) gunzip.destroy(new Error('data follows its padding'));
    },
    end: () => gunzip.end(),
    // The stream's own iterator would drop what was decompressed before an error.
    async next() {
      for (;;) {
        const value = gunzip.read();
        if (value !== null) return { value, done: false };
        if (gunzip.errored) throw gunzip.errored;
        if (gunzip.destroyed) return ended();
        await new Promise<void>((resolve) => (wake = resolve));
      }
    },
    [STOP]: () => void gunzip.destroy(),
  };
}

export function webInflater(): Inflater {
  const { readable, writable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  const output = new WebReader(readable);
  return {
    // The output reports whatever goes wrong.
    write: (chunk) => writer.write(chunk as Uint8Array<ArrayBuffer>).catch(ignore),
    end: () => writer.close().catch(ignore),
    next: () => output.next(),
    [STOP]: (ending) => output[STOP](ending),
  };
}

class Gunzip implements Bytes {
  private readonly source: Bytes;
  private readonly label: string;
  private readonly makeInflater: () => Inflater;
  private inflater: Inflater | undefined = undefined;
  private sourceFailure: Ending | undefined = undefined;
  private stopped = false;

  constructor(input: ByteInput, makeInflater: () => Inflater) {
    this.source = input.open();
    this.label = input.label;
    this.makeInflater = makeInflater;
  }

  get bytes(): number {
    return this.source.bytes;
  }

  get totalBytes(): number | undefined {
    return this.source.totalBytes;
  }

  private async feed(inflater: Inflater): Promise<void> {
    try {
      while (!this.stopped) {
        const { value, done } = await this.source.next();
        if (done) break;
        await inflater.write(value as Uint8Array);
      }
    } catch (error) {
      this.sourceFailure = failure(error);
    }
    if (!this.stopped) inflater.end();
  }

  async next(): Promise<Result> {
    if (this.stopped) return ended();
    if (this.inflater === undefined) {
      this.inflater = this.makeInflater();
      void this.feed(this.inflater);
    }
    let ending: Ending | undefined;
    try {
      const result = await this.inflater.next();
      if (!result.done) return result;
      if (this.bytes === 0) throw new Error('it is empty');
    } catch (error) {
      ending = failure(this.damaged(error));
    }
    if (this.stopped) return ended();
    ending = this.sourceFailure ?? ending;
    this.inflater = undefined;
    await this[STOP](ending ?? EARLY_EXIT);
    if (ending !== undefined) throw ending.error;
    return ended();
  }

  private damaged(cause: unknown): Error {
    const { message, code } = cause as Error & { code?: string };
    return inputFailed(
      `${this.label} is cut short, damaged or not gzip (${message || code}). Get a whole copy, or if it is not ` +
        'compressed, take .gz off its name.',
      cause,
    );
  }

  [STOP](ending: Ending): unknown {
    if (this.stopped) return undefined;
    this.stopped = true;
    // Damage that the run never reached is no error.
    Promise.resolve(this.inflater?.[STOP](ending)).catch(ignore);
    return this.source[STOP](ending);
  }
}

export function gunzippedByName(name: string, input: ByteInput, makeInflater: () => Inflater): ByteInput {
  return /\.gz$/i.test(name) ? { label: input.label, open: () => new Gunzip(input, makeInflater) } : input;
}
