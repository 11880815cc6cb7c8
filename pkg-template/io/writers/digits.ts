// Numbers and dates as JavaScript spells them. Making their strings would cost more than all the rest of a typical row.
import { validDate } from '../../serializing/unwritable.js';
import type { Batch } from './batch.js';

const [MINUS, POINT, ZERO] = [0x2d, 0x2e, 0x30];
const [DECIMALS, SCALE, LIMIT] = [6, 1e6, 1e9];
const DAY_MS = 86_400_000;
const YEAR_10000_MS = 253_402_300_800_000;
const ISO_PATTERN = new TextEncoder().encode('0000-00-00T00:00:00.000Z');

/** With leading zeros. The number has at most 31 bits. */
function setDigits(bytes: Uint8Array, start: number, count: number, number: number): void {
  for (let at = start + count - 1, rest = number | 0; at >= start; at--) {
    const tens = (rest / 10) | 0;
    bytes[at] = ZERO + rest - tens * 10;
    rest = tens;
  }
}

/** No two decimals of up to 15 digits round to one double, so one that rounds to this is its shortest spelling. */
export function addNumber(batch: Batch, number: number): void {
  const size = Math.abs(number);
  const scaled = Math.floor(size * SCALE + 0.5);
  if (!(size < LIMIT && scaled / SCALE === size)) {
    batch.addBytes(`${number}`);
    return;
  }
  const bytes = batch.reserve(17);
  let { end } = batch;
  if (number < 0) bytes[end++] = MINUS;
  const whole = size | 0;
  let count = 1;
  for (let power = 10; power <= whole; power *= 10) count++;
  setDigits(bytes, end, count, whole);
  end += count;
  if (whole !== size) {
    bytes[end++] = POINT;
    setDigits(bytes, end, DECIMALS, scaled - whole * SCALE);
    end += DECIMALS;
    while (bytes[end - 1] === ZERO) end--;
  }
  batch.end = end;
}

/** Each getter of a date works all its parts out again. The calendar here has years that begin in March. */
export function addDate(batch: Batch, date: Date): void {
  const time = date.getTime();
  if (!(time >= 0 && time < YEAR_10000_MS)) {
    batch.addBytes(validDate(date).toISOString());
    return;
  }
  const days = Math.floor(time / DAY_MS);
  const clock = (time - days * DAY_MS) | 0;
  // Counting quarter days makes centuries and years come out even.
  const quarters = 4 * ((days | 0) + 719_468) + 3;
  const inCentury = (quarters % 146_097) | 3;
  const inYear = 5 * ((inCentury % 1461) >> 2) + 2;
  const month = ((inYear / 153) | 0) + 3;
  const year = 100 * ((quarters / 146_097) | 0) + ((inCentury / 1461) | 0);
  const bytes = batch.reserve(ISO_PATTERN.length);
  const at = batch.end;
  bytes.set(ISO_PATTERN, at);
  setDigits(bytes, at, 4, month > 12 ? year + 1 : year);
  setDigits(bytes, at + 5, 2, month > 12 ? month - 12 : month);
  setDigits(bytes, at + 8, 2, (inYear % 153) / 5 + 1);
  setDigits(bytes, at + 11, 2, clock / 3_600_000);
  setDigits(bytes, at + 14, 2, ((clock / 60_000) | 0) % 60);
  setDigits(bytes, at + 17, 2, ((clock / 1000) | 0) % 60);
  setDigits(bytes, at + 20, 3, clock % 1000);
  batch.end += ISO_PATTERN.length;
}
