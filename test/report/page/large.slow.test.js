import test from 'ava';
import { across, failed, reportOf, suitesOf } from '../fixtures.js';
import { detailsOn, focusOn, namesOn, openOn, settled, useBrowser } from './browser.js';

const { openReport } = useBrowser(test);
const suites = suitesOf(['x64', 'rv64'], ['O0', 'O2']);
const casesOf = (count, fieldsOf) =>
  Array.from({ length: count }, (_, index) =>
    across(`c${1000 + index}`, suites, (suite) => fieldsOf?.(index, suite)),
  ).flat();

/** Names the row that is in the middle of the grid's window. */
const rowInMiddle = (page) =>
  page.$eval('#scroller', (scroller) => {
    const { left, top, height } = scroller.getBoundingClientRect();
    const row = document.elementFromPoint(left + 20, top + height / 2).closest('tr');
    return row.querySelector('.name').textContent;
  });

test.serial('of 10,000 results few are drawn, and all can be reached', async (t) => {
  const results = casesOf(2500, (index, { opt }) => index < 500 && opt === '2' && failed);
  const page = await openReport(t, reportOf(results, { suites }));
  await page.keyboard.press('Escape');
  const height = () => page.$eval('#scroller', (node) => node.scrollHeight);
  const before = await height();
  await page.$eval('#scroller', (node) => (node.scrollTop = node.scrollHeight / 2));
  await settled(page);
  t.regex(await rowInMiddle(page), /^c2[01]\d\d$/);
  t.is(await height(), before);
  await page.keyboard.press('ArrowDown');
  t.is(await focusOn(page), 'c1001 x64 O2: fail');
  await page.keyboard.press('Control+End');
  await page.reload();
  t.is(await openOn(page), 'c3499 rv64 O2');
  t.regex(await rowInMiddle(page), /^c349\d$/);
  t.true((await namesOn(page)).length < 200);
  t.is(await page.locator('.cause').count(), 50);
  await page.click('.more');
  t.is(await page.locator('.cause').count(), 100);
  await page.fill('#search', 'c2498');
  t.deepEqual(await namesOn(page), ['c2498']);
});

test.serial('a held key takes one step of history, and ends in the right address', async (t) => {
  const page = await openReport(t, reportOf(casesOf(300), { suites }));
  await page.keyboard.press('Escape');
  for (let count = 0; count < 250; count++) await page.keyboard.down('ArrowDown');
  await page.keyboard.up('ArrowDown');
  t.is(await page.evaluate(() => location.hash), '#case=c1250&on=x64+O0');
  await page.goBack();
  await settled(page);
  t.is(await openOn(page), 'c1000 x64 O0');
});

test.serial('each of 20,000 inner tests can be found, opened and linked to', async (t) => {
  const results = casesOf(1, (_, { tuple }) => {
    const tests = Array.from({ length: 20_000 }, (_, index) => ({
      name: `Suite.t${index}x`,
      ...(tuple === 'rv64' && index % 10 === 0
        ? { status: 'fail', message: `got ${index}` }
        : { status: 'pass', message: '' }),
    }));
    tests[19_995] = { ...tests[19_995], status: 'skip', message: 'no locale' };
    return { ...(tuple === 'rv64' && failed), tests };
  });
  const page = await openReport(t, reportOf(results, { suites }));
  const rowCount = async () => Number(await page.getAttribute('#grid', 'aria-rowcount')) - 2;
  t.is(await rowCount(), 2001);
  for (const [words, name] of Object.entries({
    'got 19990': 19_990,
    locale: 19_995,
    t19999x: 19_999,
  })) {
    await page.fill('#search', words);
    t.deepEqual(await namesOn(page), ['c1000', `Suite.t${name}x`]);
  }
  await page.locator('.name').last().click();
  await page.click('#clear');
  await page.reload();
  t.regex(await detailsOn(page), /^Suite\.t19999x.*pass\s+c1000 · x64 O0/s);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Space');
  await page.reload();
  t.is(await rowCount(), 20_001);
  await page.click('.expand');
  t.is(await rowCount(), 2001);
});

test.serial('the buttons copy the link of a result and its rerun command', async (t) => {
  const results = casesOf(1, () => ({ ...failed, rerun: 'kit-rt test "a b.c"' }));
  const page = await openReport(t, reportOf(results, { suites }));
  const address = page.url();
  for (const [name, text] of [
    ['Copy link', `${address}#case=c1000&on=x64+O0`],
    ['Copy', 'kit-rt test "a b.c"'],
  ]) {
    await page.getByRole('button', { name, exact: true }).click();
    await page.locator('#search').press('Control+v');
    t.is(await page.inputValue('#search'), text);
    await page.fill('#search', '');
  }
});

test.serial('without scripts, the page still says what failed where', async (t) => {
  const results = casesOf(2, (_, { tuple }) => tuple === 'rv64' && failed);
  const page = await openReport(t, reportOf(results, { suites }), { javaScriptEnabled: false });
  t.regex(await page.innerText('body'), /FAILED\s+4 failures in 8 results.*rv64: 4 failed/s);
});
