const LOOPS = {
  array: (body) => `for (let i = 0; i < source.length; i++) { let x = source[i]; ${body} }`,
  range: (body) => `for (let i = 0; i < size; i++) { let x = i; ${body} }`,
  set: (body) => `for (let x of source) { ${body} }`,
  generator: (body) => `for (let x of source()) { ${body} }`,
};

// A fresh binding at each step, as a person would write it, so that no variable changes its type.
const withItem = (value, rest) => `const next = ${value}; { const x = next; { ${rest} } }`;

const accumulate = ({ body }) => ({ before: 'let sum = 0;', each: `sum = ${body};`, result: 'sum' });

// A step wraps `rest`, the code that the later steps run for each item.
const STEPS = {
  map: ({ body }, rest) => ({ each: withItem(body, rest) }),
  filter: ({ body }, rest) => ({ each: `if (${body}) { ${rest} }` }),
  flatMap: ({ body }, rest) => ({
    each: `const list = ${body}; for (let j = 0; j < list.length; j++) { ${withItem('list[j]', rest)} }`,
  }),
  flatMapInner: ({ body }, rest) => ({
    each: `for (let j = 0; j < inner.length; j++) { const y = inner[j]; ${withItem(body, rest)} }`,
  }),
  zip: ({ body }, rest) => ({
    before: 'let position = 0;',
    each: `if (position === other.length) break items; const y = other[position++]; ${withItem(body, rest)}`,
  }),
  take: ({ count }, rest) => ({
    before: `let left = ${count};`,
    each: `${rest} if (--left === 0) break items;`,
  }),
  chunk: ({ count }, rest) => ({
    before: 'let chunk = [];',
    each: `chunk.push(x); if (chunk.length === ${count}) { ${withItem('chunk', rest)} chunk = []; }`,
    after: `if (chunk.length > 0) { ${withItem('chunk', rest)} }`,
  }),
  distinct: (_, rest) => ({
    before: 'const seen = new Set();',
    each: `if (!seen.has(x)) { seen.add(x); ${rest} }`,
  }),
  reduce: accumulate,
  forOf: accumulate,
  toArray: () => ({ before: 'const out = [];', each: 'out.push(x);', result: 'out' }),
  first: () => ({ each: 'return x;', result: 'undefined' }),
};

/** The body of a function that does the steps in one loop, with no callbacks. */
export function handLoop(source, steps) {
  const { before, each, after, result } = steps.reduceRight(
    (later, step) => {
      const own = STEPS[step.operation](step, later.each);
      return {
        before: (own.before ?? '') + later.before,
        each: own.each,
        after: (own.after ?? '') + later.after,
        result: own.result ?? later.result,
      };
    },
    { before: '', each: '', after: '' },
  );
  return `${before}\n  items: ${LOOPS[source](each)}\n  ${after} return ${result};`;
}
