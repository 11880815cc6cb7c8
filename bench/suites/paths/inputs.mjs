import { EventEmitter } from 'node:events';
import { seededRandom } from '../../harness/random.mjs';

export { generate, webStream } from '../async/inputs.mjs';
export { generatorOf } from '../sync/inputs.mjs';

// Words and rows go round after this many, since making ten million would take longer than any path.
const DISTINCT_ITEMS = 100_000;
const STATIONS = 1_000;
const REGIONS = ['north', 'south', 'east', 'west', 'centre'];
const MOST_COMPARED = 10_000;
const EVENTS_A_TURN = 500;

function listOf(size, make, distinct = DISTINCT_ITEMS) {
  const random = seededRandom(0x51ed270b);
  const items = [];
  for (let index = 0; index < size; index++) {
    items.push(index < distinct ? make(random, index) : items[index - distinct]);
  }
  return items;
}

const stationName = (number) => `st${number.toString(36)}`;

export const reading = (random, id) => ({
  id,
  station: stationName(Math.floor(random() * STATIONS)),
  level: Math.floor(random() * 100_000) / 100,
});

/** From 0 to 1,000, all different. */
export const floats = (size) => listOf(size, (random) => random() * 1_000, size);
export const typed = (size) => Float64Array.from(floats(size));
export const words = (size) => listOf(size, (random) => Math.floor(random() ** 4 * 2 ** 31).toString(36));
export const rows = (size) => listOf(size, reading);
export const gappyRows = (size) =>
  listOf(size, (random, id) => ({ ...reading(random, id), note: random() < 0.3 ? null : 'checked' }));
export const pairs = (size) => listOf(size, (random) => [random(), random()]);
export const set = (size) => new Set(listOf(size, (_, index) => index * 3, size));
export const nothing = () => undefined;

export const stations = listOf(STATIONS, (_, index) => ({
  station: stationName(index),
  region: REGIONS[index % REGIONS.length],
}));

/** Emits each value as `'data'` and then `'end'`, in bursts, from the next turn of the event loop. */
export function emitterOf(values) {
  const emitter = new EventEmitter();
  const emitFrom = (start) => {
    const end = Math.min(start + EVENTS_A_TURN, values.length);
    for (let index = start; index < end; index++) emitter.emit('data', values[index]);
    if (end < values.length) setImmediate(emitFrom, end);
    else emitter.emit('end');
  };
  setImmediate(emitFrom, 0);
  return emitter;
}

/** A result to compare: whole up to 10,000 items, and beyond that its length and evenly spaced items. */
export function answerOf(result) {
  if (result instanceof Map || result instanceof Set) return answerOf([...result]);
  if (!Array.isArray(result) && typeof result !== 'string') return result;
  if (result.length <= MOST_COMPARED) return typeof result === 'string' ? result : result.map(answerOf);
  const spaced = (_, index) => answerOf(result[Math.floor((index * result.length) / 1_000)]);
  return [result.length, Array.from({ length: 1_000 }, spaced)];
}

/** `next(result)`, once the result is there if it is a promise. */
export const after = (result, next) => (result instanceof Promise ? result.then(next) : next(result));
