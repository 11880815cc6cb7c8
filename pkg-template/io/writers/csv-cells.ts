// Values as the cells of a CSV file.
import { isDate } from '../../host/values.js';
import { wellFormed } from './format.js';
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

export class Cells {
  private readonly guards: boolean;
  private readonly quotesDates: boolean;
  private readonly needsQuotes: RegExp;
  /** Most text is cleared by this one test. */
  private readonly needsCare: RegExp;

  /** Text is quoted if it has any of the `separators`. */
  constructor(separators: string, guards: boolean) {
    const special = `"\\r\\n${separators.replace(/[\\\]^-]/g, '\\$&')}`;
    this.guards = guards;
    this.quotesDates = separators.includes(':');
    this.needsQuotes = new RegExp(`[${special}]|^\\ufeff`);
    this.needsCare = new RegExp(`[${special}\\ud800-\\udfff]|^[\\s=+\\-@＝＋－＠]`);
  }

  of(value: unknown): string {
    if (typeof value === 'string') return this.text(value);
    if (typeof value === 'number' || typeof value === 'boolean' || typeof value === 'bigint')
      return `${value}`;
    if (value === null || value === undefined) return '';
    if (isDate(value)) return this.quotesDates ? `"${isoText(value)}"` : isoText(value);
    const plain = hasToJson(value) ? value.toJSON('') : value;
    if (typeof plain === 'string' || typeof plain === 'number' || plain === null) return this.of(plain);
    return this.text(jsonText(plain));
  }

  private text(given: string): string {
    if (!this.needsCare.test(given)) return given;
    const text = wellFormed(this.guards ? guarded(given) : given);
    return this.needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
}
