import assert from 'node:assert/strict';
import { test } from 'node:test';
import { press, textOnce, useDemo } from './site.mjs';

const open = useDemo();

test('in every job the four contenders agree, and each has a bar', async (t) => {
  const page = await open(t);
  const jobs = await page.locator('#courses button').allTextContents();
  assert.equal(jobs.length, 3);
  for (const job of jobs) {
    await press(page, job);
    await textOnce(page, '#race-status', 'All 4 gave the same answer');
    assert.equal(await page.locator('#race-bars .fill:visible').count(), 4, job);
  }
});

test('a browser without Iterator helpers is told so, and races the rest', async (t) => {
  const page = await open(t, { workerPrelude: 'delete Iterator.prototype.map;' });
  await press(page, 'Start the race');
  await textOnce(page, '#race-status', 'All 3 gave the same answer');
  await textOnce(page, '#race-bars li', /Iterator helpers.*not in this browser/);
  assert.equal(await page.locator('#race-bars .fill:visible').count(), 3);
});

test('a contender with another answer ends the race', async (t) => {
  const page = await open(t, { workerPrelude: 'Iterator.prototype.reduce = () => 1;' });
  await press(page, 'Start the race');
  assert.match(
    await textOnce(page, '#race-error'),
    /Iterator helpers gave 1 where the hand loop gave 748500000/,
  );
  assert.equal(await page.locator('#race-bars .fill:visible').count(), 0);
});
