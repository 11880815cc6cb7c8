// The items that steps make of a stream, whether those end in a terminal, a udf or neither.
import { ended, HostSource, type Reader } from '../async/reader.js';
import { AsyncStream, hosted, wrapAsync } from '../async-stream.js';
import type { Chain } from '../engine/shape.js';
import { STOP } from '../host/closing.js';
import { cooked, type Recipe, type Terminal } from './recipes.js';
import { appliedUdf } from './udf.js';

/** A terminal's result as one item. Stopping the reader stops the terminal. */
function resultOf(stream: Chain, terminal: Terminal): Reader {
  const stopper = new AbortController();
  let hasRun = false;
  return {
    async next() {
      if (hasRun) return ended();
      hasRun = true;
      const value = await terminal(
        stream instanceof AsyncStream ? stream.withSignal(stopper.signal) : stream,
      );
      return { value, done: false };
    },
    [STOP]: () => stopper.abort(),
  };
}

export function outputOf(root: Chain, recipe: Recipe, udf?: string): AsyncStream<unknown> {
  const [stream, terminal] = cooked(root, recipe);
  if (terminal !== undefined)
    return hosted(new HostSource('a result', undefined, () => resultOf(stream, terminal)));
  return wrapAsync('parallel', udf === undefined ? stream : () => appliedUdf(udf, stream));
}
