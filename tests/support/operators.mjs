import { column, described, literal, operation } from './plans.mjs';
import { weigh } from './weigh.mjs';

export const EXAMPLE_SIZE = 2;
export const EXAMPLE_INPUT = [1, 2, 3, 4, 5];

function innerSource(value, { Stream, recorder }) {
  const items = [value, value + 10, value + 20].slice(0, value % 4);
  const kinds = [
    () => items,
    () => recorder.iterator(items),
    () => recorder.iterable(items),
    () => recorder.generator(items),
    () => new Set(items),
    () => Stream.from(items).map(recorder.callback('inner map', (item) => item)),
    () => Stream.from(recorder.iterator([...items, 0])).take(items.length),
  ];
  return kinds[value % kinds.length]();
}

const tens = (length) => Array.from({ length }, (_, index) => (index + 1) * 10);

const itemModulo = (divisor) => operation('mod', column(), literal(divisor));

// Text and lists have a `length` and numbers lack one, so each kind of item in a random chain fares differently.
const SIZED_INPUT = [7, 'a', 8, 'bcd', 'ef'];

/**
 * Every operator has a row here, which puts it under the laws and into the random chains.
 *
 * - `args(size, { Stream, recorder })`: its arguments, for a `size` from 0 to 4.
 * - `output`: what it makes of `input` (by default EXAMPLE_INPUT) at EXAMPLE_SIZE.
 * - `pullsForFirst`: how often it calls the source's `next()` for the first item of that output.
 * - `standard`: the native Iterator helpers have it too.
 * - `oneShot`: an argument is an iterator, so the stream runs only once.
 */
export const operators = [
  {
    method: 'map',
    standard: true,
    args: (size, { recorder }) => [recorder.callback('map', (item, index) => weigh(item) * size + index)],
    output: [2, 5, 8, 11, 14],
    pullsForFirst: 1,
  },
  {
    method: 'filter',
    standard: true,
    // Numbers, because a predicate's result need only be truthy.
    args: (size, { recorder }) => [recorder.callback('filter', (item) => (weigh(item) + size) % (size + 1))],
    output: [2, 3, 5],
    pullsForFirst: 2,
  },
  {
    method: 'flatMap',
    variant: 'to arrays',
    standard: true,
    args: (size, { recorder }) => [
      recorder.callback('flatMap', (item, index) => [item, index].slice(0, size)),
    ],
    output: [1, 0, 2, 1, 3, 2, 4, 3, 5, 4],
    pullsForFirst: 1,
  },
  {
    method: 'flatMap',
    variant: 'to every kind of source',
    standard: true,
    args: (size, kit) => [kit.recorder.callback('flatMap', (item) => innerSource(weigh(item) + size, kit))],
    input: [2, 3, 4, 5, 7, 8, 9],
    output: [5, 6, 16, 7, 17, 27, 9, 10, 20, 11, 21, 31],
    pullsForFirst: 2,
  },
  {
    method: 'flat',
    args: () => [],
    input: [[], [1, [2]], 3, 'ab', new Set([4])],
    output: [1, [2], 3, 'ab', 4],
    pullsForFirst: 2,
  },
  { method: 'take', standard: true, args: (size) => [size], output: [1, 2], pullsForFirst: 1 },
  { method: 'limit', args: (size) => [size * 2], output: [1, 2, 3, 4], pullsForFirst: 1 },
  { method: 'drop', standard: true, args: (size) => [size], output: [3, 4, 5], pullsForFirst: 3 },
  {
    method: 'takeWhile',
    args: (size, { recorder }) => [recorder.callback('takeWhile', (item) => weigh(item) % (size + 2))],
    output: [1, 2, 3],
    pullsForFirst: 1,
  },
  {
    method: 'dropWhile',
    args: (size, { recorder }) => [recorder.callback('dropWhile', (item) => weigh(item) % (size + 1))],
    output: [3, 4, 5],
    pullsForFirst: 3,
  },
  { method: 'chunk', args: (size) => [size || 1], output: [[1, 2], [3, 4], [5]], pullsForFirst: 2 },
  {
    method: 'window',
    args: (size) => [size || 1],
    input: [1, 2, 3],
    output: [
      [1, 2],
      [2, 3],
    ],
    pullsForFirst: 2,
  },
  {
    method: 'scan',
    args: (size, { recorder }) => [recorder.callback('scan', (total, item) => total + weigh(item)), size],
    output: [3, 5, 8, 12, 17],
    pullsForFirst: 1,
  },
  {
    method: 'tap',
    args: (_, { recorder }) => [recorder.callback('tap', () => 'ignored')],
    output: EXAMPLE_INPUT,
    pullsForFirst: 1,
  },
  {
    method: 'tee',
    args: (_, { recorder }) => [recorder.callback('tee', () => 'ignored')],
    output: EXAMPLE_INPUT,
    pullsForFirst: 1,
  },
  { method: 'distinct', args: () => [], input: [1, 1, 2, 1, 3], output: [1, 2, 3], pullsForFirst: 1 },
  {
    method: 'distinct',
    variant: 'by key',
    args: (size, { recorder }) => [recorder.callback('distinct', (item) => weigh(item) % (size + 1))],
    output: [1, 2, 3],
    pullsForFirst: 1,
  },
  {
    method: 'concat',
    args: (size, { Stream, recorder }) => [
      recorder.iterable(tens(size)),
      [],
      Stream.from(recorder.iterable([6])).map(recorder.callback('appended map', (item) => item + 1)),
    ],
    output: [1, 2, 3, 4, 5, 10, 20, 7],
    pullsForFirst: 1,
  },
  {
    method: 'concat',
    variant: 'with an iterator',
    oneShot: true,
    args: (size, { recorder }) => [recorder.iterator(tens(size))],
    output: [1, 2, 3, 4, 5, 10, 20],
    pullsForFirst: 1,
  },
  {
    method: 'zip',
    variant: 'with a shorter iterable',
    args: (size, { recorder }) => [recorder.iterable(tens(size))],
    output: [
      [1, 10],
      [2, 20],
    ],
    pullsForFirst: 1,
  },
  {
    method: 'zip',
    variant: 'with a longer iterator, combined',
    oneShot: true,
    args: (size, { recorder }) => [
      recorder.iterator(tens(size * 4)),
      recorder.callback('combine', (left, right) => weigh(left) + right),
    ],
    output: [11, 22, 33, 44, 55],
    pullsForFirst: 1,
  },
  {
    method: 'zip',
    variant: 'with an array',
    args: (size) => [tens(size)],
    output: [
      [1, 10],
      [2, 20],
    ],
    pullsForFirst: 1,
  },
  {
    method: 'zip',
    variant: 'with a stream',
    oneShot: true,
    args: (size, { Stream, recorder }) => [
      Stream.from(recorder.iterator(tens(6)))
        .map(recorder.callback('right map', (item) => item + 1))
        .take(size),
    ],
    output: [
      [1, 11],
      [2, 21],
    ],
    pullsForFirst: 1,
  },
  {
    method: 'sort',
    // Not recorded, because the order of comparisons is the host's.
    args: (size) => [(left, right) => (weigh(left) % (size + 1)) - (weigh(right) % (size + 1))],
    output: [3, 1, 4, 2, 5],
    pullsForFirst: 6,
  },
  {
    method: 'aggregate',
    args: (size, { recorder }) => [
      size,
      recorder.callback('aggregate', (total, item) => total + weigh(item)),
    ],
    output: [17],
    pullsForFirst: 6,
  },
  {
    method: 'pipe',
    args: (size) => [(stream) => stream.drop(1).take(size)],
    output: [2, 3],
    pullsForFirst: 2,
  },
  {
    method: 'where',
    args: (size) => [described(operation('ne', itemModulo(size + 1), literal(1)))],
    output: [2, 3, 5],
    pullsForFirst: 2,
  },
  {
    method: 'whereNull',
    args: () => ['length'],
    input: SIZED_INPUT,
    output: [7, 8],
    pullsForFirst: 1,
  },
  {
    method: 'whereNotNull',
    args: () => ['length'],
    input: SIZED_INPUT,
    output: ['a', 'bcd', 'ef'],
    pullsForFirst: 2,
  },
  {
    method: 'map',
    variant: 'by an expression',
    args: (size) => [described(operation('mul', column(), literal(size)))],
    output: [2, 4, 6, 8, 10],
    pullsForFirst: 1,
  },
  {
    method: 'select',
    args: () => ['length'],
    input: SIZED_INPUT,
    output: [null, 1, null, 3, 2].map((length) => ({ length })),
    pullsForFirst: 1,
  },
  {
    method: 'orderBy',
    args: (size, { recorder }) => [
      described({ desc: recorder.callback('orderBy', (item) => weigh(item) % (size + 1)) }),
      'length',
    ],
    output: [2, 5, 1, 4, 3],
    pullsForFirst: 6,
  },
  {
    method: 'groupBy',
    args: (_, { recorder }) => [
      'length',
      described({
        aggregates: [
          ['size', 'count'],
          ['weight', 'sum', recorder.callback('sum', weigh)],
        ],
      }),
    ],
    input: [7, [1], 8],
    output: [
      { length: null, size: 2, weight: 15 },
      { length: 1, size: 1, weight: 1 },
    ],
    pullsForFirst: 4,
  },
  {
    method: 'lookup',
    oneShot: true,
    args: (size, { recorder }) => [
      recorder.iterator(tens(size).map((ten) => ten / 10)),
      { on: recorder.callback('on', (item) => weigh(item) % 3), as: 'match', required: size === 3 },
    ],
    input: [{ id: 1 }, { id: 3 }],
    output: [
      { id: 1, match: 1 },
      { id: 3, match: null },
    ],
    pullsForFirst: 1,
  },
];

const passing = (row) => ({ output: EXAMPLE_INPUT, pullsForFirst: 1, ...row });
const neverAborted = () => [new AbortController().signal];

/** What only AsyncStream has and reads nothing ahead, with arguments that never set it off. */
export const asyncOperators = [
  passing({ method: 'toAsync', args: () => [] }),
  passing({ method: 'withSignal', args: neverAborted }),
  passing({ method: 'takeUntil', args: neverAborted }),
  passing({ method: 'catch', variant: 'that rethrows', args: () => [(error) => Promise.reject(error)] }),
  {
    method: 'chunk',
    variant: 'with time to spare',
    args: (size) => [size || 1, { maxWaitMs: 60_000 }],
    output: [[1, 2], [3, 4], [5]],
    pullsForFirst: 2,
  },
];

export function titleOf({ method, variant }) {
  return variant === undefined ? method : `${method} ${variant}`;
}

export function applyOperator(stream, operator, size, kit) {
  return stream[operator.method](...operator.args(size, kit));
}
