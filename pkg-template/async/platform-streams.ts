// Web and Node streams. Their own iterators cannot be closed during a read, or before the first.
import { type Ending, STOP } from '../host/closing.js';
import { ended, ignore, type Reader, type Result } from './reader.js';

interface NodeReadable extends AsyncIterable<unknown> {
  readonly destroyed: boolean;
  read(): unknown;
  destroy(): unknown;
  on(event: 'error', listener: () => void): unknown;
}

export function isWebReadable(value: unknown): value is ReadableStream {
  return typeof (value as ReadableStream | undefined)?.getReader === 'function';
}

export function isNodeReadable(value: unknown): value is NodeReadable {
  const stream = value as NodeReadable | undefined;
  return typeof stream?.destroy === 'function' && typeof stream.read === 'function';
}

export class WebReader implements Reader {
  private readonly reader: ReadableStreamDefaultReader;
  /** The answer to any read, once the stream has closed or failed and its lock is released. */
  private final: Promise<Result> | undefined = undefined;

  constructor(stream: ReadableStream) {
    this.reader = stream.getReader();
    // Watching each read for the end would take a second promise an item.
    const { closed } = this.reader;
    const release = (): void => {
      this.final = closed.then(ended);
      this.final.catch(ignore);
      this.reader.releaseLock();
    };
    closed.then(release, release);
  }

  next(): Promise<Result> {
    return this.final ?? (this.reader.read() as Promise<Result>);
  }

  [STOP](ending: Ending): unknown {
    if (this.final !== undefined) return ending.hurried ? undefined : this.final;
    const cancelled = this.reader.cancel(ending.error);
    this.reader.releaseLock();
    return ending.hurried ? void cancelled.catch(ignore) : cancelled;
  }
}

export class NodeReader implements Reader {
  private readonly stream: NodeReadable;
  private readonly iterator: AsyncIterator<unknown>;
  private betweenReads = false;

  constructor(stream: NodeReadable) {
    this.stream = stream;
    this.iterator = stream[Symbol.asyncIterator]();
  }

  next(): Result | Promise<Result> {
    // The stream's own iterator does the same with what is buffered, and takes several promises for it.
    const value = this.betweenReads && !this.stream.destroyed ? this.stream.read() : null;
    return value === null ? this.wait() : { value, done: false };
  }

  private async wait(): Promise<Result> {
    this.betweenReads = false;
    const result = await this.iterator.next();
    this.betweenReads = true;
    return result;
  }

  [STOP](): unknown {
    // Node's own way spares the socket of a server's request, so that a response can still be sent.
    if (this.betweenReads) return this.iterator.return?.();
    // A file that was still opening may yet report that it is missing, which would end the process.
    this.stream.on('error', ignore);
    return void this.stream.destroy();
  }
}
