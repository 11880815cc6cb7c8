import * as check from '../../arguments.js';
import { halfPair, Unwritable } from '../../serializing/unwritable.js';
import type { Target } from '../../targets/target.js';
import { type Batch, setWide } from './batch.js';
import { addNumber } from './digits.js';
import type { Format } from './format.js';
import { textTarget } from './text-target.js';
import type { Destination, WriteOptions } from './types.js';

const [TAB, CARRIAGE_RETURN] = [0x09, 0x0d];
/** A longer line is better left to the platform's searches and its encoder. */
const LONGEST_BY_BYTE = 40;

/** False, with nothing added, if the line may be unfit. */
function addShortLine(batch: Batch, line: string): boolean {
  const bytes = batch.reserve(line.length * 3);
  let { end } = batch;
  for (let index = 0, { length } = line; index < length; index++) {
    const code = line.charCodeAt(index);
    if (code > CARRIAGE_RETURN ? code < 0x80 : code === TAB) {
      bytes[end++] = code;
    } else {
      end = code < 0x80 ? -1 : setWide(bytes, end, line, index);
      if (end < 0) return false;
    }
  }
  batch.end = end;
  return true;
}

function addLine(batch: Batch, line: string): void {
  if (line.length <= LONGEST_BY_BYTE && addShortLine(batch, line)) return;
  if (line.includes('\n') || line.includes('\r')) {
    throw new Unwritable(
      line,
      'It has a line break, and would be read as several items. Split it with flatMap(), or use writeNdjson().',
    );
  }
  if (!line.isWellFormed()) throw halfPair(line);
  batch.addText(line);
}

const LINES: Format = {
  method: 'writeLines',
  encoder: (batch, { lineEnd }) => ({
    record(item) {
      if (typeof item === 'string') addLine(batch, item);
      else if (typeof item === 'number') addNumber(batch, item);
      else if (typeof item === 'bigint' || typeof item === 'boolean') batch.addBytes(`${item}`);
      else throw new Unwritable(item, 'Turn it into text, or use writeNdjson().');
      batch.addBytes(lineEnd);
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
