import { EventEmitter } from 'node:events';
import { AsyncStream } from 'millrace';

const same = (items) => items;
const plusTen = (item) => item + 10;
const withSuccessor = (item) => [item, item + 1];

const inEachOrder = (makeRow) =>
  [true, false].map((ordered) => {
    const row = makeRow({ concurrency: 3, ordered });
    return { ...row, title: `${ordered ? 'ordered' : 'unordered'} ${row.title}`, shuffles: !ordered };
  });

function emitterOf(items, emitters) {
  const emitter = new EventEmitter();
  emitters.push(emitter);
  const emitFrom = (position) => {
    if (position === items.length) emitter.emit('end');
    else if (emitter.emit('item', items[position])) setImmediate(emitFrom, position + 1);
  };
  emitter.once('newListener', () => setImmediate(emitFrom, 0));
  return emitter;
}

/**
 * Steps that do several things at once, from numbers to numbers. `apply(stream, { recorder, emitters })` adds one,
 * and `expect(items)` is what it makes of the items, in that order unless it `shuffles`.
 */
export const concurrentSteps = [
  ...inEachOrder((options) => ({
    title: 'map',
    apply: (stream, { recorder }) => stream.map(recorder.callback('map', plusTen), options),
    expect: (items) => items.map(plusTen),
  })),
  ...inEachOrder((options) => ({
    title: 'flatMap',
    apply: (stream, { recorder }) =>
      stream.flatMap(
        recorder.callback('flatMap', (item) =>
          recorder[item % 2 ? 'iterator' : 'iterable'](withSuccessor(item)),
        ),
        options,
      ),
    expect: (items) => items.flatMap(withSuccessor),
  })),
  {
    title: 'merge',
    shuffles: true,
    apply: (stream, { recorder }) =>
      AsyncStream.merge(recorder.iterator([7, 8]), stream, recorder.iterable([9])),
    expect: (items) => [...items, 7, 8, 9],
  },
  {
    title: 'merge with events',
    shuffles: true,
    apply: (stream, { emitters }) =>
      AsyncStream.merge(stream, AsyncStream.fromEvents(emitterOf([5, 6], emitters), 'item', { end: 'end' })),
    expect: (items) => [...items, 5, 6],
  },
  { title: 'prefetch', apply: (stream) => stream.prefetch(2), expect: same },
  { title: 'timed chunk', apply: (stream) => stream.chunk(2, { maxWaitMs: 60_000 }).flat(), expect: same },
  {
    title: 'catch that rethrows',
    apply: (stream) => stream.catch((error) => Promise.reject(error)),
    expect: same,
  },
  {
    title: 'one-at-a-time flatMap',
    apply: (stream, { recorder }) =>
      stream.flatMap(recorder.callback('flatMap', (item) => recorder.iterator([item]))),
    expect: same,
  },
  {
    title: 'concat of a prefetch',
    apply: (stream, { recorder }) => stream.concat(AsyncStream.from(recorder.iterable([3, 4])).prefetch(1)),
    expect: (items) => [...items, 3, 4],
  },
];
