/** The megabytes that survive a collection, on the heap and outside it (wasm memory among them). */
export function retainedMegabytes() {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1e6;
}
