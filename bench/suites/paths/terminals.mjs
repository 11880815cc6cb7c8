import { ASYNC, pipedValue, SYNC } from './notation.mjs';

const LEVEL = '(x) => x.level';
const IS_LAST = '(x) => x === source[size - 1]';
const IS_MISSING = '(x) => x.length > 9';
const LONGER = '(a, b) => (b.length > a.length ? b : a)';
const ADD_LEVEL = '(sum, x) => sum + x.level';
const INITIAL = '(x) => x[0]';

/** Code that calls `visit` for each row, and whose answer is the total of their levels. */
const visiting = (code, wait = '') =>
  `(${wait && 'async '}() => { const state = { sum: 0 }; const visit = (x) => { state.sum += x.level; }; ${wait}${code}; return state.sum; })()`;
const awaited = (code) => visiting(code, 'await ');
const WRITABLE = 'new Writable({ objectMode: true, write(x, _, done) { visit(x); done(); } })';
const WEB_WRITABLE = 'new WritableStream({ write: visit })';
const EACH = { 'array lazy.js': visiting('$.forEach(visit)') };
const EACH_AWAITED = {
  streaming: awaited('S.consume(S.tap(visit, $))'),
  'iter-ops': awaited(pipedValue('tap(visit)', 'drain()')),
};

/** The value of a tee after a run, beside peers that reach the same answer with a terminal. */
const teed = (tee) => `((tee) => inputs.after($.tee(tee).count(), () => tee.value))(${tee})`;

export const terminals = {
  first: [
    'words',
    { 'millrace lazy.js': '$.first()', iterare: '$.next().value', 'iter-ops': 'O.pipeAsync($).first' },
    { isQuick: true },
  ],
  last: [
    'words',
    {
      millrace: '$.filter(Boolean).last()',
      iterare: '$.filter(Boolean).reduce((_, x) => x)',
      'lazy.js': '$.filter(Boolean).reduce((_, x) => x)',
      'iter-ops': pipedValue('filter(Boolean)', 'last()'),
    },
  ],
  min: [
    'floats',
    {
      'millrace lazy.js': '$.min()',
      lodash: '_.min($)',
      'iter-ops': pipedValue('reduce((a, b) => (b < a ? b : a))'),
    },
  ],
  max: [
    'words',
    { millrace: '$.max()', lodash: '_.max($)', 'iter-ops': pipedValue('reduce((a, b) => (b > a ? b : a))') },
  ],
  sum: [
    'rows',
    {
      millrace: "$.sum('level')",
      lodash: `_.sumBy($, ${LEVEL})`,
      'lazy.js': `$.sum(${LEVEL})`,
      streaming: `S.reduce(${ADD_LEVEL}, 0, $)`,
    },
  ],
  average: [
    'rows',
    {
      millrace: `$.average(${LEVEL})`,
      lodash: `_.meanBy($, ${LEVEL})`,
      streaming: `(await S.reduce(${ADD_LEVEL}, 0, $)) / size`,
    },
  ],
  count: [
    'words',
    {
      millrace: '$.filter(Boolean).count()',
      'lazy.js': '$.filter(Boolean).size()',
      array: '$.filter(Boolean).length',
      'iter-ops': pipedValue('count(Boolean)'),
    },
  ],
  find: [
    'floats',
    {
      millrace: `inputs.after($.find(${IS_LAST}), (found) => found.get())`,
      'array lazy.js': `$.find(${IS_LAST})`,
      'iter-ops': pipedValue(`first(${IS_LAST})`),
    },
  ],
  some: [
    'words',
    { 'millrace array lazy.js': `$.some(${IS_MISSING})`, 'iter-ops': pipedValue(`some(${IS_MISSING})`) },
  ],
  every: [
    'rows',
    {
      'millrace array lazy.js': '$.every((x) => x.level >= 0)',
      'iter-ops': pipedValue('every((x) => x.level >= 0)'),
    },
  ],
  includes: [
    'floats',
    { 'millrace array iterare': '$.includes(-0.5)', 'iter-ops': pipedValue('some((x) => x === -0.5)') },
  ],
  reduce: [
    'rows',
    {
      'millrace array lazy.js': `$.reduce(${ADD_LEVEL}, 0)`,
      streaming: `S.reduce(${ADD_LEVEL}, 0, $)`,
      'iter-ops': pipedValue(`reduce(${ADD_LEVEL}, 0)`),
    },
  ],
  'reduce-unseeded': [
    'words',
    { 'millrace array lazy.js': `$.reduce(${LONGER})`, 'iter-ops': pipedValue(`reduce(${LONGER})`) },
  ],
  forEach: ['rows', { millrace: visiting('$.forEach(visit)'), ...EACH }, SYNC],
  'forEach-awaited': ['rows', { millrace: awaited('$.forEach(visit)'), ...EACH_AWAITED }, ASYNC],
  'forEach-concurrent': [
    'rows',
    {
      millrace: awaited('$.forEach(async (x) => visit(x), { concurrency: 8 })'),
      streaming: awaited('S.consume(S.transform(8, async (x) => visit(x), $))'),
    },
    ASYNC,
  ],
  join: ['words', { 'millrace array lazy.js': "$.join(' ')" }],
  toArray: [
    'floats',
    {
      'millrace lazy.js iterare': '$.map(Math.sqrt).toArray()',
      array: '$.map(Math.sqrt)',
      streaming: 'S.collect(S.map(Math.sqrt, $))',
      'iter-ops': pipedValue('map(Math.sqrt)', 'toArray()'),
    },
  ],
  toSet: ['words', { 'millrace iterare': '$.toSet()', array: 'new Set($)' }],
  toMap: [
    'floats',
    {
      millrace: '$.toMap((x) => x, (x) => x * 2)',
      iterare: '$.map((x) => [x, x * 2]).toMap()',
      array: '$.reduce((map, x) => map.set(x, x * 2), new Map())',
    },
  ],
  toGroups: ['words', { millrace: `$.toGroups(${INITIAL})`, array: `Map.groupBy($, ${INITIAL})` }],

  'tee-count': [
    'words',
    {
      millrace: teed('Tee.count((x) => x.length > 4)'),
      'lazy.js': '$.filter((x) => x.length > 4).size()',
      'iter-ops': pipedValue('count((x) => x.length > 4)'),
    },
  ],
  'tee-collect': [
    'floats',
    { millrace: teed('Tee.collect()'), iterare: '$.toArray()', streaming: 'S.collect($)' },
  ],
  'tee-fold': [
    'rows',
    {
      millrace: teed(`Tee.fold(0, ${ADD_LEVEL})`),
      'lazy.js iterare': `$.reduce(${ADD_LEVEL}, 0)`,
      streaming: `S.reduce(${ADD_LEVEL}, 0, $)`,
    },
  ],
  'tee-unique': [
    'floats',
    {
      millrace: '$.tee(Tee.unique((x) => x)).count()',
      iterare: '$.toSet().size',
      'iter-ops': pipedValue('distinct()', 'count()'),
    },
  ],
  'tee-target': ['rows', { millrace: visiting('$.tee(Target.from(visit)).count()'), ...EACH }, SYNC],
  'to-function': [
    'rows',
    { millrace: awaited('$.to(Target.from(visit))'), ...EACH },
    { ...SYNC, isAwaited: true },
  ],
  'to-opened': [
    'rows',
    { millrace: awaited('$.to(Target.from({ open: () => ({ write: visit }) }))'), ...EACH, ...EACH_AWAITED },
    { isAwaited: true },
  ],
  'to-teed-target': [
    'rows',
    { millrace: awaited('$.to(Target.from(visit).tee(Tee.count()))'), ...EACH, ...EACH_AWAITED },
    { isAwaited: true },
  ],
  'to-writable': [
    'rows',
    { millrace: awaited(`$.to(Target.from(${WRITABLE}))`), node: awaited(`pipeline($, ${WRITABLE})`) },
    { isAwaited: true },
  ],
  'to-web-writable': [
    'rows',
    {
      millrace: awaited(`$.to(Target.from(${WEB_WRITABLE}))`),
      node: awaited(`ReadableStream.from($).pipeTo(${WEB_WRITABLE})`),
    },
    { isAwaited: true },
  ],
};
