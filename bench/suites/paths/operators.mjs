import { ASYNC, adding, inOrder, piped } from './notation.mjs';

const SCALE = '(x) => x * 1.25 + 0.5';
const IS_LONG = '(x) => x.length > 4';
const BOTH = '(x) => [x.level, x.id]';
const IS_LOW = '(x) => x < 1000';
const RUNNING = '(total, x) => total + x';
const WATCH = '(x) => { inputs.stations.latest = x; }';
const STATION = '(x) => x.station';
const PRODUCT = '(x, y) => x * y';
const ASCENDING = '(a, b) => a - b';
const SETTLED = '(x) => Promise.resolve(x.length)';
const INNER = 'async (x) => [x.level, x.id]';
const SIGNAL = 'new AbortController().signal';
const ITEM = adding('x');

export const operators = {
  map: [
    'floats',
    {
      'millrace array lazy.js iterare': `$.map(${SCALE})`,
      'iter-ops': piped(`map(${SCALE})`),
      streaming: `S.map(${SCALE}, $)`,
    },
  ],
  filter: [
    'words',
    {
      'millrace array lazy.js iterare': `$.filter(${IS_LONG})`,
      'iter-ops': piped(`filter(${IS_LONG})`),
      streaming: `S.filter(${IS_LONG}, $)`,
    },
  ],
  flatMap: [
    'rows',
    {
      'millrace native': `$.flatMap(${BOTH})`,
      lodash: `_.flatMap($, ${BOTH})`,
      'iter-ops': piped(`map(${BOTH})`, 'spread()'),
    },
    ITEM,
  ],
  flat: [
    'pairs',
    { millrace: '$.flat()', lodash: '_.flatten($)', iterare: '$.flatten()', 'iter-ops': piped('spread()') },
    ITEM,
  ],
  take: [
    'words',
    {
      'millrace lazy.js iterare': '$.take(size - 1)',
      'iter-ops': piped('take(size - 1)'),
      streaming: 'S.take(size - 1, $)',
    },
  ],
  drop: [
    'words',
    { 'millrace lazy.js iterare': '$.drop(3)', 'iter-ops': piped('skip(3)'), streaming: 'S.drop(3, $)' },
  ],
  takeWhile: [
    'floats',
    {
      'millrace lazy.js': `$.takeWhile(${IS_LOW})`,
      lodash: `_.takeWhile($, ${IS_LOW})`,
      'iter-ops': piped(`takeWhile(${IS_LOW})`),
      streaming: `S.takeWhile(${IS_LOW}, $)`,
    },
  ],
  dropWhile: [
    'floats',
    {
      millrace: '$.dropWhile((x) => x < 700)',
      'es-toolkit': 'E.dropWhile($, (x) => x < 700)',
      lodash: '_.dropWhile($, (x) => x < 700)',
      'iter-ops': piped('skipWhile((x) => x < 700)'),
    },
  ],
  chunk: [
    'words',
    {
      'millrace lazy.js': '$.chunk(50)',
      lodash: '_.chunk($, 50)',
      'iter-ops': piped('page(50)'),
      streaming: 'S.batch(50, $)',
    },
    adding('x.length + x[0].length'),
  ],
  window: [
    'floats',
    {
      millrace: '$.window(4)',
      'lazy.js': '$.consecutive(4)',
      array: '((all) => all.slice(3).map((_, start) => all.slice(start, start + 4)))($)',
    },
    adding('x[0] * x[3]'),
  ],
  scan: [
    'floats',
    {
      millrace: `$.scan(${RUNNING}, 0)`,
      'es-toolkit': `E.scan($, ${RUNNING}, 0)`,
      array: '((total) => $.map((x) => (total += x)))(0)',
      'iter-ops': piped('map((x, _, state) => (state.total = (state.total ?? 0) + x))'),
    },
  ],
  tap: [
    'rows',
    {
      'millrace lazy.js': `$.tap(${WATCH})`,
      iterare: `$.map((x) => { (${WATCH})(x); return x; })`,
      'iter-ops': piped(`tap(${WATCH})`),
      streaming: `S.tap(${WATCH}, $)`,
    },
  ],
  distinct: [
    'words',
    {
      millrace: '$.distinct()',
      lodash: '_.uniq($)',
      array: '[...new Set($)]',
      'iter-ops': piped('distinct()'),
    },
  ],
  'distinct-key': [
    'rows',
    {
      millrace: "$.distinct('station')",
      lodash: `_.uniqBy($, ${STATION})`,
      'es-toolkit': `E.uniqBy($, ${STATION})`,
      'iter-ops': piped(`distinct(${STATION})`),
    },
  ],
  concat: [
    'words',
    {
      'millrace array lazy.js iterare': "$.concat(['a'])",
      'iter-ops': piped("concat(['a'])"),
      streaming: "S.concat($, ['a'])",
    },
  ],
  zip: [
    'floats',
    {
      millrace: `$.zip(source, ${PRODUCT})`,
      array: '$.map((x, index) => x * source[index])',
      'lazy.js': '$.zip(source).map(([x, y]) => x * y)',
      'iter-ops': piped('zip(source)', 'map(([x, y]) => x * y)'),
    },
  ],
  sort: ['floats', { millrace: `$.sort(${ASCENDING})`, array: `$.toSorted(${ASCENDING})` }, inOrder('x')],
  aggregate: [
    'floats',
    {
      millrace: `$.aggregate(0, ${RUNNING})`,
      'array lazy.js': `[$.reduce(${RUNNING}, 0)]`,
      'iter-ops': piped(`reduce(${RUNNING}, 0)`),
    },
  ],
  pipe: [
    'floats',
    {
      millrace: `$.pipe((items) => items.map(${SCALE}))`,
      'array lazy.js iterare': `$.map(${SCALE})`,
      'iter-ops': piped(`map(${SCALE})`),
      streaming: `S.map(${SCALE}, $)`,
    },
  ],

  'map-awaited': [
    'words',
    {
      millrace: `$.map(${SETTLED})`,
      'iter-ops': piped(`map(${SETTLED})`, 'wait()'),
      streaming: `S.map(${SETTLED}, $)`,
    },
    { ...ASYNC, ...ITEM },
  ],
  'map-concurrent': [
    'words',
    {
      millrace: `$.map(${SETTLED}, { concurrency: 8 })`,
      streaming: `S.parallelMap(8, ${SETTLED}, $)`,
      'p-map': `pMapIterable($, ${SETTLED}, { concurrency: 8 })`,
    },
    { ...ASYNC, ...ITEM },
  ],
  'map-unordered': [
    'words',
    {
      millrace: `$.map(${SETTLED}, { concurrency: 8, ordered: false })`,
      streaming: `S.transform(8, ${SETTLED}, $)`,
      'iter-ops': piped(`map(${SETTLED})`, 'waitRace(8)'),
    },
    { ...ASYNC, ...ITEM },
  ],
  'flatMap-concurrent': [
    'rows',
    { millrace: `$.flatMap(${INNER}, { concurrency: 8 })`, streaming: `S.parallelFlatMap(8, ${INNER}, $)` },
    { ...ASYNC, ...ITEM },
  ],
  'chunk-timed': [
    'words',
    { millrace: '$.chunk(50, { maxWaitMs: 60_000 })', streaming: 'S.batchWithTimeout(50, 60_000, $)' },
    { ...ASYNC, ...adding('x.length') },
  ],
  prefetch: [
    'words',
    {
      millrace: '$.prefetch(16)',
      streaming: 'S.buffer(16, $)',
      node: 'Readable.from($, { highWaterMark: 16 })',
    },
    ASYNC,
  ],
  // Node's streams are the one peer that also stops behind a `next()` that never settles.
  withSignal: [
    'words',
    { millrace: `$.withSignal(${SIGNAL})`, node: `Readable.from($, { signal: ${SIGNAL} })` },
    ASYNC,
  ],
  takeUntil: [
    'words',
    { millrace: `$.takeUntil(${SIGNAL})`, node: `Readable.from($, { signal: ${SIGNAL} })` },
    ASYNC,
  ],
  catch: ['words', { millrace: '$.catch(() => [])', 'iter-ops': piped("catchError(() => '')") }, ASYNC],
  toReadableStream: [
    'words',
    { millrace: 'Stream.from($.toReadableStream())', node: 'ReadableStream.from($)' },
    ASYNC,
  ],
};
