import { PACKAGE_DIRECTORY } from '../../harness/results.mjs';
import { contenders } from '../sync/contenders.mjs';

// `open` is what `$` stands for in a library's code, given the expression of the items. A library serves the
// streams of its `kind`, or both. An eager one can also stand in for an asynchronous peer, by collecting first.

const importsOf = (library) => contenders.find(({ name }) => name === library).imports;

export const STREAMING_ITERABLES = "import * as S from 'streaming-iterables';";

export const libraries = {
  millrace: {
    role: 'subject',
    imports: `import { AsyncStream, Stream, Target, Tee, agg, col, configure, desc } from '${PACKAGE_DIRECTORY}/index.js';`,
    open: (items) => `Stream.from(${items})`,
  },
  hand: { role: 'limit' },
  array: { kind: 'sync', isEager: true },
  lodash: { kind: 'sync', isEager: true, imports: importsOf('lodash') },
  native: { kind: 'sync', open: (items) => `${items}.values()` },
  'lazy.js': { kind: 'sync', imports: importsOf('lazy.js'), open: (items) => `Lazy(${items})` },
  iterare: { kind: 'sync', imports: importsOf('iterare'), open: (items) => `iterate(${items})` },
  'es-toolkit': {
    kind: 'sync',
    imports: "import * as E from 'es-toolkit/iterator';",
    open: (items) => `${items}.values()`,
  },
  remeda: { kind: 'sync', isEager: true, imports: importsOf('remeda') },
  'iter-ops': { kind: 'async', imports: "import * as O from 'iter-ops';" },
  streaming: { kind: 'async', imports: STREAMING_ITERABLES },
  'p-map': { kind: 'async', imports: "import { pMapIterable } from 'p-map';" },
  node: {},
};
