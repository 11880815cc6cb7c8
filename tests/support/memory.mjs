/** Far above the noise of a collection, and far below a leak of one object for each of 100,000 runs. */
export const FLAT_MEMORY_BYTES = 2_000_000;

export function retainedBytes() {
  if (!globalThis.gc) throw new Error('Run node with --expose-gc to measure memory.');
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
