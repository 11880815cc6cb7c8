import { ASYNC, adding, SYNC } from './notation.mjs';

const GENERATOR = 'inputs.generatorOf(source)';
const OTHER = 'inputs.generate(source)';
const NEXT = '(x) => (x * 1.5 + 0.25) % 1000';
const HALF = '(index) => index * 0.5';
const counted = (item) => `S.take(size, (async function* () { ${item} })())`;

export const sources = {
  'from-array': ['words', { 'millrace array lazy.js iterare': '$' }, SYNC],
  'from-typed': ['typed', { 'millrace array iterare': '$' }, SYNC],
  'from-set': ['set', { 'millrace native iterare': '$' }, SYNC],
  'from-iterator': ['rows', { millrace: 'Stream.from(source.values())', 'native iterare': '$' }, SYNC],
  'from-function': [
    'floats',
    { millrace: `Stream.from(${GENERATOR})`, native: `${GENERATOR}()`, iterare: `iterate(${GENERATOR}())` },
    SYNC,
  ],
  'from-async-generator': ['words', { 'millrace streaming': '$', 'iter-ops': 'O.pipeAsync($)' }, ASYNC],
  'from-sync-iterable': [
    'rows',
    { millrace: 'Stream.from(source)', 'iter-ops': 'O.pipeAsync(source)', node: 'source' },
    ASYNC,
  ],
  'from-promise': [
    'rows',
    { millrace: 'Stream.from(Promise.resolve(source))', node: 'await Promise.resolve(source)' },
    ASYNC,
  ],
  'from-node-stream': [
    'rows',
    { millrace: 'Stream.from(Readable.from(source))', node: 'Readable.from(source)' },
    ASYNC,
  ],
  'from-web-stream': [
    'rows',
    { millrace: 'Stream.from(inputs.webStream(source))', node: 'inputs.webStream(source)' },
    ASYNC,
  ],
  fromEvents: [
    'rows',
    {
      millrace: "Stream.fromEvents(inputs.emitterOf(source), 'data', { end: 'end' })",
      node: "on(inputs.emitterOf(source), 'data', { close: ['end'] })",
    },
    { ...ASYNC, ...adding('(x[0] ?? x).level') },
  ],
  toAsync: [
    'floats',
    { millrace: 'SyncStream.from(source).toAsync()', 'iter-ops': 'O.pipeAsync(source)', node: 'source' },
    ASYNC,
  ],
  of: [
    'nothing',
    {
      millrace: 'Stream.of(0.5, 1.5, size)',
      'lazy.js': 'Lazy([0.5, 1.5, size])',
      iterare: 'iterate([0.5, 1.5, size])',
      'iter-ops': 'O.pipeAsync([0.5, 1.5, size])',
    },
    { isQuick: true },
  ],
  empty: [
    'nothing',
    {
      millrace: 'Stream.empty()',
      'lazy.js': 'Lazy([])',
      iterare: 'iterate([])',
      'iter-ops': 'O.pipeAsync([])',
    },
    { isQuick: true },
  ],
  range: [
    'nothing',
    {
      millrace: 'Stream.range(0, size / 2, 0.5)',
      'lazy.js': 'Lazy.range(0, size / 2, 0.5)',
      lodash: '_.range(0, size / 2, 0.5)',
    },
  ],
  iterate: [
    'nothing',
    {
      millrace: `Stream.iterate(1, ${NEXT}).take(size)`,
      'es-toolkit': `E.iterate(1, ${NEXT}).take(size)`,
      streaming: counted(`const next = ${NEXT}; for (let x = 1; ; x = next(x)) yield x;`),
    },
  ],
  generate: [
    'nothing',
    {
      millrace: `Stream.generate(${HALF}).take(size)`,
      'lazy.js': `Lazy.generate(${HALF}, size)`,
      lodash: `_.times(size, ${HALF})`,
    },
  ],
  repeat: [
    'nothing',
    {
      millrace: 'Stream.repeat(0.5, size)',
      'lazy.js': 'Lazy.repeat(0.5, size)',
      array: 'Array(size).fill(0.5)',
    },
  ],
  'static-concat': [
    'floats',
    { millrace: 'Stream.concat(source, source)', 'array lazy.js iterare': '$.concat(source)' },
    SYNC,
  ],
  'static-concat-generators': [
    'floats',
    {
      millrace: `Stream.concat(${OTHER}, [1])`,
      streaming: 'S.concat($, [1])',
      'iter-ops': 'O.pipeAsync($, O.concat([1]))',
    },
    ASYNC,
  ],
  'static-zip': [
    'floats',
    {
      millrace: 'Stream.zip($, source)',
      iterare: 'zip(source, source)',
      'lazy.js': '$.zip(source)',
      'iter-ops': 'O.pipeAsync($, O.zip(source))',
    },
    adding('x[0] * x[1]'),
  ],
  // Whole numbers add up alike in any order.
  merge: [
    'words',
    {
      millrace: `Stream.merge(${OTHER}, inputs.generate(['a']))`,
      streaming: "S.parallelMerge($, inputs.generate(['a']))",
    },
    ASYNC,
  ],
};
