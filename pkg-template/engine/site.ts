// Tells call sites apart by the text of their callbacks. The text is a cache key and nothing else: sites whose keys
// collide share a loop, which costs only speed.
import { type Chain, DESCRIBED } from './shape.js';

const sourceText = Function.prototype.toString;

/** Short callbacks tend to differ in their last characters. */
const TAIL = 10;
const SAMPLES = 6;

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

export function siteKey(stream: Chain, terminalArgument: unknown): number {
  let hash = mix(0, terminalArgument);
  for (let link: Chain | undefined = stream; link !== undefined; link = link._parent) {
    hash =
      link._shape.step.id === DESCRIBED
        ? (link._first as unknown[]).reduce<number>(mix, hash)
        : mix(hash, link._first);
  }
  // Small enough to be an unboxed integer on every engine.
  return hash & 0x3fffffff;
}
