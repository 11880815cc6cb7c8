import assert from 'node:assert/strict';
import { chunksOf, everyCut, outcomeOf } from './inputs.mjs';

const faultOf = ({ name, code, line, column, message }) => ({ name, code, line, column, message });

/** With `skipping`, a bad record's fault stands among the items, at the moment when it was reported. */
async function eventsOf(read, input, { skipping, ...options }) {
  const events = [];
  if (skipping) options.onBadRecord = (error) => void events.push(faultOf(error));
  const { error } = await outcomeOf(read(input, options).tap((item) => void events.push(item)));
  return { items: events, error: error && faultOf(error) };
}

/**
 * Makes a function that reads data in memory, then in two chunks at every cut and a byte at a time. It asserts that
 * all agree down to the words of an error, and gives their `{ items, error }`.
 */
export function atEveryCut(parse, read) {
  return async (data, options = {}) => {
    const bytes = Buffer.from(data);
    const whole = await eventsOf(parse, data, options);
    for (const chunks of [...everyCut(bytes), chunksOf(bytes, 1)]) {
      const firstChunk = chunks[0]?.length;
      assert.deepEqual({ firstChunk, ...(await eventsOf(read, chunks, options)) }, { firstChunk, ...whole });
    }
    return whole;
  };
}
