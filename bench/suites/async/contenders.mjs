import { PACKAGE_DIRECTORY } from '../../harness/results.mjs';
import { CONCURRENCY } from './cases.mjs';
import { handLoop } from './hand-loop.mjs';

// A contender's `write(source, steps, ending)` gives the body of a call site, or undefined if it lacks an
// operation. An operation takes the expression so far and a callback's text, and gives the longer expression.

function chain(open, operations) {
  return (source, steps, { sum, isLooped }) => {
    if (!steps.every(({ operation }) => operations[operation])) return undefined;
    const items = steps.reduce(
      (earlier, { operation, body }) => operations[operation](earlier, `(x) => ${body}`),
      open(source),
    );
    return isLooped || !operations.reduce
      ? `let sum = 0;\n  for await (const x of ${items}) sum = ${sum};\n  return sum;`
      : `return ${operations.reduce(items, `(sum, x) => ${sum}`)};`;
  };
}

const methods = {
  map: (items, callback) => `${items}.map(${callback})`,
  awaitedMap: (items, callback) => `${items}.map(${callback})`,
  filter: (items, callback) => `${items}.filter(${callback})`,
  concurrentMap: (items, callback) => `${items}.map(${callback}, { concurrency: ${CONCURRENCY} })`,
  reduce: (items, callback) => `${items}.reduce(${callback}, 0)`,
};

/** Adds arguments to the call that `items` ends with. */
const piped = (call) => (items, callback) => `${items.slice(0, -1)}, ${call(callback)})`;

export const MILLRACE_IMPORTS = `import { AsyncStream, configure } from '${PACKAGE_DIRECTORY}/index.js';`;

const millrace = {
  name: 'millrace',
  role: 'subject',
  imports: MILLRACE_IMPORTS,
  write: chain(({ expression }) => `AsyncStream.from(${expression})`, {
    ...methods,
    unorderedMap: (items, callback) =>
      `${items}.map(${callback}, { concurrency: ${CONCURRENCY}, ordered: false })`,
  }),
};

const readable = {
  name: 'readable',
  role: 'peer',
  isNodeOnly: true,
  imports: "import * as node from 'node:stream';",
  write: chain(
    ({ expression, isNodeStream }) => (isNodeStream ? expression : `node.Readable.from(${expression})`),
    methods,
  ),
};

const iterOps = {
  name: 'iter-ops',
  role: 'peer',
  imports: "import { filter, map, pipeAsync, reduce, wait, waitRace } from 'iter-ops';",
  write: chain(({ expression }) => `pipeAsync(${expression})`, {
    map: piped((callback) => `map(${callback})`),
    awaitedMap: piped((callback) => `map(${callback}), wait()`),
    filter: piped((callback) => `filter(${callback})`),
    unorderedMap: piped((callback) => `map(${callback}), waitRace(${CONCURRENCY})`),
    reduce: (items, callback) => `${items.slice(0, -1)}, reduce(${callback}, 0)).first`,
  }),
};

const fxts = {
  name: 'fxts',
  role: 'peer',
  imports: "import { concurrent, filter, map, pipe, reduceLazy, toAsync } from '@fxts/core';",
  write: chain(({ expression, isSync }) => `pipe(${expression}${isSync ? ', toAsync' : ''})`, {
    map: piped((callback) => `map(${callback})`),
    awaitedMap: piped((callback) => `map(${callback})`),
    filter: piped((callback) => `filter(${callback})`),
    concurrentMap: piped((callback) => `map(${callback}), concurrent(${CONCURRENCY})`),
    reduce: piped((callback) => `reduceLazy(${callback}, 0)`),
  }),
};

const streamingIterables = {
  name: 'streaming-iterables',
  role: 'peer',
  imports: "import { filter, map, parallelMap, reduce, transform } from 'streaming-iterables';",
  write: chain(({ expression }) => expression, {
    map: (items, callback) => `map(${callback}, ${items})`,
    awaitedMap: (items, callback) => `map(${callback}, ${items})`,
    filter: (items, callback) => `filter(${callback}, ${items})`,
    concurrentMap: (items, callback) => `parallelMap(${CONCURRENCY}, ${callback}, ${items})`,
    unorderedMap: (items, callback) => `transform(${CONCURRENCY}, ${callback}, ${items})`,
    reduce: (items, callback) => `reduce(${callback}, 0, ${items})`,
  }),
};

const ixjs = {
  name: 'ixjs',
  role: 'peer',
  imports: `import { from, reduce } from 'ix/asynciterable';
import { filter, flatMap, map } from 'ix/asynciterable/operators';`,
  write: chain(({ expression }) => `from(${expression})`, {
    map: (items, callback) => `${items}.pipe(map(${callback}))`,
    awaitedMap: (items, callback) => `${items}.pipe(map(${callback}))`,
    filter: (items, callback) => `${items}.pipe(filter(${callback}))`,
    unorderedMap: (items, callback) => `${items}.pipe(flatMap(${callback}, ${CONCURRENCY}))`,
    reduce: (items, callback) => `reduce(${items}, { callback: ${callback}, seed: 0 })`,
  }),
};

const pMapWith = (options) => (items, callback) => `pMapIterable(${items}, ${callback}, { ${options} })`;
const pMap = {
  name: 'p-map',
  role: 'peer',
  imports: "import { pMapIterable } from 'p-map';",
  write: chain(({ expression }) => expression, {
    awaitedMap: pMapWith('concurrency: 1'),
    concurrentMap: pMapWith(`concurrency: ${CONCURRENCY}`),
    unorderedMap: pMapWith(`concurrency: ${CONCURRENCY}, preserveOrder: false`),
  }),
};

// The hand loop comes first because the others' answers are checked against the first.
export const contenders = [
  { name: 'hand', role: 'limit', write: handLoop },
  millrace,
  readable,
  iterOps,
  fxts,
  streamingIterables,
  ixjs,
  pMap,
];
