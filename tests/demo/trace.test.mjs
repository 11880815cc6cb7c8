import assert from 'node:assert/strict';
import { test } from 'node:test';
import { press, textOnce, useDemo } from './site.mjs';

const open = useDemo();

const ended = (page) => page.locator('#stop-chain[aria-disabled="true"]').waitFor();

async function openEnded(t, options) {
  const page = await open(t, options);
  await ended(page);
  return page;
}

async function run(page, code) {
  await page.getByLabel('Chain to run').focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(code);
  await page.keyboard.press('ControlOrMeta+Enter');
}

/** What a lane shows. A dropped item has a minus, and an unread one a question mark. */
const laneOf = (page, side) =>
  page.locator(`#${side}`).evaluate((lane) => {
    const text = (selector) => lane.querySelector(selector).textContent;
    const show = (chip) =>
      (chip.matches('.dropped') ? '-' : chip.matches('.unread') ? '?' : '') + chip.textContent;
    return {
      stages: [...lane.querySelectorAll('.chips')].map((row) => [...row.children].map(show).join(' ')),
      calls: text('.calls'),
      arrays: text('.arrays'),
      ending: text('.ending'),
    };
  });

async function traceOf(page, code) {
  await run(page, code);
  await ended(page);
  return { lazy: await laneOf(page, 'lazy'), eager: await laneOf(page, 'eager') };
}

test('the first preset reads three items where Array methods read all', async (t) => {
  const page = await openEnded(t);
  assert.deepEqual(await laneOf(page, 'lazy'), {
    stages: ['1 2 3 ?4 ?5 ?6 ?7 ?8 ?9 ?10', '2 4 6', '-2 -4 6', ''],
    calls: '6',
    arrays: '0',
    ending: '6',
  });
  assert.deepEqual(await laneOf(page, 'eager'), {
    stages: ['1 2 3 4 5 6 7 8 9 10', '2 4 6 8 10 12 14 16 18 20', '-2 -4 6 8 10 12 14 16 18 20', ''],
    calls: '20',
    arrays: '2',
    ending: '6',
  });
  assert.match(await page.textContent('#plan'), /\.filter\(callback\)\nengine: /);
});

test('the keyboard steps an item down the stream, and along the array', async (t) => {
  const page = await openEnded(t);
  await page.getByLabel('Position in the trace').press('Home');
  for (let step = 0; step < 4; step++) await page.getByRole('button', { name: 'Step' }).press('Enter');
  await page.getByRole('button', { name: 'Back' }).press('Space');
  const [lazy, eager] = [await laneOf(page, 'lazy'), await laneOf(page, 'eager')];
  assert.deepEqual([lazy.stages.slice(1), lazy.calls, lazy.ending], [['2', '-2', ''], '2', '']);
  assert.deepEqual([eager.stages.slice(1), eager.calls, eager.arrays], [['2 4 6', '', ''], '3', '0']);
});

test('a trace plays by itself to its end, unless motion is reduced', async (t) => {
  const page = await openEnded(t, { reducedMotion: 'no-preference' });
  await run(page, 'Stream.of(1, 2, 3).map(x => -x).toArray()');
  await textOnce(page, '#lazy .ending', '[-1, -2, -3]');
  assert.equal(await (await openEnded(t)).textContent('#position-text'), '21 / 21');
});

test('an infinite source gives an answer only on the stream', async (t) => {
  const page = await openEnded(t);
  await press(page, 'Infinite source');
  await ended(page);
  assert.equal((await laneOf(page, 'lazy')).ending, '[1, 9, 25, 49]');
  assert.match((await laneOf(page, 'eager')).ending, /Still filling the first array/);

  const { lazy, eager } = await traceOf(page, 'Stream.of(1).flatMap(n => Stream.repeat(n)).take(2).sum()');
  assert.equal(lazy.ending, '2');
  assert.match(eager.ending, /Still filling the array of flatMap/);
  assert.match((await traceOf(page, 'Stream.range(Infinity).toArray()')).lazy.ending, /still collecting/);
});

test('a chain that never ends shows its count, can be stopped, and the next one runs', async (t) => {
  const page = await openEnded(t);
  await press(page, 'Never ends');
  await textOnce(page, '#lazy .calls', /\d,\d{3}/);
  await press(page, 'Stop');
  assert.equal((await laneOf(page, 'lazy')).ending, 'Stopped before it ended.');

  await run(page, 'Stream.of(1).map(() => { for (;;); }).first()');
  await textOnce(page, '#eager .ending', 'Still running');
  await press(page, 'Stop');
  assert.equal((await traceOf(page, 'Stream.range(4).sum()')).lazy.ending, '6');
});

test('the counts are those of the real run', async (t) => {
  const page = await openEnded(t);
  const { lazy, eager } = await traceOf(
    page,
    `let calls = 0;
    function* source() { for (let n = 0; n < 500; n++) yield n; }
    Stream.from(source()).filter(n => ++calls && n % 2).chunk(2).take(3).map(() => ++calls).last(); // a comment`,
  );
  assert.deepEqual([lazy.calls, lazy.ending, lazy.arrays], ['15', '15', '3']);
  // The source, filter, 125 chunks and their list, slice and map.
  assert.deepEqual([eager.calls, eager.ending, eager.arrays], ['503', '503', '130']);
});

test('each Array version gives the answer of the stream', async (t) => {
  const page = await openEnded(t);
  for (const steps of [
    'drop(1).limit(4).window(2).flat().distinct().join("+")',
    'dropWhile(n => n > 2).takeWhile(n => n < 9).scan((a, n) => a + n, 0).toSet()',
    'tap(() => {}).sort((a, b) => b - a).flatMap(n => new Set([n, -n])).reduce((a, n) => a * 2 + n)',
    'distinct(n => n % 3).sum(n => n * 2)',
    'chunk(4).count()',
  ]) {
    const { lazy, eager } = await traceOf(page, `Stream.of(3, 1, 4, 1, 5, 9, 2).${steps}`);
    assert.equal(await page.locator('.ending[data-kind="result"]').count(), 2, steps);
    assert.equal(eager.ending, lazy.ending, steps);
  }
});

test('code that cannot be traced says why', async (t) => {
  const page = await openEnded(t);
  for (const [code, message] of [
    ['Stream.of(1).map(x => ', /^SyntaxError/],
    ['[1].map(x => x)', /one chain that begins with Stream/],
    ['Stream.of(1).mapp(x => x).first()', /mapp\(\) is not an operator/],
    ['Stream.of(1).take(-1).first()', /^RangeError: take/],
  ]) {
    await traceOf(page, code);
    assert.match(await page.textContent('#chain-error'), message);
  }
  assert.match((await traceOf(page, 'Stream.of(1).map(x => x)')).lazy.ending, /no terminal/);
  assert.match((await traceOf(page, 'Stream.of(null).map(x => x.y).first()')).lazy.ending, /^TypeError/);
  const { lazy, eager } = await traceOf(page, 'Stream.of({ n: "<b>" }).where("n", "<b>").first()');
  assert.equal(lazy.ending, '{n: "<b>"}');
  assert.match(eager.ending, /no Array version of this where/);
});
