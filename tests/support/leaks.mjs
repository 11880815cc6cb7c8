import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { nextTurn } from './turns.mjs';

const countTimers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;

export const abortListenersOf = (signal) => getEventListeners(signal, 'abort');

/** Asserts that `action` leaves no timer running and no rejection unhandled. */
export async function assertLeavesNothing(action) {
  const timersBefore = countTimers();
  const unhandled = [];
  const onUnhandled = (reason) => unhandled.push(reason);
  process.on('unhandledRejection', onUnhandled);
  try {
    await action();
    await nextTurn();
  } finally {
    process.off('unhandledRejection', onUnhandled);
  }
  assert.deepEqual(unhandled, []);
  assert.ok(countTimers() <= timersBefore, 'a timer was left running');
}
