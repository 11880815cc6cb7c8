// The readers that know no records.
import * as check from '../../arguments.js';
import { HostSource } from '../../async/reader.js';
import { type AsyncStream, hosted } from '../../async-stream.js';
import type { Input, ReadOptions } from '../types.js';
import { Converter } from './converter.js';
import { type Bytes, byteInput } from './index.js';
import { piecesOf } from './memory.js';
import { checkReadOptions, READ_OPTIONS } from './options.js';
import { TextBatcher } from './text.js';

interface Batcher<T> {
  push(chunk: Uint8Array): Iterable<T>;
  end(): void;
}

class Batches<T> extends Converter<Bytes> {
  private readonly batcher: Batcher<T>;
  private readonly onProgress: ReadOptions['onProgress'];
  private records = 0;

  constructor(source: Bytes, batcher: Batcher<T>, onProgress: ReadOptions['onProgress']) {
    super(source);
    this.batcher = batcher;
    this.onProgress = onProgress;
  }

  protected *convert(chunk: Uint8Array): Generator<T> {
    for (const batch of this.batcher.push(chunk)) {
      this.records++;
      this.report();
      yield batch;
    }
  }

  protected *finish(): Generator<T> {
    this.batcher.end();
    this.report();
    yield* [];
  }

  private report(): void {
    const { onProgress, source, records } = this;
    onProgress?.({ bytes: source.bytes, totalBytes: source.totalBytes, records });
  }
}

function readBatches<T>(
  method: string,
  input: Input,
  given: ReadOptions | undefined,
  makeBatcher: (encoding: string | undefined) => Batcher<T>,
): AsyncStream<T> {
  const options = check.options(method, given, READ_OPTIONS);
  checkReadOptions(method, options);
  const { encoding, onProgress } = options;
  const bytes = byteInput(method, input, encoding);
  const open = (): Batches<T> => new Batches(bytes.open(), makeBatcher(encoding), onProgress);
  return hosted(new HostSource(`${method}(${bytes.label})`, undefined, open));
}

function byteBatcher(encoding: string | undefined): Batcher<Uint8Array> {
  const text = encoding === undefined ? undefined : new TextBatcher(encoding);
  return {
    *push(chunk) {
      for (const data of text?.push(chunk) ?? [chunk])
        for (const piece of piecesOf(data)) yield new Uint8Array(piece);
    },
    end: () => text?.end(),
  };
}

/**
 * The bytes of an input, in batches of up to 64 KiB that are yours to keep. With `encoding`, they are what `readText`
 * gives, as UTF-8.
 *
 * @example
 * await readBytes(new Blob(['abc'])).sum(batch => batch.length); // 3
 */
export function readBytes(input: Input, options?: ReadOptions): AsyncStream<Uint8Array> {
  return readBatches('readBytes', input, options, byteBatcher);
}

/**
 * The text of an input without its BOM, in batches of up to 64 KiB. A batch may end inside a word or a line, but never
 * inside a character.
 *
 * @example
 * await readText(new Blob(['5 €'])).join(''); // '5 €'
 */
export function readText(input: Input, options?: ReadOptions): AsyncStream<string> {
  return readBatches('readText', input, options, (encoding) => new TextBatcher(encoding));
}
