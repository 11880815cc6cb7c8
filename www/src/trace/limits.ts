import { formatCount } from '../shared/format.js';

/** A step that keeps its items is ended here. An endless one would run out of memory and take the tab with it. */
const ITEMS_HELD = 100_000;

/** Ends a run with a remark instead of an error. */
export class Remark extends Error {}

export function limitItems(held: number, holder: string): void {
  if (held <= ITEMS_HELD) return;
  throw new Remark(`${holder} after ${formatCount(ITEMS_HELD)} items, so this page ended the run.`);
}
