/**
 * A flavour is a stream class together with the ways to pull from it. The laws and the random chains know a
 * library only through one, and await all that it returns, so an asynchronous class can be a flavour too.
 */
export function synchronous(Stream) {
  return {
    Stream,
    iteratorOf: (stream) => stream[Symbol.iterator](),
    /** Runs `body` for each item until it returns false. */
    loop(stream, body) {
      for (const item of stream) if (!body(item)) break;
    },
  };
}

// Without a helper on top, `Iterator.from` would pass on calls that come after the end.
const asNativeHelper = (source) => Iterator.from(source).map((item) => item);

export const nativeHelpers = globalThis.Iterator?.from && synchronous({ from: asNativeHelper });
