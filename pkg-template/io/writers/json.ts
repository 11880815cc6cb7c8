import * as check from '../../arguments.js';
import { jsonText } from '../../serializing/json-text.js';
import type { Target } from '../../targets/target.js';
import type { Format } from './format.js';
import { textTarget } from './text-target.js';
import type { Destination, WriteOptions } from './types.js';

const NDJSON: Format = {
  method: 'writeNdjson',
  encoder: (batch, { lineEnd }) => ({
    record(item) {
      const text = jsonText(item);
      batch.text += text + lineEnd;
    },
  }),
};

const JSON_ARRAY: Format = {
  method: 'writeJson',
  encoder: (batch, layout) => ({
    record(item) {
      const text = jsonText(item);
      batch.text += (layout.isEmpty ? '[\n' : ',\n') + text;
      layout.isEmpty = false;
    },
    finish() {
      batch.text += layout.isEmpty ? '[]\n' : '\n]\n';
    },
  }),
};

/**
 * A target that writes each item as a line of JSON. Bigints are exact, and a value that JSON would lose, such as `NaN`
 * or a `Map`, is an error.
 *
 * @example
 * await Stream.of({ id: 9007199254740993n }).to(writeNdjson('events.ndjson', { append: true })); // 1
 */
export function writeNdjson(destination: Destination, options?: WriteOptions): Target<unknown> {
  return textTarget(NDJSON, destination, check.options('writeNdjson', options, ['append', 'end']));
}

/**
 * A target that writes the items as one JSON array, an element to a line. Values are written as by `writeNdjson`.
 *
 * @example
 * await Stream.range(3).to(writeJson('numbers.json')); // 3
 */
export function writeJson(destination: Destination, options?: Omit<WriteOptions, 'append'>): Target<unknown> {
  const given = check.options<WriteOptions>('writeJson', options, ['append', 'end']);
  if (given.append === true) {
    throw new TypeError(
      'writeJson() cannot append, because its array is closed at the end. Use writeNdjson().',
    );
  }
  return textTarget(JSON_ARRAY, destination, given);
}
