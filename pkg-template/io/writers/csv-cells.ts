// Values as the cells of a CSV file.
import { isDate } from '../../host/values.js';
import type { Batch } from './batch.js';
import { halfPair } from './format.js';
import { hasToJson, jsonText, validDate } from './json-text.js';

/** Spreadsheets may trim a cell first, and some take the full-width signs too. */
const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;
const NUMBER_OR_DASH = /^ *(-|[+-](\d[\d.,]*|\.\d+)(e[+-]?\d+)?) *$/i;

export const guarded = (text: string): string =>
  FORMULA.test(text) && !NUMBER_OR_DASH.test(text) ? `'${text}` : text;

const TWO_DIGITS = Array.from({ length: 100 }, (_, number) => `${number}`.padStart(2, '0'));

/** `toISOString` costs more than all the rest of a typical row. */
function isoText(date: Date): string {
  const year = date.getUTCFullYear();
  if (!(year >= 1000 && year <= 9999)) return validDate(date).toISOString();
  const milliseconds = date.getUTCMilliseconds();
  return (
    `${year}-${TWO_DIGITS[date.getUTCMonth() + 1]}-${TWO_DIGITS[date.getUTCDate()]}T` +
    `${TWO_DIGITS[date.getUTCHours()]}:${TWO_DIGITS[date.getUTCMinutes()]}:${TWO_DIGITS[date.getUTCSeconds()]}.` +
    `${Math.trunc(milliseconds / 100)}${TWO_DIGITS[milliseconds % 100]}Z`
  );
}

const QUOTE = 0x22;
const BYTE_ORDER_MARK = 0xfeff;

/** Most text begins with a digit or an ASCII letter, and is spared the guard's patterns. */
const beginsSafely = (code: number): boolean =>
  (code > 0x40 && code < 0x80) || (code >= 0x30 && code <= 0x39);

export class Cells {
  private readonly batch: Batch;
  private readonly guards: boolean;
  private readonly isWary: boolean;
  private readonly delimiter: number;
  /** 1 for each ASCII character that calls for quotes. */
  private readonly special = new Uint8Array(0x80);

  /** Wary cells also quote what a reader might take for another delimiter, or for a blank line. */
  constructor(batch: Batch, delimiter: string, guards: boolean, isWary: boolean) {
    this.batch = batch;
    this.guards = guards;
    this.isWary = isWary;
    this.delimiter = delimiter.charCodeAt(0);
    for (const character of `"\r\n${delimiter}${isWary ? ',;\t|' : ''}`)
      this.special[character.charCodeAt(0)] = 1;
  }

  add(value: unknown): void {
    if (typeof value === 'string') this.addText(value);
    else if (typeof value === 'number' || typeof value === 'boolean' || typeof value === 'bigint')
      this.batch.addBytes(`${value}`);
    else if (isDate(value)) this.encode(isoText(value), false);
    else if (value !== null && value !== undefined) this.addNested(value);
  }

  private addNested(value: unknown): void {
    const plain = hasToJson(value) ? value.toJSON('') : value;
    this.add(
      typeof plain === 'string' || typeof plain === 'number' || plain === null ? plain : jsonText(plain),
    );
  }

  private addText(text: string): void {
    if (text === '') return;
    const first = text.charCodeAt(0);
    if (beginsSafely(first)) this.encode(text, false);
    else
      this.encode(
        this.guards ? guarded(text) : text,
        first === BYTE_ORDER_MARK || (this.isWary && !text.trim()),
      );
  }

  /** Checks, quotes and encodes in one pass, which for short text is much faster than the platform's three. */
  private encode(text: string, mustQuote: boolean): void {
    const { batch, special, delimiter } = this;
    const bytes = batch.reserve(text.length * 3 + 2);
    const start = batch.end;
    let end = start;
    let isQuoted = mustQuote;
    if (isQuoted) bytes[end++] = QUOTE;
    for (let index = 0; index < text.length; index++) {
      let code = text.charCodeAt(index);
      if (code < 0x80 ? special[code] === 1 : code === delimiter) {
        if (!isQuoted) {
          for (let moved = end++; moved > start; moved--) bytes[moved] = bytes[moved - 1] as number;
          bytes[start] = QUOTE;
          isQuoted = true;
        }
        if (code === QUOTE) bytes[end++] = QUOTE;
      }
      if (code < 0x80) {
        bytes[end++] = code;
        continue;
      }
      if (code < 0x800) {
        bytes[end++] = 0xc0 | (code >> 6);
      } else {
        if (code < 0xd800 || code > 0xdfff) {
          bytes[end++] = 0xe0 | (code >> 12);
        } else {
          code = text.codePointAt(index++) as number;
          if (code <= 0xffff) throw halfPair(text);
          bytes[end++] = 0xf0 | (code >> 18);
          bytes[end++] = 0x80 | ((code >> 12) & 0x3f);
        }
        bytes[end++] = 0x80 | ((code >> 6) & 0x3f);
      }
      bytes[end++] = 0x80 | (code & 0x3f);
    }
    if (isQuoted) bytes[end++] = QUOTE;
    batch.end = end;
  }
}
