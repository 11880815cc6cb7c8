// The steps that the Rust core defines, by the names in its tables.
import { isChain, Shape, type Step, step } from './shape.js';

/** The source that the host opens at run time, whatever it is. */
export const ITERABLE = step('iterable');
/** A source with an offer. */
export const QUERY = step('iterable');

function roots(asynchronous: boolean) {
  const root = (name: string): Shape => new Shape(undefined, step(name), asynchronous);
  return {
    array: root('array'),
    /** Apart from arrays, so that a loop which many call sites share sees fewer kinds of source. */
    typedArray: root('array'),
    iterable: new Shape(undefined, ITERABLE, asynchronous),
    afterCsv: new Shape(undefined, ITERABLE, asynchronous, undefined, true),
    range: new Shape(undefined, step('range', 'number'), asynchronous),
    counting: root('range'),
    iterate: root('iterate'),
    generate: root('generate'),
    repeat: root('repeat'),
  };
}

export const SYNC = roots(false);
export const ASYNC = roots(true);

/** The root for a source that may be the output of another chain. */
export function rootOver(kind: typeof SYNC, source: unknown): Shape {
  return isChain(source) && source._shape.blankIsNull ? kind.afterCsv : kind.iterable;
}

/** The forms of a step whose key is left out, or is a callback. */
export interface Keyed {
  readonly plain: Step;
  readonly calling: Step;
}

function keyed(name: string): Keyed {
  return { plain: step(name, 'item'), calling: step(name, 'callback') };
}

export const MAP = step('map', 'callback');
export const FILTER = step('filter', 'callback');
export const FLAT_MAP = step('flatMap', 'callback');
export const FLAT = step('flat');
export const TAKE = step('take', 'number');
export const DROP = step('drop', 'number');
export const TAKE_WHILE = step('takeWhile', 'callback');
export const DROP_WHILE = step('dropWhile', 'callback');
export const CHUNK = step('chunk');
export const WINDOW = step('window');
export const SCAN = step('scan');
export const TAP = step('tap', 'callback');
export const DISTINCT = keyed('distinct');
export const CONCAT = step('concat');
export const ZIP = keyed('zip');
export const ZIP_ARRAY: Keyed = {
  plain: step('zip', 'item', 'item'),
  calling: step('zip', 'callback', 'item'),
};
export const SORT = step('sort');
export const AGGREGATE = step('aggregate');
export const TEE = step('tee');
export const TEE_TO_FUNCTION = step('tee', 'callback');
export const WITH_SIGNAL = step('withSignal');

export const ITERATOR = step('iterator');
export const FIRST = step('first');
export const LAST = step('last');
export const MIN = keyed('min');
export const MAX = keyed('max');
export const SUM = keyed('sum');
export const AVERAGE = keyed('average');
export const FIND = keyed('find');
export const SOME = step('some', 'callback');
export const EVERY = step('every', 'callback');
export const INCLUDES = step('includes');
export const COUNT = step('count');
export const REDUCE = step('reduce');
export const REDUCE_UNSEEDED = step('reduceUnseeded');
export const FOR_EACH = step('forEach', 'callback');
export const JOIN = step('join');
export const TO_ARRAY = step('toArray');
export const TO_SET = step('toSet');
export const TO_MAP = step('toMap', 'callback', 'item');
export const TO_MAP_OF_VALUES = step('toMap', 'callback', 'callback');
export const TO_GROUPS = keyed('toGroups');
