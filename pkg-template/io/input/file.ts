// Files, read one chunk ahead into two buffers that take turns. A read stream would allocate one for each chunk.
import type { Stats } from 'node:fs';
import { type Answer, Stage } from '../../async/stage.js';
import type { Ending } from '../../host/closing.js';
import { builtin } from '../../node.js';
import { type Bytes, inputFailed } from './bytes.js';
import { borrowBuffer, returnBuffer } from './spare.js';

const CHUNK_BYTES = 256 * 1024;

export class FileBytes extends Stage implements Bytes {
  bytes = 0;
  totalBytes: number | undefined = undefined;
  private readonly fs = builtin('fs');
  private readonly path: string;
  private descriptor: number | undefined = undefined;
  private busy = false;
  private whenIdle: (() => void) | undefined = undefined;
  private buffers: [Uint8Array | undefined, Uint8Array | undefined] = [undefined, undefined];
  private ready: Uint8Array | undefined = undefined;
  private outcome: 'end' | { error: unknown } | undefined = undefined;

  constructor(path: string) {
    super();
    this.path = path;
  }

  protected poll(): Answer | undefined {
    const { ready, outcome } = this;
    if (ready !== undefined) {
      this.ready = undefined;
      this.bytes += ready.length;
      return { value: ready, done: false };
    }
    if (outcome === undefined) return undefined;
    if (outcome !== 'end') return this.failWith(outcome.error);
    returnBuffer(this.buffers[1]);
    this.buffers = [undefined, undefined];
    return { value: undefined, done: true };
  }

  protected advance(): void {
    if (this.busy || this.ready !== undefined || this.outcome !== undefined) return;
    this.busy = true;
    if (this.descriptor !== undefined) this.read(this.descriptor);
    else this.open();
  }

  private open(): void {
    this.fs.open(this.path, 'r', (error, descriptor) => {
      if (error !== null) return this.settle({ error });
      this.descriptor = descriptor;
      try {
        // Opening has fetched what this asks for, so it is not worth a turn of the event loop.
        if (!this.stopped) this.measure(this.fs.fstatSync(descriptor));
      } catch (error) {
        return this.settle({ error });
      }
      this.settle();
    });
  }

  private measure(stats: Stats): void {
    if (stats.isDirectory()) {
      throw inputFailed(`${JSON.stringify(this.path)} is a folder. Give the path of a file in it.`);
    }
    // The files of /proc claim to be empty.
    if (stats.isFile() && stats.size > 0) this.totalBytes = stats.size;
  }

  private read(descriptor: number): void {
    const { bytes, totalBytes } = this;
    // What is added after opening is left alone, or a pipeline that appends to its own input would never end.
    const expected = (totalBytes ?? Infinity) - bytes;
    const length = Math.min(CHUNK_BYTES, expected);
    const [free, lent] = this.buffers;
    const buffer = free !== undefined && free.length >= length ? free : borrowBuffer(length);
    this.fs.read(descriptor, buffer, 0, length, null, (error, count) => {
      if (error !== null) {
        const message = `Reading ${JSON.stringify(this.path)} failed after ${bytes} bytes: ${error.message}`;
        return this.settle({ error: inputFailed(message, error) });
      }
      this.buffers = [lent, buffer];
      if (count > 0) this.ready = buffer.subarray(0, count);
      this.settle(count === 0 || count === expected ? 'end' : undefined);
    });
  }

  private settle(outcome?: 'end' | { error: unknown }): void {
    this.busy = false;
    this.outcome = outcome;
    if (outcome !== undefined || this.stopped) this.closeDescriptor();
    this.whenIdle?.();
    this.update();
  }

  private closeDescriptor(): void {
    const { descriptor } = this;
    this.descriptor = undefined;
    try {
      if (descriptor !== undefined) this.fs.closeSync(descriptor);
    } catch {
      // Nothing was written, so nothing is lost.
    }
  }

  /** A descriptor is closed only between reads, because its number may at once be given to another file. */
  protected release(ending: Ending): Promise<unknown> | undefined {
    if (!this.busy) return void this.closeDescriptor();
    const endsSoon = this.totalBytes !== undefined && !ending.hurried;
    return endsSoon ? new Promise<void>((resolve) => (this.whenIdle = resolve)) : undefined;
  }
}
