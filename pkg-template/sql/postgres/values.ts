// Values on their way into and out of PostgreSQL, as text. As in a CSV, a time without a zone is UTC.
import { isBytes, isDate } from '../../host/realms.js';
import { jsonText } from '../../serializing/json-text.js';
import { halfPair, Unwritable, validDate } from '../../serializing/unwritable.js';
import type { Encode } from '../batches.js';
import { type Bound, numberText } from '../literals.js';
import type { Column } from '../printer.js';
import type { Decode } from '../rows.js';
import type { Client, Field } from './driver.js';

const [INT8, TEXT, VARCHAR, DATE, TIMESTAMP, TIMESTAMPTZ, NUMERIC] = [20, 25, 1043, 1082, 1114, 1184, 1700];
const TEXT_ARRAY = 1009;
const ELEMENT_TYPES = new Map([
  [1016, INT8],
  [1115, TIMESTAMP],
  [1182, DATE],
  [1231, NUMERIC],
]);
/** A double keeps any decimal of this many digits. */
const EXACT_DIGITS = 15;
/** PostgreSQL's time begins in 4713 BC. */
const FIRST_YEAR = -4712;

function integer(text: string): number | bigint {
  const number = Number(text);
  return Number.isSafeInteger(number) ? number : BigInt(text);
}

/** A stored decimal that no number can hold stays text, so that copying a table loses nothing. */
function decimal(text: string, isStored: boolean): unknown {
  if (text.length <= EXACT_DIGITS) return Number(text);
  const plain = text.includes('.') ? text.replace(/\.?0*$/, '') : text;
  if (!plain.includes('.')) return integer(plain);
  const digits = (spelling: string): string => spelling.replace(/e.*|\D/g, '').replace(/^0+/, '');
  const number = Number(plain);
  return !isStored || digits(`${number}`) === digits(plain) ? number : text;
}

export function decoderOf(client: Client, field: Field): Decode | undefined {
  const { dataTypeID: type } = field;
  const element = ELEMENT_TYPES.get(type);
  if (element !== undefined) {
    const split = client.getTypeParser(TEXT_ARRAY, 'text');
    const decode = decoderOf(client, { ...field, dataTypeID: element }) as Decode;
    const deep = (value: unknown): unknown =>
      Array.isArray(value) ? value.map(deep) : value && decode(value as never);
    return (text: string) => deep(split(text));
  }
  switch (type) {
    case TEXT:
    case VARCHAR:
      return undefined;
    case INT8:
      return integer;
    case NUMERIC:
      return (text: string) => decimal(text, field.tableID !== 0);
    case DATE:
    case TIMESTAMP: {
      const parse = client.getTypeParser(TIMESTAMPTZ, 'text');
      const zone = type === DATE ? ' 00:00:00+00' : '+00';
      return (text: string) => parse(text.replace(/\d(?=( BC)?$)/, `$&${zone}`));
    }
    default:
      return client.getTypeParser(type, 'text');
  }
}

function dateText(date: Date): string {
  const [year, text] = [date.getUTCFullYear(), date.toISOString()];
  if (year >= 1 && year <= 9999) return text;
  const rest = text.slice(text.indexOf('-', 1));
  return year > 0 ? year + rest : `${`${1 - year}`.padStart(4, '0')}${rest} BC`;
}

const quoted = (text: string): string => `"${/["\\]/.test(text) ? text.replace(/["\\]/g, '\\$&') : text}"`;

function elementText(value: unknown, textOf: (value: unknown) => string): string {
  if (value === null || value === undefined) return 'NULL';
  return Array.isArray(value) ? arrayText(value, textOf) : quoted(textOf(value));
}

function arrayText(values: unknown[], textOf: (value: unknown) => string): string {
  return `{${Array.from(values, (value) => elementText(value, textOf))}}`;
}

function plainText(value: unknown): string {
  switch (typeof value) {
    case 'string':
      if (value.isWellFormed()) return value;
      throw halfPair(value);
    case 'number':
    case 'bigint':
      return numberText(value);
    case 'boolean':
      return `${value}`;
    default: {
      if (isDate(value)) return dateText(validDate(value));
      if (isBytes(value)) return `\\x${Buffer.from(value).toString('hex')}`;
      const custom = value as { toPostgres?(): unknown };
      return typeof custom.toPostgres === 'function' ? `${custom.toPostgres()}` : jsonText(value);
    }
  }
}

export function parameterOf(bound: Bound | Bound[]): string {
  if (Array.isArray(bound)) return arrayText(bound, plainText);
  return isDate(bound) && bound.getUTCFullYear() < FIRST_YEAR ? '-infinity' : plainText(bound);
}

/** The driver would send a date in local time. */
export const ownParameterOf = (value: unknown): unknown =>
  Array.isArray(value) ? value.map(ownParameterOf) : isDate(value) ? dateText(value) : value;

/** A cell is an element of the array that its column is sent as. */
export function encoderOf({ type }: Column): Encode {
  const textOf = /^jsonb?(\[\])?$/.test(type) ? jsonText : plainText;
  if (type.endsWith('[]'))
    return (value) => quoted(Array.isArray(value) ? arrayText(value, textOf) : plainText(value));
  if (textOf === jsonText) return (value) => quoted(jsonText(value));
  return (value) => {
    if (typeof value === 'number')
      return Number.isInteger(value) && !Number.isSafeInteger(value) ? numberText(value) : `${value}`;
    if (type === 'date' && isDate(value) && validDate(value).getTime() % 86_400_000 !== 0) {
      throw new Unwritable(
        value,
        'A date column would drop its time, which is not midnight in UTC. Give the day as text.',
      );
    }
    return quoted(plainText(value));
  };
}
