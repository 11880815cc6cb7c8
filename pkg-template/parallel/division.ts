// Divides a source into parts. They follow from its size and the chain, and never from the number of workers.
import type { Chain } from '../engine/shape.js';
import { ParserSource } from '../io/parsing/source.js';
import { builtin } from '../node.js';
import type { FileLayout, Part } from './messages.js';
import { identityOf } from './open-file.js';

/** What the parts do: give about as many items as they read, give few, or run the user's function. */
export type Work = 'streams' | 'condenses' | 'udf';

export interface Parts {
  readonly count: number;
  /** Starting a thread would probably take longer than all the work. */
  readonly areSmall: boolean;
  /** No later part can begin before the first has ended. */
  readonly waitForFirst: boolean;
  readonly totalBytes?: number;
  at(index: number, carried: unknown): Part;
}

/** It looks at the source when a run starts, and gives nothing if that is to be read whole, in the calling thread. */
export type Division = (work: Work, partSize: number | undefined) => Parts | undefined;

const [KIB, MIB] = [2 ** 10, 2 ** 20];
/** Enough that no worker is left alone with much at the end. */
const PARTS = 64;

/** By the work: the most that is read whole, and the least and the most for a part. */
type Sizes = Record<Work, readonly [whole: number, least: number, most: number]>;
const BYTES: Sizes = {
  streams: [32 * MIB, MIB, MIB],
  condenses: [32 * MIB, 2 * MIB, 32 * MIB],
  udf: [256 * KIB, 256 * KIB, 8 * MIB],
};
const ITEMS: Sizes = {
  streams: [16 * MIB, 16 * KIB, 16 * KIB],
  condenses: [16 * MIB, MIB, 16 * MIB],
  udf: [1, 256, 16 * MIB],
};
/** The function may take long over each of a few items, so they are still divided. */
const [FEW_ITEMS, PARTS_OF_FEW] = [4096, 16];

function sizeOfParts(
  total: number,
  [whole, least, most]: Sizes[Work],
  given: number | undefined,
): number | undefined {
  if (total <= (given ?? whole)) return undefined;
  return given ?? Math.min(most, Math.max(least, Math.ceil(total / PARTS)));
}

function ofItems(length: () => number, slice: (first: number, count: number) => Part): Division {
  return (work, given) => {
    const total = length();
    const areSmall = given === undefined && total <= FEW_ITEMS;
    const usual = sizeOfParts(total, ITEMS[work], given);
    if (usual === undefined) return undefined;
    const size = areSmall ? Math.ceil(total / PARTS_OF_FEW) : usual;
    const at = (index: number): Part => slice(index * size, Math.min(size, total - index * size));
    return { count: Math.ceil(total / size), areSmall, waitForFirst: false, at };
  };
}

function measure(origin: string | Blob): Pick<FileLayout, 'origin' | 'identity' | 'size'> | undefined {
  try {
    // Node cannot send a Blob of `openAsBlob` to a thread.
    if (typeof origin !== 'string')
      return { origin: structuredClone(origin), identity: '', size: origin.size };
    const stats = builtin('fs').statSync(origin, { bigint: true });
    const size = stats.isFile() ? Number(stats.size) : 0;
    return { origin: builtin('path').resolve(origin), identity: identityOf(stats), size };
  } catch {
    // Reading it whole will say what is wrong with it.
    return undefined;
  }
}

function ofFile(source: ParserSource, origin: string | Blob): Division {
  const { method, maxRecordBytes, encoding } = source;
  const { name, settings, offer } = source.format;
  return (work, given) => {
    const file = measure(origin);
    const partSize = file && sizeOfParts(file.size, BYTES[work], given);
    if (file === undefined || partSize === undefined) return undefined;
    const firstSize = Math.min(partSize, 64 * KIB);
    const count = 1 + Math.ceil((file.size - firstSize) / partSize);
    const layout = { ...file, firstSize, partSize, count };
    const skipsBadRecords = source.onBadRecord !== undefined;
    const shared = {
      layout,
      method,
      format: { name, settings, offer },
      maxRecordBytes,
      encoding,
      skipsBadRecords,
    };
    const at = (index: number, carried: unknown): Part => ({ file: shared, index, carried });
    return { count, areSmall: false, waitForFirst: name === 'csv', totalBytes: file.size, at };
  };
}

export function divisionOf({ _shape: shape, _first: source, _second: second }: Chain): Division | undefined {
  const { asynchronous } = shape;
  if (shape.step.name === 'range') {
    const [start, step] = second as [number, number];
    return ofItems(
      () => source as number,
      (first, count) => ({ range: [first, count, start, step], asynchronous }),
    );
  }
  if (ArrayBuffer.isView(source)) {
    const array = source as Uint8Array;
    // A `Buffer` would only make a view, and a view is sent with all that lies behind it.
    const { slice } = Uint8Array.prototype;
    return ofItems(
      () => array.length,
      (first, count) => ({ array: slice.call(array, first, first + count), asynchronous }),
    );
  }
  if (!(source instanceof ParserSource) || source.input.origin === undefined) return undefined;
  const { name, settings } = source.format;
  // A document has no line that stands alone, and a footer may reach back into any part.
  if (name === 'json' || (settings as { skipFooter?: number } | undefined)?.skipFooter) return undefined;
  return ofFile(source, source.input.origin);
}
