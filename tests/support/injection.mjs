// Ends a concurrent chain in every way, at every event of its run.
import assert from 'node:assert/strict';
import { AsyncStream } from 'millrace';
import { assertRejectsExactly } from './assertions.mjs';
import { AsyncRecorder } from './async-recorder.mjs';
import { loggingTarget } from './controlled.mjs';
import { abortListenersOf, assertLeavesNothing } from './leaks.mjs';

const INPUT = [1, 2, 3, 4];
const ascending = (items) => items.toSorted((left, right) => left - right);

async function failWith({ stream, recorder }, consume) {
  await assert.rejects(consume(stream), (error) => error === recorder.injectedErrors[0]);
}

/** Each runs the stream, and calls `interruptWith` to say what must happen at the chosen event. */
const endings = {
  'an error': {
    faults: (position) => ({ failAt: position }),
    lastCall: /^abort/,
    run: (trial) => failWith(trial, (stream) => stream.toArray()),
  },
  'an error and failing closes': {
    faults: (position) => ({ failAt: position, failCloses: true }),
    lastCall: /^abort/,
    run: (trial) => failWith(trial, (stream) => stream.toArray()),
  },
  'an early exit': {
    lastCall: /^close/,
    async run({ stream, interruptWith }) {
      const iterator = stream[Symbol.asyncIterator]();
      let closing;
      interruptWith(() => {
        closing = Promise.resolve().then(() => iterator.return());
      });
      while (!(await iterator.next()).done);
      assert.deepEqual(await closing, { value: undefined, done: true });
    },
  },
  'an abort': {
    lastCall: /^abort/,
    isHurried: true,
    run({ stream, controller, interruptWith }) {
      const reason = new Error('aborted');
      interruptWith(() => controller.abort(reason));
      return assertRejectsExactly(stream.withSignal(controller.signal).toArray(), reason);
    },
  },
  takeUntil: {
    lastCall: /^close/,
    isHurried: true,
    async run({ stream, controller, interruptWith, assertPartOfOutput }) {
      interruptWith(() => controller.abort());
      assertPartOfOutput(await stream.takeUntil(controller.signal).toArray());
    },
  },
};

function prepare(steps, seed, position, faults) {
  let interrupt;
  const onEvent = (reached) => reached === position && interrupt?.();
  const recorder = new AsyncRecorder({ ...faults, seed, concurrent: true, onEvent });
  const kit = { recorder, emitters: [] };
  const target = loggingTarget();
  const output = steps.reduce((items, step) => step.expect(items), INPUT);
  const shuffles = steps.some((step) => step.shuffles);
  return {
    ...kit,
    target,
    output,
    controller: new AbortController(),
    stream: steps
      .reduce((stream, step) => step.apply(stream, kit), AsyncStream.from(recorder.iterator(INPUT)))
      .tee(target),
    interruptWith(action) {
      interrupt = action;
    },
    assertPartOfOutput(items) {
      if (!shuffles) assert.deepEqual(items, output.slice(0, items.length));
      else if (items.length === output.length) assert.deepEqual(ascending(items), ascending(output));
      else assert.ok(items.every((item) => output.includes(item)));
    },
  };
}

async function assertEndsCleanly(trial, { run, lastCall, isHurried }) {
  const { recorder, target, controller, emitters } = trial;
  await assertLeavesNothing(async () => {
    await run(trial);
    const eventsAtEnd = recorder.log.length;
    if (!isHurried) assert.deepEqual(recorder.breaches, []);
    await recorder.allAnswered();
    const lateWork = recorder.log.slice(eventsAtEnd).filter((event) => !event.endsWith('.return'));
    assert.deepEqual(lateWork, [], 'work began after the run had ended');
    assert.deepEqual(recorder.breaches, []);
  });
  assert.deepEqual(abortListenersOf(controller.signal), []);
  assert.deepEqual(
    emitters.flatMap((emitter) => emitter.eventNames()).filter((name) => name !== 'newListener'),
    [],
  );
  assert.deepEqual(
    target.log.filter((call) => !call.startsWith('write')).length,
    2,
    `the target saw ${target.log}`,
  );
  assert.match(target.log.at(-1), lastCall);
}

const taking = (count) => ({
  lastCall: /^close/,
  async run({ stream, output, assertPartOfOutput }) {
    const items = await stream.take(count).toArray();
    assert.equal(items.length, Math.min(count, output.length));
    assertPartOfOutput(items);
  },
});

export async function assertEveryEndingIsClean(steps, seed) {
  async function attempt(title, ending, position) {
    const trial = prepare(steps, seed, position, ending.faults?.(position));
    try {
      await assertEndsCleanly(trial, ending);
    } catch (cause) {
      const chain = steps.map((step) => step.title).join(' → ');
      throw new Error(`Seed ${seed}, ${title}: ${chain}\n${trial.recorder.log.join(' ')}\n${cause.message}`, {
        cause,
      });
    }
    return trial;
  }

  const { recorder, output } = await attempt('a whole run', taking(Infinity));
  for (let count = 1; count <= output.length; count++) await attempt(`take(${count})`, taking(count));
  for (const [title, ending] of Object.entries(endings)) {
    for (const position of recorder.log.keys())
      await attempt(`${title} at event ${position}`, ending, position);
  }
}
