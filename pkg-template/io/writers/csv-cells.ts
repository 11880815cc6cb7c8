// Values as the cells of a CSV file.
import { isDate } from '../../host/realms.js';
import { hasToJson, jsonText } from '../../serializing/json-text.js';
import { halfPair, validDate } from '../../serializing/unwritable.js';
import { type Batch, setWide } from './batch.js';
import { addDate, addNumber } from './digits.js';

/** Spreadsheets may trim a cell first, and some take the full-width signs too. */
const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;
const NUMBER_OR_DASH = /^ *(-|[+-](\d[\d.,]*|\.\d+)(e[+-]?\d+)?) *$/i;

export const guarded = (text: string): string =>
  FORMULA.test(text) && !NUMBER_OR_DASH.test(text) ? `'${text}` : text;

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
    else if (typeof value === 'number') this.addNumber(value);
    else if (typeof value === 'boolean' || typeof value === 'bigint') this.batch.addBytes(`${value}`);
    else if (isDate(value)) this.addDate(value);
    else if (value !== null && value !== undefined) this.addNested(value);
  }

  private addNumber(number: number): void {
    if (this.hasDecimalCommas) this.encode(`${number}`.replace('.', ','), false);
    else addNumber(this.batch, number);
  }

  private addDate(date: Date): void {
    if (this.delimiter === COLON) this.encode(validDate(date).toISOString(), false);
    else addDate(this.batch, date);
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
      const code = text.charCodeAt(index);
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
      } else {
        end = setWide(bytes, end, text, index);
        if (end < 0) throw halfPair(text);
      }
    }
    if (isQuoted) bytes[end++] = QUOTE;
    batch.end = end;
  }
}
