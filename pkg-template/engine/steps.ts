// The steps that the Rust core defines, by the names in its tables.
import { callback } from '../arguments.js';
import { Shape, type Step, step } from './shape.js';

function roots(asynchronous: boolean) {
  const root = (name: string): Shape => new Shape(undefined, step(name), asynchronous);
  return {
    array: root('array'),
    /** Apart from arrays, so that a loop which many call sites share sees fewer kinds of source. */
    typedArray: root('array'),
    iterable: root('iterable'),
    range: root('range'),
    iterate: root('iterate'),
    generate: root('generate'),
    repeat: root('repeat'),
  };
}

export const SYNC = roots(false);
export const ASYNC = roots(true);

/** A step whose key may be left out. */
function keyed(name: string): (key: unknown) => Step {
  const [plain, calling] = [step(name, 'Item'), step(name, 'Callback')];
  return (key) => (key === undefined ? plain : callback(name, key) && calling) as Step;
}

export const MAP = step('map', 'Callback');
export const FILTER = step('filter', 'Callback');
export const FLAT_MAP = step('flatMap', 'Callback');
export const FLAT = step('flat');
export const TAKE = step('take');
export const DROP = step('drop');
export const TAKE_WHILE = step('takeWhile', 'Callback');
export const DROP_WHILE = step('dropWhile', 'Callback');
export const CHUNK = step('chunk');
export const WINDOW = step('window');
export const SCAN = step('scan');
export const TAP = step('tap', 'Callback');
export const DISTINCT = keyed('distinct');
export const CONCAT = step('concat');
export const ZIP = keyed('zip');
export const SORT = step('sort');
export const AGGREGATE = step('aggregate');
export const TEE = step('tee');
export const WITH_SIGNAL = step('withSignal');

export const ITERATOR = step('iterator');
export const FIRST = step('first');
export const LAST = step('last');
export const MIN = keyed('min');
export const MAX = keyed('max');
export const SUM = keyed('sum');
export const AVERAGE = keyed('average');
export const FIND = keyed('find');
export const SOME = step('some', 'Callback');
export const EVERY = step('every', 'Callback');
export const INCLUDES = step('includes');
export const COUNT = step('count');
export const REDUCE = step('reduce');
export const REDUCE_UNSEEDED = step('reduceUnseeded');
export const FOR_EACH = step('forEach', 'Callback');
export const JOIN = step('join');
export const TO_ARRAY = step('toArray');
export const TO_SET = step('toSet');
export const TO_MAP = step('toMap', 'Callback', 'Item');
export const TO_MAP_OF_VALUES = step('toMap', 'Callback', 'Callback');
export const TO_GROUPS = step('toGroups', 'Callback');
