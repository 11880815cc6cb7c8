// The types that all readers share. Platform classes are described by their shape, so that neither the DOM's types nor
// Node's are needed.
import type { ParseError } from '../errors.js';

/** Bytes, or text that needs no decoding. */
type Chunk = ArrayBufferView | ArrayBufferLike | string;

interface UrlLike {
  readonly href: string;
  readonly protocol: string;
}

interface BlobLike {
  readonly size: number;
  stream(): unknown;
}

interface ResponseLike {
  readonly ok: boolean;
  readonly bodyUsed: boolean;
}

interface WebReadableLike {
  getReader(): { read(): Promise<{ done: boolean; value?: Chunk | undefined }> };
}

type ReadyInput =
  | string
  | UrlLike
  | BlobLike
  | ResponseLike
  | WebReadableLike
  | ArrayBufferView
  | ArrayBufferLike
  | AsyncIterable<Chunk>
  | Iterable<Chunk>;

/**
 * What a reader reads: a path or file URL, a Blob, a Response, a web or Node stream, bytes, an iterable of chunks, or a
 * promise or function that gives one of these. A string is always a path. A path or File whose name ends in `.gz` is
 * decompressed.
 *
 * @example
 * const input: Input = new Blob(['one line']);
 * await readText(input).join(''); // 'one line'
 */
export type Input = ReadyInput | PromiseLike<ReadyInput> | (() => ReadyInput | PromiseLike<ReadyInput>);

/**
 * How far a run has come.
 *
 * @example
 * const show = ({ bytes, totalBytes }: Progress) => console.log(`${bytes} of ${totalBytes}`);
 * await readBytes(new Blob(['abc']), { onProgress: show }).count(); // 3 of 3
 */
export interface Progress {
  /** The bytes read so far, as they are stored: before decompression and decoding. */
  readonly bytes: number;
  /** The size of the input, where it is known. */
  readonly totalBytes: number | undefined;
  /** The records read so far. For `readText` and `readBytes`, the batches. */
  readonly records: number;
}

/**
 * The options that every reader takes.
 *
 * @example
 * await readText(Uint8Array.of(0x80), { encoding: 'windows-1252' }).join(''); // '€'
 */
export interface ReadOptions {
  /** A `TextDecoder` label, `'utf-8'` by default. Nothing is guessed: bytes that do not fit are a `ParseError`. */
  encoding?: string | undefined;
  /** Called as the input is read, and at its end with the final figures. */
  onProgress?: ((progress: Progress) => void) | undefined;
  /** A longer record is a `ParseError`. 64 MiB by default. */
  maxRecordBytes?: number | undefined;
}

export interface BadRecordOptions {
  /** Is told of each record that cannot be read, which is then skipped. Without it, such a record ends the run. */
  onBadRecord?: ((error: ParseError) => unknown) | undefined;
}

/**
 * What the `parse` functions read: text, or bytes in the `encoding`.
 *
 * @example
 * const data: Data = new TextEncoder().encode('a\nb');
 * parseLines(data).count(); // 2
 */
export type Data = string | ArrayBufferView | ArrayBufferLike;
