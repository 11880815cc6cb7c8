import type { Chain } from '../engine/shape.js';
import { close, type Ending, STOP } from '../host/closing.js';

export type Result = IteratorResult<unknown>;

/**
 * One run of something that the host reads for a compiled loop.
 *
 * Nothing happens before the first `next()`, and calls of it never overlap. It may answer without a promise. If it
 * fails, the reader has already closed what it had open. `[STOP]` may come at any time, also during a read.
 */
export interface Reader {
  next(): Result | PromiseLike<Result>;
  [STOP](ending: Ending): unknown;
  /** Each value is an array of items, which the loop goes through without waiting. */
  readonly batched?: boolean;
}

export type StageTraits = Partial<Pick<HostSource, 'passesItems' | 'callsBack'>>;

/** The source of a segment that the host provides: events, a file, or a stage that reads the segment before. */
export class HostSource {
  /** How `explain()` shows it. */
  readonly label: string;
  readonly upstream: Chain | undefined;
  readonly open: () => Reader;
  /** For a source that misses what happens before it is read: makes its next run take notice from now on. */
  listen: (() => void) | undefined = undefined;

  /** Its items are those of `upstream`, or begin with them. */
  readonly passesItems: boolean;
  /** The method whose callback it calls, if it does. */
  readonly callsBack: string | undefined;

  constructor(label: string, upstream: Chain | undefined, open: () => Reader, traits?: StageTraits) {
    this.passesItems = traits?.passesItems === true;
    this.callsBack = traits?.callsBack;
    this.label = label;
    this.upstream = upstream;
    this.open = open;
  }
}

export const ended = (): Result => ({ value: undefined, done: true });

export function ignore(): void {}

/** Long enough for a generator that is about to yield to run its `finally`. */
const PATIENCE_MS = 50;

/**
 * Closes an iterator whose `next()` is pending. An asynchronous generator answers `return()` only after that read,
 * which may never end, so the wait has a limit.
 */
export async function interrupt(iterator: unknown, ending: Ending): Promise<unknown> {
  const closing = Promise.resolve(close(iterator, ending));
  if (STOP in (iterator as object)) return closing;
  if (ending.hurried) return void closing.catch(ignore);
  return patiently(closing);
}

/** Waits for it, but not for long. */
export async function patiently(work: Promise<unknown>): Promise<unknown> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    return await Promise.race([work, new Promise((resolve) => (timer = setTimeout(resolve, PATIENCE_MS)))]);
  } finally {
    clearTimeout(timer);
  }
}
