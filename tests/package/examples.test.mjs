import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from '../support/processes.mjs';

async function linesPrintedBy(path) {
  const { stdout, stderr } = await runScript(path);
  assert.equal(stderr, '');
  return stdout.trimEnd().split('\n');
}

test('the paged API is read once a page, in order and four pages at a time at most', async () => {
  const [total, traffic, firstThree] = await linesPrintedBy('examples/paged-api.mjs');
  assert.equal(total, 'Total of all orders: 49500');
  assert.match(traffic, /^Requests: 40, at most [1-4] at once$/);
  assert.equal(firstThree, 'The first three orders of 98 or more: 27, 54, 127');
});

test('the TCP server stores every line in order, commits and exits', async () => {
  const printed = await linesPrintedBy('examples/tcp-server.mjs');
  const stored = printed.slice(0, -2).flatMap((batch) => batch.replace(/^Stored \d: /, '').split(', '));
  for (const client of ['north', 'east', 'south']) {
    assert.deepEqual(
      stored.filter((line) => line.startsWith(client)),
      [0, 1, 2, 3].map((index) => `${client} ${index}`),
    );
  }
  assert.deepEqual(printed.slice(-2), [
    'The journal is committed.',
    'Shut down after 12 lines from 3 clients.',
  ]);
});
