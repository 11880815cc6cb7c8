// A case gives, for call site number `k`, each contender's function body. Items are uniform from 0 to 100.

const loop = (before, each, result) =>
  `${before}\n  for (let i = 0; i < source.length; i++) { const x = source[i]; ${each} }\n  return ${result};`;

const filterOf = (threshold) => ({
  expression: `.where(col().gt(${threshold}))`,
  callback: `.filter((x) => x > ${threshold})`,
  guard: `if (x > ${threshold})`,
});

const NO_FILTER = { expression: '', callback: '', guard: '' };
const keepHalf = (k) => filterOf(49.5 + k / 10);
const keepNearlyAll = (k) => filterOf(k / 10);

// `byHand` takes the filter's `if` and the mapped value.
const ENDINGS = {
  sum: {
    finish: (items) => `return ${items}.sum();`,
    byHand: (guard, value) => loop('let sum = 0;', `${guard} sum += ${value};`, 'sum'),
  },
  min: {
    finish: (items) => `return ${items}.min();`,
    byHand: (guard, value) =>
      loop(
        'let least;',
        `${guard} { const y = ${value}; if (least === undefined || y < least) least = y; }`,
        'least',
      ),
  },
  average: {
    finish: (items) => `return ${items}.average();`,
    byHand: (guard, value) =>
      loop('let sum = 0; let count = 0;', `${guard} { sum += ${value}; count++; }`, 'sum / count'),
  },
  toArray: {
    finish: (items) => `return ${items}.toArray();`,
    byHand: (guard, value) => loop('const out = [];', `${guard} out.push(${value});`, 'out'),
  },
  first: {
    finish: (items) => `return ${items}.first();`,
    byHand: (guard, value) => loop('', `${guard} return ${value};`, 'undefined'),
  },
  forOf: {
    finish: (items) => `let sum = 0;\n  for (const x of ${items}) sum += x;\n  return sum;`,
    byHand: (guard, value) => ENDINGS.sum.byHand(guard, value),
  },
};

const filterAndMap =
  (filterAt, { finish, byHand }) =>
  (k) => {
    const { expression, callback, guard } = filterAt(k);
    return {
      hand: byHand(guard, `x * 3 + ${k}`),
      millrace: finish(`Stream.from(source)${expression}.map(col().mul(3).add(${k}))`),
      callbacks: finish(`Stream.from(source)${callback}.map((x) => x * 3 + ${k})`),
    };
  };

function countInRange(k) {
  const [low, high] = [20 + k, 70 + k];
  const test = `x >= ${low} && x <= ${high}`;
  return {
    hand: loop('let count = 0;', `if (${test}) count++;`, 'count'),
    millrace: `return Stream.from(source).where(col().between(${low}, ${high})).count();`,
    callbacks: `return Stream.from(source).filter((x) => ${test}).count();`,
  };
}

export const typedCases = {
  'filter-map-sum': { bodies: filterAndMap(keepHalf, ENDINGS.sum) },
  'predictable-filter': { bodies: filterAndMap(keepNearlyAll, ENDINGS.sum) },
  'map-sum': { bodies: filterAndMap(() => NO_FILTER, ENDINGS.sum) },
  count: { bodies: countInRange },
  min: { bodies: filterAndMap(keepHalf, ENDINGS.min) },
  average: { bodies: filterAndMap(keepHalf, ENDINGS.average) },
  'to-array': { bodies: filterAndMap(keepHalf, ENDINGS.toArray) },
  first: { bodies: filterAndMap(keepHalf, ENDINGS.first), isTimedPerCall: true },
  'for-of': { bodies: filterAndMap(keepHalf, ENDINGS.forOf) },
  'wasm-engine': { bodies: filterAndMap(keepHalf, ENDINGS.sum), engine: 'wasm' },
};
