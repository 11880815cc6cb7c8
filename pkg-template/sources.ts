// What the static methods of the stream classes make of their arguments.
import { callback, number } from './arguments.js';
import { type Link, UNKNOWN_SIZE } from './engine/shape.js';
import type { SYNC } from './engine/steps.js';

type Roots = typeof SYNC;

/** Any size from here up is equally long, and this one fits an unboxed integer. */
const HUGE = 0x3fffffff;

export const sizeHint = (count: number): number => (count < HUGE ? count | 0 : HUGE);

const isFiniteStep = (step: number): boolean => Number.isFinite(step) && step !== 0;
const isNumber = (value: number): boolean => !Number.isNaN(value);
const isTimes = (times: number): boolean => times === Infinity || (Number.isSafeInteger(times) && times >= 0);

/** How many of `start + i * step` lie before `end`. The division alone can be off by one through rounding. */
function rangeLength(start: number, end: number, step: number): number {
  const inside = (index: number): boolean =>
    step > 0 ? start + index * step < end : start + index * step > end;
  const estimate = Math.ceil((end - start) / step);
  if (!(estimate > 0)) return 0;
  if (!inside(estimate - 1)) return estimate - 1;
  return inside(estimate) ? estimate + 1 : estimate;
}

export function range<S>(link: Link<S>, roots: Roots, first: number, second?: number, step = 1): S {
  const start = second === undefined ? 0 : number('range', 'a finite start', first, Number.isFinite);
  const end = number('range', 'an end that is a number', second === undefined ? first : second, isNumber);
  const length = rangeLength(start, end, number('range', 'a finite step other than 0', step, isFiniteStep));
  return new link(
    undefined,
    start === 0 && step === 1 ? roots.counting : roots.range,
    sizeHint(length),
    length,
    [start, step],
  );
}

export function iterate<S>(link: Link<S>, roots: Roots, seed: unknown, successor: unknown): S {
  return new link(undefined, roots.iterate, UNKNOWN_SIZE, callback('iterate', successor), seed);
}

export function generate<S>(link: Link<S>, roots: Roots, make: unknown): S {
  return new link(undefined, roots.generate, UNKNOWN_SIZE, callback('generate', make), undefined);
}

export function repeat<S>(link: Link<S>, roots: Roots, item: unknown, times: number): S {
  number('repeat', 'a count that is a whole number or Infinity', times, isTimes);
  return new link(undefined, roots.repeat, sizeHint(times), times, item);
}

interface Zippable {
  map(transform: (item: unknown) => unknown): Zippable;
  zip(other: never, combine?: (tuple: never, item: unknown) => unknown): Zippable;
}

function appended(tuple: unknown[], item: unknown): unknown[] {
  tuple.push(item);
  return tuple;
}

/** Zips one or more streams: the first two make a pair, which each further one extends. */
export function tuples([first, second, ...rest]: Zippable[]): unknown {
  const head = first as Zippable;
  if (second === undefined) return head.map((item) => [item]);
  return rest.reduce((tuples, stream) => tuples.zip(stream as never, appended), head.zip(second as never));
}
