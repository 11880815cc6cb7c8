// A long chain runs as several loops, each reading the one before it. JavaScript engines refuse deeply nested loops
// and stop optimising huge functions.
import type { Chain, Link, Shape } from './shape.js';

/** Below `MAX_STEPS` in src/plan/mod.rs. */
export const SEGMENT_LENGTH = 125;
/** Each segment takes a few frames of the stack while an item is pulled. */
const LONGEST_CHAIN = 50_000;

const stepsBefore = new WeakMap<Chain, number>();

/** The root of a new segment, whose source is the full one. */
export function segmentAfter<S extends Chain>(full: Chain, link: Link<S>, shape: Shape): S {
  let root = full;
  while (root._parent !== undefined) root = root._parent;
  const steps = (stepsBefore.get(root) ?? 0) + SEGMENT_LENGTH;
  if (steps >= LONGEST_CHAIN) {
    throw new RangeError(
      `A chain can have at most ${LONGEST_CHAIN} steps. Do the repeated work in one callback.`,
    );
  }
  const next = new link(undefined, shape, full._size, full, undefined);
  stepsBefore.set(next, steps);
  return next;
}
