// The sources of a `concat` step.
import type { Chain } from '../engine/shape.js';
import { CONCAT } from '../engine/steps.js';

/** A list that `concat` after `concat` extends without copying. */
export interface Parts {
  readonly earlier: Parts | undefined;
  readonly streams: readonly Chain[];
}

/** The streams in order. Concatenations among them are unfolded here, so that no depth of them fills the stack. */
export function* openParts(parts: Parts): Iterator<Chain> {
  const pending: Chain[] = [];
  const schedule = (list: Parts | undefined): void => {
    for (; list !== undefined; list = list.earlier) {
      for (let index = list.streams.length - 1; index >= 0; index--)
        pending.push(list.streams[index] as Chain);
    }
  };
  schedule(parts);
  for (let stream = pending.pop(); stream !== undefined; stream = pending.pop()) {
    if (stream._shape.step === CONCAT) {
      schedule(stream._first as Parts);
      pending.push(stream._parent as Chain);
    } else {
      yield stream;
    }
  }
}
