import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { applyOperator, EXAMPLE_INPUT, EXAMPLE_SIZE, titleOf } from './operators.mjs';

/** Each gives a stream's first `count` items, and asks for no more than that. */
const readers = {
  async terminal(stream, count) {
    if (count === Infinity) return stream.toArray();
    const items = [];
    await stream.some((item) => items.push(item) === count);
    return items;
  },
  async loop(stream, count, { loop }) {
    const items = [];
    await loop(stream, (item) => items.push(item) < count);
    return items;
  },
};

const countsToStopAt = ({ output }) => [...output.map((_, index) => index + 1), Infinity];

async function assertFirstErrorSurfaces({ stream, recorder }, reading) {
  await assert.rejects(reading(stream), (error) => error === recorder.injectedErrors[0]);
  assert.deepEqual(recorder.breaches, [], recorder.injectedErrors[0].message);
}

const laws = {
  async 'gives its output'({ operator, build, read }) {
    assert.deepEqual(await read(build().stream), operator.output);
  },

  async 'touches nothing until it is pulled'({ build, read, flavour }) {
    const { stream, recorder } = build({ kind: 'iterable' });
    stream.explain();
    flavour.iteratorOf(stream);
    assert.deepEqual(recorder.log, []);
    await read(stream, 1);
    assert.equal(recorder.log[0], 'source.open');
  },

  async 'pulls only what its first item needs'({ operator, build, read }) {
    const { stream, recorder } = build();
    await read(stream, 1);
    assert.equal(recorder.count('source.next'), operator.pullsForFirst);
  },

  async 'closes each open source once, wherever the consumer stops'({ operator, build, read }) {
    for (const count of countsToStopAt(operator)) {
      const { stream, recorder } = build();
      assert.deepEqual(await read(stream, count), operator.output.slice(0, count));
      assert.deepEqual(recorder.breaches, [], `after ${count} items`);
    }
  },

  async 'under take(0), closes an iterator and leaves an iterable unopened'({ build, read }) {
    const overIterator = build();
    assert.deepEqual(await read(overIterator.stream.take(0)), []);
    assert.equal(overIterator.recorder.count('source.next'), 0);
    assert.equal(overIterator.recorder.count('source.return'), 1);

    const overIterable = build({ kind: 'iterable' });
    assert.deepEqual(await read(overIterable.stream.take(0)), []);
    assert.equal(overIterable.recorder.count('source.open'), 0);
  },

  async 'passes on the very error, wherever it is thrown, and closes the rest'({ build, read }) {
    for (const count of [1, Infinity]) {
      const clean = build();
      await read(clean.stream, count);
      for (const failAt of clean.recorder.log.keys()) {
        for (const failCloses of [false, true]) {
          await assertFirstErrorSurfaces(build({ failAt, failCloses }), (stream) => read(stream, count));
        }
      }
    }
  },

  async 'keeps no state between runs and leaves its parent as it was'({ operator, input, build, read }) {
    const { parent, stream } = build({ kind: 'iterable' });
    assert.deepEqual(await read(stream), operator.output);
    if (operator.oneShot) await assert.rejects(read(stream), { code: 'STREAM_CONSUMED' });
    else assert.deepEqual(await read(stream), operator.output);
    assert.deepEqual(await read(parent), input);
  },

  async 'refuses a second run over an iterator, and so does its parent'({ build, read }) {
    const { parent, stream } = build();
    await read(stream, 1);
    await assert.rejects(read(stream), { code: 'STREAM_CONSUMED' });
    await assert.rejects(read(parent), { code: 'STREAM_CONSUMED' });
  },
};

function subjectOf(flavour, operator, reader, seed) {
  const { Stream } = flavour;
  const input = operator.input ?? EXAMPLE_INPUT;
  return {
    flavour,
    operator,
    input,
    read: (stream, count = Infinity) => reader(stream, count, flavour),
    build({ kind = 'iterator', ...faults } = {}) {
      const recorder = flavour.recorderWith(faults, seed);
      const parent = Stream.from(recorder[kind](input, 'source'));
      return {
        recorder,
        parent,
        stream: applyOperator(parent, operator, EXAMPLE_SIZE, { Stream, recorder }),
      };
    },
  };
}

export function testOperatorLaws(flavour, operators) {
  let seeds = 0;
  for (const operator of operators) {
    for (const [readerName, reader] of Object.entries(readers)) {
      describe(`${titleOf(operator)}, read by a ${readerName}`, () => {
        for (const [title, law] of Object.entries(laws)) {
          const seed = seeds++;
          test(title, () => law(subjectOf(flavour, operator, reader, seed)));
        }
      });
    }
  }
}
