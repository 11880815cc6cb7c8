import * as check from '../../arguments.js';
import { halfPair, Unwritable } from '../../serializing/unwritable.js';
import type { Target } from '../../targets/target.js';
import type { Format } from './format.js';
import { textTarget } from './text-target.js';
import type { Destination, WriteOptions } from './types.js';

const UNFIT = /[\n\r\p{Surrogate}]/u;

function lineOf(item: unknown): string {
  if (typeof item === 'number' || typeof item === 'bigint' || typeof item === 'boolean') return `${item}`;
  if (typeof item !== 'string') throw new Unwritable(item, 'Turn it into text, or use writeNdjson().');
  if (!UNFIT.test(item)) return item;
  if (!/[\n\r]/.test(item)) throw halfPair(item);
  throw new Unwritable(
    item,
    'It has a line break, and would be read as several items. Split it with flatMap(), or use writeNdjson().',
  );
}

const LINES: Format = {
  method: 'writeLines',
  encoder: (batch, { lineEnd }) => ({
    record(item) {
      const line = lineOf(item);
      batch.text += line + lineEnd;
    },
  }),
};

/**
 * A target that writes each item as one line. An item with a line break is an error.
 *
 * @example
 * await Stream.of('first', 'second').to(writeLines(process.stdout)); // 2
 */
export function writeLines(
  destination: Destination,
  options?: WriteOptions,
): Target<string | number | bigint | boolean> {
  return textTarget(LINES, destination, check.options('writeLines', options, ['append', 'end']));
}
