import { limitItems } from './limits.js';

type Callback = (...args: unknown[]) => unknown;

interface ArrayStep {
  /** The label, where it differs from the chain's. `$` stands for the arguments. */
  code?: string;
  run(items: unknown[], ...args: never[]): unknown;
}

const native = (name: string, code?: string): ArrayStep => ({
  code,
  run: (items, ...args) => Reflect.get(items, name).apply(items, args),
});

function firstFailure(items: unknown[], test: Callback): number {
  const index = items.findIndex((item, position) => !test(item, position));
  return index === -1 ? items.length : index;
}

const slices = (items: unknown[], length: number, size: number, stride: number) =>
  Array.from({ length }, (_, index) => {
    limitItems(index * size, 'Still copying slices');
    return items.slice(index * stride, index * stride + size);
  });

const take: ArrayStep = { code: '.slice(0, $)', run: (items, count: number) => items.slice(0, count) };

/** What a programmer would write for each step with Array methods alone. */
export const ARRAY_STEPS = new Map<string, ArrayStep>(
  Object.entries({
    map: native('map'),
    filter: native('filter'),
    flatMap: {
      // Array's flatMap opens only arrays, where a stream's opens any iterable.
      run(items, expand: Callback) {
        let held = 0;
        const hold = (item: unknown) => {
          limitItems(++held, 'Still filling the array of flatMap()');
          return item;
        };
        return items.flatMap((item, index) => Array.from(expand(item, index) as Iterable<unknown>, hold));
      },
    },
    flat: native('flat'),
    take,
    limit: take,
    drop: native('slice', '.slice($)'),
    takeWhile: {
      code: '.slice(0, first to fail $)',
      run: (items, test: Callback) => items.slice(0, firstFailure(items, test)),
    },
    dropWhile: {
      code: '.slice(first to fail $)',
      run: (items, test: Callback) => items.slice(firstFailure(items, test)),
    },
    chunk: {
      code: '.slice() for each $',
      run: (items, size: number) => slices(items, Math.ceil(items.length / size), size, size),
    },
    window: {
      code: '.slice(i, i + $) for each i',
      run: (items, size: number) => slices(items, items.length - size + 1, size, 1),
    },
    scan: {
      code: '.map(running $)',
      run(items, combine: Callback, seed: unknown) {
        let state = seed;
        return items.map((item, index) => {
          state = combine(state, item, index);
          return state;
        });
      },
    },
    tap: {
      code: '.forEach($)',
      run(items, action: Callback) {
        items.forEach(action);
        return items;
      },
    },
    distinct: {
      code: '.filter(not seen before)',
      run(items, key: Callback = (item) => item) {
        const seen = new Set();
        return items.filter((item, index) => seen.size < seen.add(key(item, index)).size);
      },
    },
    sort: native('toSorted', '.toSorted($)'),
    first: { code: '.at(0)', run: (items) => items.at(0) },
    last: { code: '.at(-1)', run: (items) => items.at(-1) },
    find: { run: (items, test: Callback = () => true) => items.find(test) },
    some: native('some'),
    every: native('every'),
    includes: native('includes'),
    reduce: native('reduce'),
    forEach: native('forEach'),
    join: native('join'),
    count: { code: '.length', run: (items) => items.length },
    sum: {
      code: '.reduce((a, b) => a + b, 0)',
      run: (items, key: Callback = (item) => item) =>
        items.reduce<number>((sum, item, index) => sum + ((key(item, index) ?? 0) as number), 0),
    },
    toArray: { code: '// already an array', run: (items) => items },
    toSet: { code: 'new Set(…)', run: (items) => new Set(items) },
  } satisfies Record<string, ArrayStep>),
);
