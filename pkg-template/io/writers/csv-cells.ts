// Values as the cells of a CSV file.
import { isDate } from '../../host/realms.js';
import { hasToJson, jsonText } from '../../serializing/json-text.js';
import { halfPair, validDate } from '../../serializing/unwritable.js';
import type { Batch } from './batch.js';

/** Spreadsheets may trim a cell first, and some take the full-width signs too. */
const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;
const NUMBER_OR_DASH = /^ *(-|[+-](\d[\d.,]*|\.\d+)(e[+-]?\d+)?) *$/i;

export const guarded = (text: string): string =>
  FORMULA.test(text) && !NUMBER_OR_DASH.test(text) ? `'${text}` : text;

const ISO_PATTERN = new TextEncoder().encode('0000-00-00T00:00:00.000Z');

function setTwoDigits(bytes: Uint8Array, at: number, number: number): void {
  bytes[at] = 0x30 + ((number / 10) | 0);
  bytes[at + 1] = 0x30 + (number % 10);
}

/** `toISOString` costs more than all the rest of a typical row. The year has four digits. */
function addIsoDate(batch: Batch, date: Date, year: number): void {
  const bytes = batch.reserve(ISO_PATTERN.length);
  const at = batch.end;
  const milliseconds = date.getUTCMilliseconds();
  bytes.set(ISO_PATTERN, at);
  setTwoDigits(bytes, at, (year / 100) | 0);
  setTwoDigits(bytes, at + 2, year % 100);
  setTwoDigits(bytes, at + 5, date.getUTCMonth() + 1);
  setTwoDigits(bytes, at + 8, date.getUTCDate());
  setTwoDigits(bytes, at + 11, date.getUTCHours());
  setTwoDigits(bytes, at + 14, date.getUTCMinutes());
  setTwoDigits(bytes, at + 17, date.getUTCSeconds());
  setTwoDigits(bytes, at + 20, (milliseconds / 10) | 0);
  bytes[at + 22] = 0x30 + (milliseconds % 10);
  batch.end += ISO_PATTERN.length;
}

const COLON = 0x3a;
const QUOTE = 0x22;
const BYTE_ORDER_MARK = 0xfeff;

/** Most text begins with a digit or an ASCII letter, and is spared the guard's patterns. */
const beginsSafely = (code: number): boolean =>
  (code > 0x40 && code < 0x80) || (code >= 0x30 && code <= 0x39);

interface CellStyle {
  readonly delimiter: string;
  readonly guards: boolean;
  readonly hasDecimalCommas: boolean;
}

export class Cells {
  private readonly batch: Batch;
  private readonly guards: boolean;
  private readonly isWary: boolean;
  private readonly hasDecimalCommas: boolean;
  private readonly delimiter: number;
  /** 1 for each ASCII character that calls for quotes. */
  private readonly special = new Uint8Array(0x80);

  /** Wary cells also quote what a reader might take for another delimiter, or for a blank line. */
  constructor(batch: Batch, { delimiter, guards, hasDecimalCommas }: CellStyle, isWary: boolean) {
    this.batch = batch;
    this.guards = guards;
    this.isWary = isWary;
    this.hasDecimalCommas = hasDecimalCommas;
    this.delimiter = delimiter.charCodeAt(0);
    for (const character of `"\r\n${delimiter}${isWary ? ',;\t|' : ''}`)
      this.special[character.charCodeAt(0)] = 1;
  }

  add(value: unknown): void {
    if (typeof value === 'string') this.addText(value);
    else if (this.hasDecimalCommas && typeof value === 'number')
      this.encode(`${value}`.replace('.', ','), false);
    else if (typeof value === 'number' || typeof value === 'boolean' || typeof value === 'bigint')
      this.batch.addBytes(`${value}`);
    else if (isDate(value)) this.addDate(value);
    else if (value !== null && value !== undefined) this.addNested(value);
  }

  private addDate(date: Date): void {
    const year = date.getUTCFullYear();
    if (year >= 0 && year <= 9999 && this.delimiter !== COLON) addIsoDate(this.batch, date, year);
    else this.encode(validDate(date).toISOString(), false);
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
    const isPadded = this.isWary && text !== text.trim();
    if (beginsSafely(first)) this.encode(text, isPadded);
    else this.encode(this.guards ? guarded(text) : text, first === BYTE_ORDER_MARK || isPadded);
  }

  /** Checks, quotes and encodes in one pass, which for short text is much faster than the platform's three. */
  private encode(text: string, mustQuote: boolean): void {
    const { batch, special, delimiter } = this;
    const bytes = batch.reserve(text.length * 3 + 2);
    const start = batch.end;
    let end = start;
    let isQuoted = mustQuote;
    if (isQuoted) bytes[end++] = QUOTE;
    for (let index = 0, { length } = text; index < length; index++) {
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
