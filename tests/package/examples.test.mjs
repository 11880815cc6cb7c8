import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from '../support/processes.mjs';

async function linesPrintedBy(path, ...args) {
  const { stdout, stderr } = await runScript(path, ...args);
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

test('the CSV query runs in the parser, fills its progress bar and ranks the cities', async () => {
  const printed = await linesPrintedBy('examples/csv-query.mjs', '70000');
  assert.match(
    printed.find((line) => line.includes('.groupBy(')),
    /pushed down into the CSV parser/,
  );
  assert.match(printed.at(-6), /^\r\[#*\.+\].*\r\[#{40}\] [\d.]+ MB$/s);
  // Each city has 10,000 orders, whose amounts average 49.5 more than its place in the list.
  assert.deepEqual(printed.slice(-5, -1), [
    'city,total,orders',
    'Ulm,555000,10000',
    'Kiel,535000,10000',
    'Köln,515000,10000',
  ]);
});

test('the log server adds whole lines from every socket to its file', async () => {
  const [summary, earlier, ...added] = await linesPrintedBy('examples/socket-log.mjs');
  assert.deepEqual([summary, earlier], ['Added 9 lines. The log now reads:', 'an earlier line']);
  for (const client of ['north', 'east', 'south']) {
    assert.deepEqual(
      added.filter((line) => line.startsWith(client)),
      ['up', 'busy', 'done'].map((state) => `${client} is ${state}`),
    );
  }
});

test('the posts lose their unwanted words and keep their ids', async () => {
  assert.deepEqual(await linesPrintedBy('examples/clean-posts.mjs', '20000'), [
    'Cleaned 10000 of 20000 posts, such as:',
    '1152921504606846976 ****, the café is shut.',
    '1152921504606846978 What the ****, **** it!',
  ]);
});
