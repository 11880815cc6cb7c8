import { describe } from 'node:test';
import { AsyncStream, configure, Stream } from 'millrace';
import { describeOnEachEngine } from './engines.mjs';

export async function withoutOptimizer(action) {
  configure({ optimize: false });
  try {
    return await action();
  } finally {
    configure({ optimize: true });
  }
}

/** `defineTests(from)` must await every terminal, so that it suits both classes. */
export function describeOnEachClassAndEngine(defineTests) {
  describeOnEachEngine(() => {
    describe('Stream', () => defineTests((source) => Stream.from(source)));
    describe('AsyncStream', () => defineTests((source) => AsyncStream.from(source)));
  });
}
