import { AsyncRecorder } from './async-recorder.mjs';
import { Recorder } from './recorder.mjs';

/**
 * A flavour is a stream class together with the ways to feed it and pull from it. The laws and the random
 * chains know a library only through one, and await all that it returns.
 */
export function synchronous(Stream) {
  return {
    Stream,
    recorderWith: (faults) => new Recorder(faults),
    iteratorOf: (stream) => stream[Symbol.iterator](),
    /** Runs `body` for each item until it returns false. */
    loop(stream, body) {
      for (const item of stream) if (!body(item)) break;
    },
  };
}

export function asynchronous(Stream) {
  return {
    Stream,
    recorderWith: (faults, seed) => new AsyncRecorder({ ...faults, seed }),
    iteratorOf: (stream) => stream[Symbol.asyncIterator](),
    async loop(stream, body) {
      for await (const item of stream) if (!(await body(item))) break;
    },
  };
}

// Without a helper on top, `Iterator.from` would pass on calls that come after the end.
const asNativeHelper = (source) => Iterator.from(source).map((item) => item);

export const nativeHelpers = globalThis.Iterator?.from && synchronous({ from: asNativeHelper });
