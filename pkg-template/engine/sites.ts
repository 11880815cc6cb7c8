// Tells call sites apart by the text of their callbacks. The text is a cache key and nothing else: sites whose keys
// collide share a loop, which costs only speed.
import { type Chain, DESCRIBED } from './shape.js';

const sourceText = Function.prototype.toString;

/** Short callbacks tend to differ in their last characters. */
const TAIL = 10;
const SAMPLES = 6;
/** Small enough to be an unboxed integer on every engine. */
const KEY_BITS = 0x3fffffff;
/** A prime, so that sites which take turns are all looked at. */
const RUNS_BETWEEN_CHECKS = 31;

function mix(hash: number, argument: unknown): number {
  if (typeof argument !== 'function') return hash;
  const text = sourceText.call(argument);
  const tail = Math.max(0, text.length - TAIL);
  const stride = ((tail / SAMPLES) | 0) + 1;
  let mixed = (Math.imul(hash, 31) + text.length) | 0;
  for (let index = text.length - 1; index >= 0; index -= index > tail ? 1 : stride) {
    mixed = (Math.imul(mixed, 31) + text.charCodeAt(index)) | 0;
  }
  return mixed;
}

function keyOfAll(stream: Chain, terminalArgument: unknown): number {
  let hash = mix(0, terminalArgument);
  for (let link: Chain | undefined = stream; link !== undefined; link = link._parent) {
    hash =
      link._shape.step.id === DESCRIBED
        ? (link._first as unknown[]).reduce<number>(mix, hash)
        : mix(hash, link._first);
  }
  return hash & KEY_BITS;
}

function keyOfFirst(stream: Chain, terminalArgument: unknown): number {
  let first = terminalArgument;
  for (let link = stream; link._parent !== undefined; link = link._parent) {
    if (typeof link._first === 'function') first = link._first;
  }
  return mix(0, first) & KEY_BITS;
}

export interface Site<Loop> {
  /** How many items it has handled. */
  work: number;
  loop: Loop | undefined;
}

/**
 * The call sites of one shape. Getting a callback's text costs as much as a hundred items do, so a site that has a loop
 * is found by its first callback alone, for as long as no other is seen to begin the same.
 */
export class Sites<Loop> {
  private readonly byAll = new Map<number, Site<Loop>>();
  /** Null where several sites begin the same. */
  private readonly byFirst = new Map<number, Site<Loop> | null>();
  private readonly onNew: () => void;
  private untilCheck = 0;

  constructor(onNew: () => void) {
    this.onNew = onNew;
  }

  find(stream: Chain, terminalArgument: unknown): Site<Loop> {
    const first = keyOfFirst(stream, terminalArgument);
    const likely = this.byFirst.get(first);
    if (likely?.loop !== undefined && --this.untilCheck > 0) return likely;
    this.untilCheck = RUNS_BETWEEN_CHECKS;
    const key = keyOfAll(stream, terminalArgument);
    const site = this.byAll.get(key) ?? this.add(key);
    if (likely === undefined) this.byFirst.set(first, site);
    else if (likely !== null && likely !== site) {
      this.byFirst.set(first, null);
      // It may have run the other site's callbacks, and would never inline its own again.
      likely.loop = undefined;
    }
    return site;
  }

  private add(key: number): Site<Loop> {
    this.onNew();
    const site = { work: 0, loop: undefined };
    this.byAll.set(key, site);
    return site;
  }
}
