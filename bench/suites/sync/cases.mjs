// A case is a list of steps for call site number `k`. Callback bodies are source text in terms of the item `x`
// (and `y`, `sum`), and each holds `k`, so that no two sites share a callback's text.

const map = (body) => ({ operation: 'map', body });
const filter = (body) => ({ operation: 'filter', body });
const total = (k) => ({ operation: 'reduce', body: `sum + x + ${k}` });
const triple = (k) => ({ operation: 'flatMap', body: `[x, x + ${k}, x * 2]` });
const evens = (k) => filter(`(x + ${2 * k}) % 2 === 0`);

const sumOfSquares = (k) => [evens(k), map(`x * x + ${k}`), total(k)];

export const generalCases = {
  'sum-of-squares': { steps: sumOfSquares },
  'seven-maps': {
    steps: (k) => [
      ...[
        `x + ${k}`,
        `x * 3 + ${k}`,
        `x - ${k}`,
        `x ^ ${k}`,
        `(x >> 1) + ${k}`,
        `x * 2 - ${k}`,
        `x | ${k}`,
      ].map(map),
      total(k),
    ],
  },
  'seven-filters': {
    steps: (k) => [
      ...[7, 11, 13, 17, 19, 23, 29].map((prime) => filter(`(x + ${k}) % ${prime} !== 0`)),
      total(k),
    ],
  },
  'flatmap-array': { steps: (k) => [triple(k), total(k)] },
  'flatmap-stream': {
    extraInputs: { inner: 'inputs.otherNumbers(4)' },
    steps: (k) => [{ operation: 'flatMapInner', body: `x * y + ${k}` }, total(k)],
  },
  zip: {
    extraInputs: { other: 'inputs.otherNumbers(size)' },
    steps: (k) => [{ operation: 'zip', body: `x * y + ${k}` }, total(k)],
  },
  'flatmap-take': {
    itemsPulled: (size) => size / 2,
    steps: (k) => [triple(k), { operation: 'take', count: '(size * 3) >> 1' }, total(k)],
  },
  chunk: {
    steps: (k) => [{ operation: 'chunk', count: 8 }, map(`x[0] + x.length * ${k}`), total(k)],
  },
  distinct: { steps: (k) => [map(`(x * 7 + ${k}) % 4096`), { operation: 'distinct' }, total(k)] },
  'to-array': { steps: (k) => [evens(k), map(`x * 3 + ${k}`), { operation: 'toArray' }] },
  objects: {
    isOverOrders: true,
    steps: (k) => [
      filter(`x.country !== 'US' && x.price > ${k}`),
      map(`{ id: x.id, amount: x.price * x.quantity + ${k} }`),
      filter(`x.amount > ${500 + k}`),
      { operation: 'reduce', body: `sum + x.amount + ${k}` },
    ],
  },
};

export const specialCases = {
  'three-steps': { steps: (k) => [map(`x * 3 + ${k}`), evens(k), map(`x + ${k}`), total(k)] },
  'for-of': { steps: (k) => [evens(k), map(`x * 3 + ${k}`), { operation: 'forOf', body: `sum + x + ${k}` }] },
  first: {
    sources: ['array'],
    isTimedPerCall: true,
    steps: (k) => [map(`x * 3 + ${k}`), filter(`(x + ${k}) % 5 === 0`), { operation: 'first' }],
  },
  'wasm-engine': { engine: 'wasm', steps: sumOfSquares },
};
