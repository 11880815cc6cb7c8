// Tells the kinds of input apart.
import { refuse } from '../../arguments.js';
import { asReader, isAsyncSource, openAsync } from '../../async/opening.js';
import { HostSource, type Reader, type Result } from '../../async/reader.js';
import { hosted } from '../../async-stream.js';
import { type Ending, STOP } from '../../host/closing.js';
import { isObject } from '../../host/opening.js';
import { isThenable } from '../../host/values.js';
import type { ByteInput, Bytes } from './bytes.js';
import { asBytes, MemoryBytes } from './memory.js';
import { pathInput, urlInput } from './paths.js';
import { blobInput, responseInput, streamInput } from './streams.js';

/** One run of an input that a promise or a function gives. */
class LateBytes implements Bytes {
  private readonly arrive: () => Reader;
  private reader: Reader | undefined = undefined;
  private inner: Bytes | undefined = undefined;

  constructor(method: string, given: unknown, inputOf: (value: unknown) => ByteInput) {
    const streamOf = (value: unknown): unknown =>
      hosted(new HostSource(method, undefined, () => (this.inner = inputOf(value).open())));
    this.arrive = () =>
      asReader(
        openAsync(Promise.resolve(typeof given === 'function' ? given() : given).then(streamOf), method),
      );
    // What is promised is on its way already, so it is closed even if it is never read.
    if (typeof given !== 'function') this.reader = this.arrive();
  }

  get bytes(): number {
    return this.inner?.bytes ?? 0;
  }

  get totalBytes(): number | undefined {
    return this.inner?.totalBytes;
  }

  get wasText(): boolean | undefined {
    return this.inner?.wasText;
  }

  next(): Result | PromiseLike<Result> {
    this.reader ??= this.arrive();
    return this.reader.next();
  }

  [STOP](ending: Ending): unknown {
    return this.reader?.[STOP](ending);
  }
}

function lateInput(method: string, given: unknown, label: string): ByteInput {
  // The same value keeps its input, which knows whether it has been started.
  let last: { value: unknown; input: ByteInput } | undefined;
  const inputOf = (value: unknown): ByteInput => {
    if (last === undefined || last.value !== value) last = { value, input: storedInput(method, value) };
    return last.input;
  };
  return { label, open: () => new LateBytes(method, given, inputOf) };
}

/** The bytes of an input, decompressed but not transcoded. */
export function storedInput(method: string, input: unknown): ByteInput {
  if (typeof input === 'string') return pathInput(method, input);
  const bytes = asBytes(input);
  if (bytes !== undefined) return { label: 'bytes', open: () => new MemoryBytes(bytes) };
  if (isThenable(input)) return lateInput(method, input, 'a promise');
  if (isAsyncSource(input)) return streamInput(method, input, 'chunks');
  if (typeof input === 'function') return lateInput(method, input, 'callback');
  if (isObject(input)) {
    if ('href' in input && 'protocol' in input) return urlInput(method, input as URL);
    if ('ok' in input && 'bodyUsed' in input) return responseInput(method, input as Response);
    if ('size' in input && 'stream' in input) return blobInput(method, input as Blob);
  }
  return refuse(
    TypeError,
    method,
    'a path, file URL, Blob, Response, stream, bytes or iterable of chunks',
    input,
  );
}
