// Run as a process of its own, which any timer or handle left behind would keep alive.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { AsyncStream, configure } from 'millrace';
import { assertRejectsExactly } from '../support/assertions.mjs';
import { counter } from '../support/controlled.mjs';

const HOUR = 3_600_000;
const failure = new Error('the run must end');

configure({ engine: process.argv[2] });

const server = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
await once(server, 'listening');

/** Waits for a socket, a timer, a callback and a source, none of which will ever move, and for `trigger`. */
async function stuckStream(trigger) {
  const silentSocket = connect(server.address().port, '127.0.0.1');
  await once(silentSocket, 'connect');
  return AsyncStream.merge(
    silentSocket,
    AsyncStream.from(counter(1)).chunk(2, { maxWaitMs: HOUR }),
    AsyncStream.range(9).map((item, _, signal) => sleep(HOUR, item, { signal }), { concurrency: 3 }),
    AsyncStream.range(9).map((item, _, signal) => sleep(HOUR, item, { signal })),
    AsyncStream.from(counter(0)).prefetch(4),
    () => sleep(1).then(trigger),
  );
}

const endings = {
  async error() {
    await assertRejectsExactly((await stuckStream(() => Promise.reject(failure))).toArray(), failure);
  },
  async exit() {
    assert.equal(await (await stuckStream(() => ['item'])).first(), 'item');
  },
  async abort() {
    const { stream, signal } = await streamThatAborts();
    await assertRejectsExactly(stream.withSignal(signal).toArray(), failure);
  },
  async takeUntil() {
    const { stream, signal } = await streamThatAborts();
    assert.deepEqual(await stream.takeUntil(signal).toArray(), []);
  },
};

async function streamThatAborts() {
  const controller = new AbortController();
  const stream = await stuckStream(() => {
    controller.abort(failure);
    return [];
  });
  return { stream, signal: controller.signal };
}

for (const [title, end] of Object.entries(endings)) {
  await end();
  console.log(title);
}
server.close();
