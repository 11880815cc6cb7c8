// A case is a list of steps for call site number `k`, and the sum of what comes out. Callback bodies are source
// text in terms of the item `x`, and each holds `k`, so that no two sites share a callback's text.

export const CONCURRENCY = 16;

const threeSteps = (k) => [
  { operation: 'map', body: `x * 3 + ${k}` },
  { operation: 'filter', body: `(x + ${2 * k}) % 2 === 0` },
  { operation: 'map', body: `x + ${k}` },
];

const settled = (operation) => (k) => [{ operation, body: `Promise.resolve(x * 3 + ${k})` }];

const ITERABLES = ['generator', 'array'];

export const cases = {
  'three-steps': { steps: threeSteps, sources: [...ITERABLES, 'node-stream', 'web-stream'] },
  'for-await': { steps: threeSteps, sources: ['generator'], isLooped: true },
  'wasm-engine': { steps: threeSteps, sources: ['generator'], engine: 'wasm' },
  'awaited-map': { steps: settled('awaitedMap'), sources: ITERABLES },
  'concurrent-map': { steps: settled('concurrentMap'), sources: ITERABLES },
  'concurrent-for-await': { steps: settled('concurrentMap'), sources: ITERABLES, isLooped: true },
  'concurrent-wasm': { steps: settled('concurrentMap'), sources: ['generator'], engine: 'wasm' },
  'concurrent-unordered': { steps: settled('unorderedMap'), sources: ITERABLES },
};
