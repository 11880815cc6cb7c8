// Web and Node streams. Their own iterators cannot be closed during a read, or before the first.
import { type Ending, STOP } from '../host/closing.js';
import { ignore, type Reader, type Result } from './reader.js';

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

  constructor(stream: ReadableStream) {
    this.reader = stream.getReader();
  }

  async next(): Promise<Result> {
    let done = true;
    try {
      const result = await this.reader.read();
      done = result.done;
      return result as Result;
    } finally {
      if (done) this.reader.releaseLock();
    }
  }

  [STOP](ending: Ending): unknown {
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
