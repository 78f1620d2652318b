import test from 'ava';
import fc from 'fast-check';
import { callTreeOf } from '../../../runner/report/browser/profile/call-tree.ts';
import { writeProfile } from '../../../runner/report/profile/write.ts';
import { visible } from '../../../runner/report/text.ts';
import { SEEDED } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';
import { HOSTILE } from '../fixtures.js';
import { focusOn, settled, useBrowser } from './browser.js';

const { openFile } = useBrowser(test);

/** Opens the page of a profile that has each stack so many times. */
function openProfile(t, counted, fields) {
  const { root, path } = project(t);
  const samples = counted.flatMap(([, count], stack) =>
    Array.from({ length: count }, () => ({ timeMs: 0, thread: 1, stack })),
  );
  const stacks = counted.map(([names]) => names);
  const facts = { case: 'a', tuple: 'x64', variant: 'O0', durationMs: 2000, notes: [] };
  writeProfile(root, { version: 1, ...facts, stacks, samples, ...fields });
  return openFile(t, path('profile.html'));
}

const recursion = Array.from({ length: 201 }, (_, depth) => (depth % 2 ? 'odd' : 'even'));
const spread = [
  ...Array.from({ length: 12 }, (_, index) => [['main', `caller${index}`, 'hot'], 50]),
  [['main', 'wide'], 299],
  [['main', 'sliver'], 1],
  [['main', ...recursion], 100],
];
const rowsOn = async (page) =>
  (await page.locator('#functions tbody tr').allInnerTexts()).map((row) =>
    row.split(/\s+/).join(' '),
  );
const barsOn = (page, selector = 'g') =>
  page.$$eval(`#graph ${selector}`, (bars) => bars.map((bar) => bar.ariaLabel.split(':')[0]));
const graphHeight = async (page) => (await page.locator('#graph svg').boundingBox()).height;

test.serial('the table leads to a function with 12 callers, and search marks it', async (t) => {
  const page = await openProfile(t, spread);
  t.deepEqual((await rowsOn(page)).slice(0, 2), ['60.0% 60.0% hot', '29.9% 29.9% wide']);
  await page.getByText('29.9% wide').waitFor();
  const cut = await page
    .locator('.d3-flame-graph-label', { hasText: 'caller2' })
    .evaluate((label) => [
      label.scrollWidth > label.clientWidth,
      getComputedStyle(label).textOverflow,
    ]);
  t.deepEqual(cut, [true, 'ellipsis']);
  await page.getByRole('button', { name: 'Total' }).click();
  t.is((await rowsOn(page))[0], '0.0% 100.0% main');
  await page.keyboard.press('/');
  await page.keyboard.type('HOT');
  await page.reload();
  t.deepEqual(await rowsOn(page), ['60.0% 60.0% hot']);
  t.is(await page.textContent('#marked'), '1 function marked: 60.0% own, 60.0% total');
  t.deepEqual(await barsOn(page, 'g:has([fill="var(--marked)"])'), Array(12).fill('hot'));
  await page.click('#callers');
  await page.getByRole('button', { name: 'hot: 60.0%' }).waitFor();
});

test.serial('zoom has an address, and Tab visits only bars that can be read', async (t) => {
  const page = await openProfile(t, spread);
  t.false((await barsOn(page, '[tabindex]')).includes('sliver'));
  await page.getByRole('button', { name: 'caller3:' }).press('Enter');
  await page.reload();
  t.deepEqual(await barsOn(page), ['all', 'main', 'caller3', 'hot']);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'wide:' }).click();
  t.deepEqual(await barsOn(page, '[tabindex]'), ['all', 'main', 'wide']);
  await page.goBack();
  await settled(page);
  t.true((await barsOn(page)).includes('caller3'));
  await page.goForward();
  await page.click('#reset');
  await settled(page);
  t.is(await focusOn(page), 'reset');
});

test.serial('recursion is folded unless the reader unfolds it', async (t) => {
  const page = await openProfile(t, spread);
  t.true((await graphHeight(page)) < 200);
  await page.getByText('↻ even').waitFor();
  await page.click('#folded');
  t.true((await graphHeight(page)) > 4000);
});

test.serial('hostile names stay text, and a profile without samples says so', async (t) => {
  const page = await openProfile(t, [[['main', HOSTILE], 5]], { case: HOSTILE, notes: [HOSTILE] });
  await page.locator('#graph g').last().click();
  await page.locator('#functions td button').first().click();
  await page.reload();
  t.is(await page.textContent('#functions [aria-pressed=true]'), visible(HOSTILE));
  await page.locator('.d3-flame-graph-label', { hasText: '<img' }).waitFor();
  t.is(await page.locator('img').count(), 0);
  t.is(await (await openProfile(t, [])).textContent('#hottest'), 'There are no samples.');
});

test('no shape of the tree changes own times, and folding leaves no function twice', (t) => {
  const functions = [...'abcd'].map((name) => ({ name }));
  const stack = fc.record({
    frames: fc.array(fc.nat(3), { minLength: 1 }),
    count: fc.integer({ min: 1, max: 9 }),
  });
  fc.assert(
    fc.property(fc.array(stack), fc.boolean(), (stacks, isFolded) => {
      const own = functions.map((_, index) =>
        stacks.reduce((sum, { frames, count }) => sum + (frames.at(-1) === index ? count : 0), 0),
      );
      const found = [0, 0, 0, 0];
      const visit = ({ name, value, children }, callers) => {
        t.false(isFolded && callers.includes(name));
        found['abcd'.indexOf(name)] += children.reduce((left, child) => left - child.value, value);
        for (const child of children) visit(child, [...callers, name]);
      };
      const treeOf = (isBottomUp) => callTreeOf({ functions, stacks }, { isFolded, isBottomUp });
      for (const child of treeOf(false).children) visit(child, []);
      t.deepEqual(found, own);
      for (const { name, value } of treeOf(true).children) t.is(value, own['abcd'.indexOf(name)]);
    }),
    SEEDED,
  );
});
