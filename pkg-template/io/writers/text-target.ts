// Joins a format and a destination into a target.
import * as check from '../../arguments.js';
import { signalsOf } from '../../async/run.js';
import type { Chain } from '../../engine/shape.js';
import { builtin } from '../../node.js';
import { Unwritable } from '../../serializing/unwritable.js';
import { Target, type TargetWriter } from '../../targets/target.js';
import { isNodeWritable, isWebWritable } from '../../targets/writables.js';
import { FileOutputs } from './files.js';
import { emptyLayout, type Format } from './format.js';
import { type Outlet, Output } from './output.js';
import { type Share, Sharing } from './sharing.js';
import { streamOutlet } from './stream-outlet.js';
import type { Destination, WriteOptions } from './types.js';

function pathOf(method: string, destination: unknown): string {
  const address = typeof destination === 'string' ? destination : (destination as URL | undefined)?.href;
  if (typeof address === 'string' && address.startsWith('file://'))
    return builtin('url').fileURLToPath(address);
  if (typeof destination === 'string' && !/^$|^https?:\/\/|\0/i.test(destination)) return destination;
  return check.refuse(
    TypeError,
    method,
    'a path, a file URL, or a web or Node writable stream',
    address ?? destination,
  );
}

function writerOf(
  format: Format,
  { output, close, abort }: Share,
  feed: Chain | undefined,
): TargetWriter<unknown> {
  const { batch, layout } = output;
  const encoder = format.encoder(batch, layout, feed);
  let items = 0;
  return {
    write(item) {
      items++;
      const start = batch.end;
      try {
        encoder.record(item);
      } catch (error) {
        batch.end = start;
        throw error instanceof Unwritable ? error.toTypeError(format.method, items) : error;
      }
      return output.advance();
    },
    close: () => close(() => encoder.finish?.()),
    abort,
  };
}

export function textTarget<T>(format: Format, destination: Destination, options: WriteOptions): Target<T> {
  const { append = false, end = true } = options;
  check.boolean(format.method, 'append', append);
  check.boolean(format.method, 'end', end);

  // A stream cannot be read back, so the target remembers the header that it has appended.
  const [sharing, lasting] = [new Sharing(), emptyLayout()];
  const shareStream = (open: () => Outlet): Promise<Share> =>
    sharing.join('', async () => new Output(open(), append ? lasting : emptyLayout()));

  let join: (signals: AbortSignal[]) => Promise<Share>;
  if (isWebWritable(destination) || isNodeWritable(destination)) {
    join = () => shareStream(() => streamOutlet(destination, end));
  } else {
    const files = new FileOutputs(format, pathOf(format.method, destination), append, shareStream);
    join = (signals) => files.open(signals);
  }
  const open = async (feed?: Chain): Promise<TargetWriter<unknown>> =>
    writerOf(format, await join(feed === undefined ? [] : signalsOf(feed)), feed);
  return new Target({ open, waits: true });
}
