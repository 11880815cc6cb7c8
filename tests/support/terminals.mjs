import { weigh } from './weigh.mjs';

const isMultiple = (size, recorder) =>
  recorder.callback('predicate', (item) => weigh(item) % (size + 2) === 0);
const weight = (recorder) => recorder.callback('key', (item) => weigh(item) / 10);
const remainder = (size, recorder) => recorder.callback('key', (item) => weigh(item) % (size * 3 + 1));
const pairUp = (recorder) => recorder.callback('reduce', (total, item) => weigh([total, item]));

/**
 * Every terminal has a row here, which puts it at the end of random chains.
 * `args(size, recorder)` gives its arguments; `standard` ones are also native Iterator helpers, and
 * AsyncStream lacks the `syncOnly` ones.
 */
export const terminals = [
  { method: 'toArray', standard: true, args: () => [] },
  { method: 'forEach', standard: true, args: (_, recorder) => [recorder.callback('forEach', () => false)] },
  { method: 'reduce', standard: true, args: (size, recorder) => [pairUp(recorder), size] },
  { method: 'reduce', variant: 'without a seed', standard: true, args: (_, recorder) => [pairUp(recorder)] },
  { method: 'some', standard: true, args: (size, recorder) => [isMultiple(size, recorder)] },
  {
    method: 'every',
    standard: true,
    args: (size, recorder) => [recorder.callback('predicate', (item) => weigh(item) % (size + 2))],
  },
  { method: 'find', standard: true, args: (size, recorder) => [isMultiple(size, recorder)] },
  { method: 'find', variant: 'without a predicate', args: () => [] },
  { method: 'first', args: () => [] },
  { method: 'last', args: () => [] },
  { method: 'count', args: () => [] },
  { method: 'includes', args: (size) => [size] },
  { method: 'join', args: (size) => (size === 0 ? [] : ['-'.repeat(size - 1)]) },
  { method: 'toSet', args: () => [] },
  { method: 'toMap', args: (size, recorder) => [remainder(size, recorder)] },
  {
    method: 'toMap',
    variant: 'with values',
    args: (_, recorder) => [recorder.callback('key', (_, index) => index), recorder.callback('value', weigh)],
  },
  { method: 'toGroups', args: (size, recorder) => [remainder(size, recorder)] },
  { method: 'to', args: (_, recorder) => [recorder.callback('write', () => false)] },
  { method: 'toSync', syncOnly: true, args: (_, recorder) => [recorder.callback('write', () => false)] },
  { method: 'sum', args: (_, recorder) => [weight(recorder)] },
  { method: 'average', args: (_, recorder) => [weight(recorder)] },
  { method: 'min', args: (_, recorder) => [weight(recorder)] },
  { method: 'max', args: (_, recorder) => [weight(recorder)] },
];
