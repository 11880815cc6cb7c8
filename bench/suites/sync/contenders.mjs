import { PACKAGE_DIRECTORY } from '../../harness/results.mjs';
import { handLoop } from './hand-loop.mjs';

// A contender's `write(source, steps)` gives the body of a call site, or undefined if it lacks an operation.
// An operation takes the expression so far and a step, and gives the longer expression.

const ofItem = (body) => `(x) => (${body})`;
const ofPair = (body) => `([x, y]) => ${body}`;
const ofBoth = (body) => `(x, y) => ${body}`;
const reducer = (body) => `(sum, x) => ${body}, 0`;

const methods = {
  map: (items, { body }) => `${items}.map(${ofItem(body)})`,
  filter: (items, { body }) => `${items}.filter(${ofItem(body)})`,
  flatMap: (items, { body }) => `${items}.flatMap(${ofItem(body)})`,
  take: (items, { count }) => `${items}.take(${count})`,
  reduce: (items, { body }) => `${items}.reduce(${reducer(body)})`,
  toArray: (items) => `${items}.toArray()`,
  forOf: (items) => items,
};
const chunkMethod = (items, { count }) => `${items}.chunk(${count})`;
const innerMap = (inner, body) => `(x) => ${inner}.map((y) => ${body})`;

function chain(sources, operations) {
  return (source, steps) => {
    if (!steps.every(({ operation }) => operations[operation])) return undefined;
    const expression = steps.reduce(
      (items, step) => operations[step.operation](items, step),
      sources[source],
    );
    const last = steps.at(-1);
    return last.operation === 'forOf'
      ? `let sum = 0;\n  for (const x of ${expression}) sum = ${last.body};\n  return sum;`
      : `return ${expression};`;
  };
}

const millrace = {
  name: 'millrace',
  role: 'subject',
  imports: `import { Stream, configure } from '${PACKAGE_DIRECTORY}/index.js';`,
  write: chain(
    {
      array: 'Stream.from(source)',
      range: 'Stream.range(size)',
      set: 'Stream.from(source)',
      generator: 'Stream.from(source())',
    },
    {
      ...methods,
      flatMapInner: (items, { body }) => `${items}.flatMap(${innerMap('Stream.from(inner)', body)})`,
      zip: (items, { body }) => `${items}.zip(other, ${ofBoth(body)})`,
      chunk: chunkMethod,
      distinct: (items) => `${items}.distinct()`,
      first: (items) => `${items}.first()`,
    },
  ),
};

const arrayMethods = {
  name: 'array',
  role: 'peer',
  isEager: true,
  write: chain(
    { array: 'source', range: 'inputs.rangeArray(size)', set: '[...source]', generator: '[...source()]' },
    {
      ...methods,
      flatMapInner: (items, { body }) => `${items}.flatMap(${innerMap('inner', body)})`,
      zip: (items, { body }) => `${items}.map((x, index) => { const y = other[index]; return ${body}; })`,
      take: (items, { count }) => `${items}.slice(0, ${count})`,
      distinct: (items) => `[...new Set(${items})]`,
      toArray: (items) => items,
    },
  ),
};

// The keys of an empty array are the fastest built-in iterator over a range.
const iterators = {
  array: 'source.values()',
  range: 'Array(size).keys()',
  set: 'source.values()',
  generator: 'source()',
};
const helperOperations = {
  ...methods,
  flatMapInner: (items, { body }) => `${items}.flatMap(${innerMap('inner.values()', body)})`,
  first: (items) => `${items}.next().value`,
};
const nativeHelpers = { name: 'native', role: 'peer', write: chain(iterators, helperOperations) };

const writeEsToolkit = chain(
  { ...iterators, range: 'range(size)' },
  {
    ...helperOperations,
    zip: (items, { body }) => `zip(${items}, other.values()).map(${ofPair(body)})`,
    chunk: (items, { count }) => `chunk(${items}, ${count})`,
    distinct: (items) => `uniqBy(${items}, (x) => x)`,
    first: (items) => `head(${items})`,
  },
);
const esToolkit = {
  name: 'es-toolkit',
  role: 'peer',
  imports: "import { chunk, head, range, uniqBy, zip } from 'es-toolkit/iterator';",
  // It only adds to the native helpers, so where it adds nothing they are its figure too.
  write(source, steps) {
    const body = writeEsToolkit(source, steps);
    return body === nativeHelpers.write(source, steps) ? undefined : body;
  },
};

const writeLazyJs = chain(
  { array: 'Lazy(source)', range: 'Lazy.range(size)', set: 'Lazy(source)', generator: 'Lazy(source)' },
  {
    ...methods,
    flatMap: (items, step) => `${methods.map(items, step)}.flatten()`,
    flatMapInner: (items, { body }) => `${items}.map(${innerMap('Lazy(inner)', body)}).flatten()`,
    zip: (items, { body }) => `${items}.zip(other).map(${ofPair(body)})`,
    chunk: chunkMethod,
    distinct: (items) => `${items}.uniq()`,
    first: (items) => `${items}.first()`,
  },
);
const lazyJs = {
  name: 'lazy.js',
  role: 'peer',
  // Its Node entry point loads these two; its browser one leaves out Sets, generators and for…of.
  imports: "import Lazy from 'lazy.js/lazy.js';\nimport 'lazy.js/experimental/lazy.es6.js';",
  // It cannot pull from a Set or a generator except by starting again for every item.
  write(source, steps) {
    const pulls = steps.some(({ operation }) => operation === 'chunk' || operation === 'forOf');
    return pulls && (source === 'set' || source === 'generator') ? undefined : writeLazyJs(source, steps);
  },
};

const iterare = {
  name: 'iterare',
  role: 'peer',
  imports: "import { iterate, zip } from 'iterare';",
  write: chain(
    {
      array: 'iterate(source)',
      range: `iterate(${iterators.range})`,
      set: 'iterate(source)',
      generator: 'iterate(source())',
    },
    {
      ...methods,
      flatMap: (items, step) => `${methods.map(items, step)}.flatten()`,
      flatMapInner: (items, { body }) => `${items}.map(${innerMap('iterate(inner)', body)}).flatten()`,
      zip: (items, { body }) => `zip(${items.slice('iterate('.length, -1)}, other).map(${ofPair(body)})`,
      distinct: (items) => `iterate(${items}.toSet())`,
      first: (items) => `${items}.next().value`,
    },
  ),
};

const lodash = {
  name: 'lodash',
  role: 'peer',
  imports: "import _ from 'lodash';",
  write: chain(
    { array: '_(source)', range: '_(_.range(size))', set: '_([...source])', generator: '_([...source()])' },
    {
      ...methods,
      flatMapInner: (items, { body }) => `${items}.flatMap((x) => _.map(inner, (y) => ${body}))`,
      zip: (items, { body }) => `${items}.zipWith(other, ${ofBoth(body)})`,
      chunk: chunkMethod,
      distinct: (items) => `${items}.uniq()`,
      toArray: (items) => `${items}.value()`,
      forOf: (items) => `${items}.value()`,
      first: (items) => `${items}.head()`,
    },
  ),
};

const piped = (call) => (pipe, step) => `${pipe.slice(0, -1)}, R.${call(step)})`;
const remeda = {
  name: 'remeda',
  role: 'peer',
  imports: "import * as R from 'remeda';",
  write: chain(
    {
      array: 'R.pipe(source)',
      range: 'R.pipe(R.range(0, size))',
      set: 'R.pipe([...source])',
      generator: 'R.pipe([...source()])',
    },
    {
      map: piped(({ body }) => `map(${ofItem(body)})`),
      filter: piped(({ body }) => `filter(${ofItem(body)})`),
      flatMap: piped(({ body }) => `flatMap(${ofItem(body)})`),
      flatMapInner: piped(({ body }) => `flatMap((x) => R.map(inner, (y) => ${body}))`),
      zip: piped(({ body }) => `zipWith(other, ${ofBoth(body)})`),
      take: piped(({ count }) => `take(${count})`),
      chunk: piped(({ count }) => `chunk(${count})`),
      distinct: piped(() => 'unique()'),
      reduce: piped(({ body }) => `reduce(${reducer(body)})`),
      first: piped(() => 'first()'),
      toArray: (pipe) => pipe,
      forOf: (pipe) => pipe,
    },
  ),
};

// The hand loop comes first because the others' answers are checked against the first.
export const contenders = [
  { name: 'hand', role: 'limit', write: handLoop },
  millrace,
  arrayMethods,
  nativeHelpers,
  lazyJs,
  iterare,
  lodash,
  remeda,
  esToolkit,
];
