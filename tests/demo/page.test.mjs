import assert from 'node:assert/strict';
import { test } from 'node:test';
import { press, useDemo } from './site.mjs';

const open = useDemo();

async function openWithResults(t, options) {
  const page = await open(t, options);
  await press(page, 'Generate a sample');
  await page.locator('#results').waitFor();
  return page;
}

test('nothing is wider than a small phone', async (t) => {
  const page = await openWithResults(t, { viewport: { width: 320, height: 640 } });
  const overflowing = await page.$$eval('html, .card', (boxes) =>
    boxes
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map((box) => box.id || box.className || box.tagName),
  );
  assert.deepEqual(overflowing, []);
});

test('Tab reaches every control, and each has a name and a focus ring', async (t) => {
  const page = await openWithResults(t);
  const controls = await page
    .locator(':is(a, button, select, input, [contenteditable]):visible')
    .elementHandles();
  await page.getByRole('link').first().focus();
  await page.keyboard.press('Shift+Tab');
  const isFocused = (control) => control.evaluate((element) => element === document.activeElement);
  for (const control of controls) {
    // A region that scrolls is a stop too.
    for (let tabs = 0; tabs < 3 && !(await isFocused(control)); tabs++) await page.keyboard.press('Tab');
    const { name, ring } = await control.evaluate((element) => ({
      name: element.ariaLabel ?? (element.matches('a, button') ? element.textContent : ''),
      ring: getComputedStyle(element.closest('.cm-editor') ?? element).outlineStyle,
    }));
    assert.ok(name, await control.evaluate((element) => element.outerHTML));
    assert.ok(await isFocused(control), name);
    // The editor draws its ring a moment after it gets the focus.
    if (name === 'Chain to run') await page.locator('.cm-focused').waitFor();
    else assert.equal(ring, 'solid', name);
  }
});

test('the colours follow the system', async (t) => {
  const page = await open(t);
  const red = (property) =>
    page.$eval('body', (body, name) => Number(getComputedStyle(body)[name].match(/\d+/)[0]), property);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const lead = (await red('backgroundColor')) - (await red('color'));
    assert.ok((colorScheme === 'light' ? lead : -lead) > 180, colorScheme);
  }
});
