// What the filters and links do to the counts, the open result, the focus and the layout.
import test from 'ava';
import { across, ALL_TUPLES, failed, reportOf, suitesOf } from '../fixtures.js';
import { focusOn, isInView, namesOn, openOn, useBrowser, visit } from './browser.js';

const { openReport } = useBrowser(test);

const PHONE = { viewport: { width: 390, height: 740 } };
const suites = suitesOf(ALL_TUPLES, ['O0', 'O2']);
const failedAt = (line) => ({ ...failed, location: { file: 'list.h', line } });
const OTHER_STATUSES = ['timeout', 'build-error', 'skip', 'xfail', 'flaky'];
const report = reportOf(
  [
    ...across('all', suites, ({ tuple }) => ALL_TUPLES.indexOf(tuple) < 9 && failedAt(1)),
    ...across('big', suites, ({ traits }) => traits.includes('big-endian') && failedAt(2)),
    ...across('boom', suites, ({ tuple }) => tuple === 'x86' && { status: 'crash' }),
    ...OTHER_STATUSES.flatMap((status) =>
      across(`is-${status}`, suites, ({ tuple }) => tuple === 'arm' && { status }),
    ),
    ...across('shaky', suites, ({ tuple }) => ALL_TUPLES.indexOf(tuple) < 7 && { status: 'flaky' }),
    ...Array.from({ length: 20 }, (_, index) => across(`well${index}`, suites)).flat(),
  ],
  { suites },
);

const bigCause = (page) => page.locator('.cause', { hasText: 'list.h:2' });
const totalsOn = (page) => page.$eval('#totals', (node) => node.firstChild.textContent.trim());

test.serial('filtered totals say on how many of all the tuples', async (t) => {
  const page = await openReport(t, report);
  t.regex(await page.locator('.cause', { hasText: 'shaky' }).innerText(), /on 7 of 14 tuples/);
  await bigCause(page).click();
  t.is(await totalsOn(page), 'Filtered: 8 failures in 8 results, on 4 of 14 tuples');
  for (const [fragment, totals] of Object.entries({
    'status=crash': '2 failures in 2 results, on 1 of 14 tuples',
    'status=skip': '2 results on 1 of 14 tuples, all skipped or cancelled',
    'search=well0+mips': 'no failures in 4 results, on 2 of 14 tuples',
    'search=well0': 'no failures in 28 results, on 14 tuples',
    'search=boom&tuple=x86': '2 failures in 2 results, on 1 tuple',
  })) {
    await visit(page, fragment);
    t.is(await totalsOn(page), `Filtered: ${totals}`);
  }
});

test.serial('a link opens its result, and turns off the filters that hide it', async (t) => {
  const page = await openReport(t, report);
  await bigCause(page).click();
  const cause = await bigCause(page).getAttribute('value');
  for (const [fragment, opened, dropped] of [
    ['case=big&on=mips+O2&status=crash', 'big mips O2', 'filter by status'],
    ['case=big&status=crash', 'big aa64be O0', 'filter by status'],
    ['case=big&on=mips+O2&tuple=x64&variant=O0', 'big mips O2', 'filters by tuple and variant'],
    ['case=big&on=mips+O2&search=boom', 'big mips O2', 'filter by text'],
    [`case=boom&on=x86+O0&cause=${cause}&variant=O0`, 'boom x86 O0', 'filter by cause'],
  ]) {
    await visit(page, fragment);
    t.is(await openOn(page), opened);
    t.regex(await page.innerText('#notice:visible'), RegExp(`link's ${dropped} would hide`));
  }
  t.is(await page.inputValue('#variant'), 'O0');
  await visit(page, 'case=big&on=mips+O2&status=fail');
  t.false(await page.isVisible('#notice'));
});

test.serial('on a phone, a link brings its notice or its details into view', async (t) => {
  const page = await openReport(t, report, PHONE);
  const cause = await bigCause(page).getAttribute('value');
  const address = page.url();
  for (const [fragment, ...wanted] of [
    ['case=gone', '#notice'],
    ['cause=gone', '#notice'],
    ['case=big&on=gone', '#notice', '.message'],
    ['case=big&on=mips+O2&status=crash', '#notice', '.message'],
    [`cause=${cause}`, '.message'],
  ]) {
    await page.goto('about:blank');
    await page.goto(`${address}#${fragment}`);
    for (const part of wanted) t.true(await isInView(page, part), `${fragment} in a new tab`);
    await visit(page, 'search=');
    await page.evaluate(() => scrollTo(0, 0));
    await visit(page, fragment);
    for (const part of wanted) t.true(await isInView(page, part), `${fragment} in this tab`);
  }
});

test.serial('the open result and the focus stay when a filter goes', async (t) => {
  const page = await openReport(t, report);
  const [clear, search] = [page.locator('#clear'), page.locator('#search')];
  const crashes = page.locator('#statuses [value=crash]');
  const tile = page.locator('#tuples [value=x86]');
  const press = (control) => control.press('Enter');
  for (const [turnOn, control, opened, turnOff = press] of [
    [() => bigCause(page).click(), clear, 'big aa64be O0'],
    [() => bigCause(page).click(), bigCause(page), 'big aa64be O0'],
    [() => crashes.click(), crashes, 'boom x86 O0'],
    [() => tile.click(), tile, 'boom x86 O0'],
    [() => search.fill('well7'), search, 'well7 aa64 O0', () => search.fill('')],
  ]) {
    await visit(page, '');
    await turnOn();
    await turnOff(control);
    t.is(await openOn(page), opened);
    t.true(await control.evaluate((node) => node === document.activeElement));
  }
  await page.reload();
  t.is(await openOn(page), 'well7 aa64 O0');
  await visit(page, 'status=error');
  await page.press('#statuses [value=error]', 'Enter');
  t.is(await page.locator('#statuses :focus').count(), 1);
});

test.serial('no filter moves a control or a list', async (t) => {
  const page = await openReport(t, report);
  const controls = '#tuples button, #filters :is(input, select, button)';
  const placesOf = (selector) =>
    page.$$eval(selector, (nodes) =>
      nodes.map((node) => {
        const { x, y, width } = node.getBoundingClientRect();
        return [x, y + scrollY, width].map(Math.round).join();
      }),
    );
  const cause = await bigCause(page).getAttribute('value');
  for (const [width, parts] of [
    [1280, `${controls}, #causes, #results, #details`],
    [390, `${controls}, #causes`],
  ]) {
    await page.setViewportSize({ width, height: 720 });
    await visit(page, '');
    const before = await placesOf(parts);
    for (const fragment of [
      'status=crash',
      'status=pass',
      'tuple=x64',
      'search=zz',
      'case=gone',
      `cause=${cause}`,
    ]) {
      await visit(page, fragment);
      t.deepEqual(await placesOf(parts), before, `${fragment} at ${width}`);
    }
  }
});

test.serial('the counts and Enter follow the inner tests that the filters find', async (t) => {
  const two = suitesOf(['x64', 'rv64']);
  const passing = Array.from({ length: 60 }, (_, index) => `Good.t${index}`);
  const tests = [
    { name: 'Good.t1_but_wrong', status: 'fail', message: 'not so' },
    ...[...passing, 'ends_in_timeout'].map((name) => ({ name, status: 'pass', message: '' })),
  ];
  const stdout = tests.map(({ name }) => `[ RUN ] ${name}\n`).join('');
  const results = [
    ...across('prog', two, () => ({ ...failed, tests, stdout })),
    ...across('slow', two, () => ({ status: 'timeout', tests: tests.slice(-1) })),
  ];
  const page = await openReport(t, reportOf(results, { suites: two }));
  const counts = async () => [await totalsOn(page), await page.textContent('#count')];

  await visit(page, 'search=good&status=pass&tuple=x64');
  t.deepEqual(await counts(), [
    'Filtered: no failures in 60 inner results, on 1 tuple',
    '60 inner tests in 1 of 2 cases',
  ]);
  t.is(await page.textContent('#statuses [value=pass]'), '✓60 passed');
  t.is(await page.textContent('#tuples [value=rv64]'), 'rv64 60 passed');
  await visit(page, 'status=pass&expand=prog');
  t.is(await totalsOn(page), 'Filtered: no failures in 122 inner results, on 2 tuples');
  await visit(page, 'search=timeout');
  t.is(
    await totalsOn(page),
    'Filtered: 2 failures in 2 results and 2 inner results, on 2 of 2 tuples',
  );

  await visit(page, 'case=prog');
  for (const [words, name] of [
    ['good.t1', 'Good.t1'],
    ['t59', 'Good.t59'],
  ]) {
    await page.fill('#search', words);
    await page.keyboard.press('Enter');
    t.is(await focusOn(page), `${name} x64 O0: pass`);
  }
  t.deepEqual(await namesOn(page), ['prog', 'Good.t59']);
  t.is(await totalsOn(page), 'Filtered: no failures in 2 inner results, on 2 tuples');
  await visit(page, 'search=t42&status=pass');
  await page.fill('#search', '');
  await page.click('#clear');
  t.is(await openOn(page), 'Good.t42 x64 O0');
});
