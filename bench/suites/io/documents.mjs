import { seededRandom } from '../../harness/random.mjs';
import * as records from './records.mjs';

// A document is `head`, then as many records as fill the size with `separator` between them, then `tail`. A table
// is a CSV document that also says what to ask of it: a `filter` that keeps about one row in twenty, a `key` to
// group by, an `amount` to add up, and perhaps a `detail` column of free text.

const SEED = 0x2545f491;

// Far more than a cache or a branch predictor can learn, and quick to make.
const DISTINCT_CHARACTERS = 16_000_000;

export function* seeded(make) {
  const random = seededRandom(SEED);
  for (let position = 0; ; position++) yield make(random, position);
}

const cellText = (value) => (value instanceof Date ? value.toISOString() : String(value));
const quotedText = (value) =>
  typeof value === 'string' ? `"${value.replaceAll('"', '""')}"` : cellText(value);
const typeOf = (value) => (value instanceof Date ? 'date' : typeof value);

export function table(makeRow, questions, formatCell = cellText) {
  const [example] = seeded(makeRow);
  const formatRow = (row) => Object.values(row).map(formatCell).join(',');
  return {
    extension: 'csv',
    head: `${formatRow(Object.keys(example))}\n`,
    separator: '\n',
    tail: '\n',
    records: () => seeded((random, id) => formatRow(makeRow(random, id))),
    rows: () => seeded(makeRow),
    columns: Object.entries(example).map(([name, value]) => ({ name, type: typeOf(value) })),
    amount: 'amount',
    ...questions,
  };
}

const GERMAN_CITIES = { filter: { column: 'country', operator: '=', value: 'DE' }, key: 'city' };
const WITH_NOTES = { ...GERMAN_CITIES, detail: 'note' };

export const tables = {
  numeric: table(records.numericRow, {
    filter: { column: 'temperature', operator: '>=', value: 37 },
    key: 'sensor',
  }),
  text: table(records.textRow, WITH_NOTES),
  quoted: table(records.quotedRow, WITH_NOTES, quotedText),
  'non-ascii': table(records.nonAsciiRow, WITH_NOTES),
  wide: table(records.wideRow, GERMAN_CITIES),
};

export const LINES = { head: '', separator: '\n', tail: '\n' };
const events = () => seeded((random, id) => JSON.stringify(records.event(random, id)));

export const documents = {
  ...tables,
  events: { ...LINES, extension: 'ndjson', records: events },
  'event-array': { extension: 'json', head: '[\n', separator: ',\n', tail: '\n]\n', records: events },
  log: { ...LINES, extension: 'log', records: () => seeded(records.logLine) },
};

const encoder = new TextEncoder();

/**
 * The records that fill `size` bytes, or `size` records if the document `isSizedInRecords`, going round again once
 * the distinct ones are used up.
 */
export function* recordsFilling(document, size) {
  const distinct = [];
  let characters = 0;
  const { isSizedInRecords, head, separator } = document;
  let filled = isSizedInRecords ? 0 : head.length;
  for (const text of document.records()) {
    distinct.push({ text, length: isSizedInRecords ? 1 : encoder.encode(text).length + separator.length });
    yield text;
    filled += distinct.at(-1).length;
    characters += text.length;
    if (filled >= size || characters >= DISTINCT_CHARACTERS) break;
  }
  for (let index = 0; filled < size; index = (index + 1) % distinct.length) {
    yield distinct[index].text;
    filled += distinct[index].length;
  }
}

export function textOf(document, size) {
  const text = document.head + [...recordsFilling(document, size)].join(document.separator) + document.tail;
  // Decoding gives a flat string, as reading a file or a response would.
  return new TextDecoder().decode(encoder.encode(text));
}
