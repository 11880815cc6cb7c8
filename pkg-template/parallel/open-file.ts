import type { BigIntStats } from 'node:fs';
import { inputFailed } from '../io/input/bytes.js';
import { builtin } from '../node.js';
import type { FileLayout } from './messages.js';

export const identityOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** The bytes of a file by position. A thread of ours has nothing else to do, so it waits for them. */
export class OpenFile {
  private readonly layout: FileLayout;
  private readonly descriptor: number | undefined;

  constructor(layout: FileLayout) {
    this.layout = layout;
    if (typeof layout.origin !== 'string') return;
    this.descriptor = builtin('fs').openSync(layout.origin, 'r');
    if (identityOf(builtin('fs').fstatSync(this.descriptor, { bigint: true })) === layout.identity) return;
    this.close();
    throw this.changed();
  }

  private changed(): Error {
    return inputFailed(
      `${JSON.stringify(this.layout.origin)} was replaced or cut short while it was read. Run it again.`,
    );
  }

  async read(start: number, end: number, buffer: Uint8Array): Promise<Uint8Array> {
    const { descriptor, layout } = this;
    if (descriptor === undefined)
      return new Uint8Array(await (layout.origin as Blob).slice(start, end).arrayBuffer());
    for (let filled = 0; filled < end - start; ) {
      const count = builtin('fs').readSync(descriptor, buffer, filled, end - start - filled, start + filled);
      if (count === 0) throw this.changed();
      filled += count;
    }
    return buffer.subarray(0, end - start);
  }

  close(): void {
    if (this.descriptor !== undefined) builtin('fs').closeSync(this.descriptor);
  }
}
