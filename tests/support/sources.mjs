const from = (variant, makeSource, traits) => ({
  method: 'from',
  variant,
  make: (items, { Stream, recorder }) => Stream.from(makeSource(items, recorder)),
  ...traits,
});

/**
 * The ways a random chain can begin. `make(items, { Stream, recorder })` gives a finite stream.
 * `standard` ones suit the native helpers, which open an iterable at once rather than at the first pull.
 */
export const sources = [
  from('an iterator', (items, recorder) => recorder.iterator(items), { standard: true }),
  from('an iterator without return', (items, recorder) => recorder.iteratorWithoutReturn(items), {
    standard: true,
  }),
  from('a generator', (items, recorder) => recorder.generator(items), { standard: true }),
  from('an array', (items) => items, { standard: true }),
  from('an iterable', (items, recorder) => recorder.iterable(items)),
  from('a function giving an iterator', (items, recorder) => recorder.factory(items)),
  from('a function giving an iterable', (items, recorder) =>
    recorder.callback('open', () => recorder.iterable(items)),
  ),
  from('a Set', (items) => new Set(items)),
  from('a typed array', (items) => Float64Array.from(items)),
  from('a string', (items) => String.fromCodePoint(...items.map((item) => 0x1f600 + item))),
  { method: 'of', make: (items, { Stream }) => Stream.of(...items) },
  { method: 'empty', make: (_, { Stream }) => Stream.empty() },
  { method: 'range', make: (items, { Stream }) => Stream.range(items.length) },
  {
    method: 'range',
    variant: 'downwards',
    make: (items, { Stream }) => Stream.range(items.length * 2, 0, -3),
  },
  { method: 'repeat', make: (items, { Stream }) => Stream.repeat(7, items.length) },
  {
    method: 'iterate',
    make: (items, { Stream, recorder }) =>
      Stream.iterate(
        1,
        recorder.callback('iterate', (previous) => (previous * 3) % 17),
      ).take(items.length),
  },
  {
    method: 'generate',
    make: (items, { Stream, recorder }) =>
      Stream.generate(recorder.callback('generate', (index) => items[index])).take(items.length),
  },
  {
    method: 'concat',
    make: (items, { Stream, recorder }) =>
      Stream.concat(
        recorder.iterator(items.slice(0, 2)),
        items.slice(2, 4),
        recorder.iterable(items.slice(4)),
      ),
  },
  {
    method: 'zip',
    make: (items, { Stream, recorder }) =>
      Stream.zip(
        recorder.iterable(items),
        recorder.iterator(items.filter((item) => item > 0)),
        recorder.iterator([1, 2, 3, 4, 5]),
      ),
  },
];
