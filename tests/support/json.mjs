// JSON texts as people and programs spell them, and what reading them gives.
import { ParseError } from 'millrace/io';

export const KEYS = ['"a"', '"b"', '"c"', '"\\u0061"', '"é"', '"__proto__"', '"length"', '"\\ud800"', '""'];
export const NUMBERS = [
  '0',
  '-0',
  '1',
  '2',
  '-3.5',
  '2.0',
  '1E2',
  '1e999',
  '0.12345678901234567',
  '9007199254740991',
];
export const STRINGS = [
  '""',
  '"x"',
  '"xy"',
  '"\\u0078"',
  '"é😀"',
  '"\\"]}"',
  '"\\\\"',
  '"\\udc00"',
  '"\\u00001"',
  '"1"',
];
const SCALARS = [...NUMBERS, ...STRINGS, 'true', 'false', 'null'];

/** `spaces` are what may stand between tokens. */
export function randomJson(random, { depth = 3, spaces = ['', '', ' ', '\t'], scalars = [], kind } = {}) {
  const spaced = (text) => random.pick(spaces) + text + random.pick(spaces);
  const inner = () => spaced(randomJson(random, { depth: depth - 1, spaces, scalars }));
  switch (kind ?? (depth === 0 ? 'scalar' : random.pick(['scalar', 'scalar', 'scalar', 'array', 'object']))) {
    case 'array':
      return `[${random.list(random.below(4), inner)}]`;
    case 'object':
      return `{${random.list(random.below(6), () => `${spaced(random.pick(KEYS))}:${inner()}`)}}`;
    default:
      return random.pick([...SCALARS, ...scalars]);
  }
}

/** Removes, adds or replaces one character. */
export function damaged(random, text) {
  const characters = [...text];
  const added = random.list(random.below(2), () => random.pick([...'{}[],:"\\-.e0 tx\té']));
  characters.splice(random.below(characters.length), random.below(2), ...added);
  return characters.join('');
}

const described = (error) =>
  error instanceof ParseError ? error.message : `${error.name}: ${error.message}`;

/** In order: each item, each bad record, and the error that ended the run. `open` is given `onBadRecord`. */
export async function eventsOf(open) {
  const events = [];
  try {
    const records = open((error) => events.push({ skipped: described(error) }));
    await records.tap((item) => events.push({ item })).count();
  } catch (error) {
    events.push({ failed: described(error) });
  }
  return events;
}

/** Every way to cut some bytes in two, and then one byte at a time. */
export function* cutsOf(bytes) {
  for (let cut = 1; cut < bytes.length; cut++) yield [bytes.subarray(0, cut), bytes.subarray(cut)];
  yield Array.from(bytes, (byte) => Uint8Array.of(byte));
}
