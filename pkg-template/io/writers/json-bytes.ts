// Plain data as JSON, straight into a batch. What is unusual or wrong is left to `jsonText`.
import { hasToJson, isOwn, isRawJson, isRecord, jsonText } from '../../serializing/json-text.js';
import { type Batch, LONGEST_BY_BYTE, setWide } from './batch.js';
import { addDate, addNumber } from './digits.js';

const [QUOTE, COMMA, COLON, BACKSLASH] = [0x22, 0x2c, 0x3a, 0x5c];
const [LINE_FEED, LETTER_N] = [0x0a, 0x6e];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
const MAY_NEED_ESCAPE = /[^ !#-[\]-\ud7ff\ue000-\uffff]/;
const DEEPEST = 32;

function addLongString(batch: Batch, text: string): void {
  if (MAY_NEED_ESCAPE.test(text)) {
    batch.addText(JSON.stringify(text));
    return;
  }
  batch.addByte(QUOTE);
  batch.addText(text);
  batch.addByte(QUOTE);
}

function addString(batch: Batch, text: string): void {
  if (text.length > LONGEST_BY_BYTE) {
    addLongString(batch, text);
    return;
  }
  const bytes = batch.reserve(text.length * 3 + 2);
  let { end } = batch;
  bytes[end++] = QUOTE;
  for (let index = 0, { length } = text; index < length; index++) {
    const code = text.charCodeAt(index);
    if (code >= 0x20 && code < 0x80 && code !== QUOTE && code !== BACKSLASH) {
      bytes[end++] = code;
    } else if (code === QUOTE || code === BACKSLASH || code === LINE_FEED) {
      bytes[end++] = BACKSLASH;
      bytes[end++] = code === LINE_FEED ? LETTER_N : code;
    } else {
      end = code < 0x80 ? -1 : setWide(bytes, end, text, index);
      if (end < 0) {
        batch.addText(JSON.stringify(text));
        return;
      }
    }
  }
  bytes[end++] = QUOTE;
  batch.end = end;
}

function addArray(batch: Batch, array: unknown[], depth: number): boolean {
  batch.addByte(OPEN_ARRAY);
  for (let index = 0; index < array.length; index++) {
    if (index > 0) batch.addByte(COMMA);
    if (!addPlain(batch, array[index], depth)) return false;
  }
  batch.addByte(CLOSE_ARRAY);
  return true;
}

function addRecord(batch: Batch, record: Record<string, unknown>, depth: number): boolean {
  batch.addByte(OPEN_OBJECT);
  const start = batch.end;
  for (const name in record) {
    const value = isOwn.call(record, name) ? record[name] : undefined;
    if (value === undefined) continue;
    if (batch.end > start) batch.addByte(COMMA);
    addString(batch, name);
    batch.addByte(COLON);
    if (!addPlain(batch, value, depth)) return false;
  }
  batch.addByte(CLOSE_OBJECT);
  return true;
}

function addObject(batch: Batch, value: object, depth: number): boolean {
  if (hasToJson(value)) {
    if (!(value instanceof Date) || value.toJSON !== Date.prototype.toJSON || Number.isNaN(value.getTime()))
      return false;
    batch.addByte(QUOTE);
    addDate(batch, value);
    batch.addByte(QUOTE);
    return true;
  }
  if (Array.isArray(value)) return addArray(batch, value, depth);
  const hasFields =
    Object.getPrototypeOf(value) === Object.prototype || (isRecord(value) && !isRawJson(value));
  return hasFields && addRecord(batch, value as never, depth);
}

/** If false, it may have added a part. */
function addPlain(batch: Batch, value: unknown, depth: number): boolean {
  if (typeof value === 'string') addString(batch, value);
  else if (Number.isFinite(value)) addNumber(batch, value as number);
  else if (value === null || typeof value === 'boolean' || typeof value === 'bigint')
    batch.addBytes(`${value}`);
  else return typeof value === 'object' && depth < DEEPEST && addObject(batch, value, depth + 1);
  return true;
}

/** If it throws, it may have added a part. */
export function addJson(batch: Batch, value: unknown): void {
  const start = batch.end;
  if (addPlain(batch, value, 0)) return;
  batch.end = start;
  batch.addText(jsonText(value));
}
