import test from 'ava';
import { execa } from 'execa';
import { summarize } from '../../runner/model/coverage-summary.ts';
import { createFileReporter } from '../../runner/report/folder/write.ts';
import { project } from '../helpers/project.js';
import { reportOf } from '../report/fixtures.js';
import { isInView, measureColours, settled, useBrowser, visit } from '../report/page/browser.js';

const { openFile } = useBrowser(test);

const MARKUP = '</script><img src=x onerror=alert(1)>&amp;"';
const ODD_PATH = `src/é ${MARKUP.replaceAll('/', '')}.c`;
const SOURCE = `int f(void) {
  /* ${MARKUP} */ one();
${'  filler();\n'.repeat(200)}  big();
  never();
#if 0
  out();
#endif
}
`;
const counts = (lines) => ({
  lines,
  functions: { [`1:13 f${MARKUP}`]: 1 },
  branches: { '2 3#0/0': 1, '2 3#0/1': 0 },
});
const COVERAGE = {
  version: 1,
  tuples: ['arm', 's390x'],
  uncounted: [{ case: MARKUP, tuple: 'arm', variant: 'O0', reason: 'it did not run to its end' }],
  files: [
    { path: 'a.c', source: 'int a;\n', byTuple: { arm: counts({ 1: 1, 2: 1 }) } },
    {
      path: ODD_PATH,
      source: SOURCE,
      byTuple: {
        arm: counts({ 1: 1, 2: 1, 203: 0, 204: 0 }),
        s390x: counts({ 1: 1, 2: 1, 203: 5, 204: 0 }),
      },
    },
  ],
};

async function written(t) {
  const p = project(t);
  const report = { ...reportOf([]), coverage: summarize(COVERAGE, { complete: true }) };
  await createFileReporter({ out: p.root })({ type: 'run-finished', report, coverage: COVERAGE });
  return p;
}

const open = async (t, options) =>
  openFile(t, (await written(t)).path('coverage/index.html'), options);
const rowsOn = (page) =>
  page.$$eval('.files tbody tr', (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
const currentOn = (page) =>
  page.$eval('[aria-current]', (row) => `${row.cells[0].textContent} ${row.dataset.answer}`);
const linkTo = (more) => `file=${encodeURIComponent(ODD_PATH)}&${more}`;

test.serial('the keyboard leads from the files through the gaps, and back', async (t) => {
  const page = await open(t);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await settled(page);
  };
  t.deepEqual(await rowsOn(page), [
    [ODD_PATH, '75.0%', '1', '1', '1', '100.0%', '50.0%', '50.0%', '75.0%'],
    ['a.c', '100.0%', '0', '0', '0', '100.0%', '50.0%', '100.0%', '-'],
  ]);
  await press('/', 'S', 'r');
  t.is((await rowsOn(page)).length, 1);
  await press('Enter');
  t.is(await page.textContent('#path'), ODD_PATH);
  t.is(await page.locator('.source code').nth(1).textContent(), `  /* ${MARKUP} */ one();`);
  const visited = [];
  for (const key of ['n', 'n', 'n', 'n', 'p']) {
    await press(key);
    visited.push(await currentOn(page));
  }
  t.deepEqual(visited, [
    '203 somewhere',
    '204 nowhere',
    '206 uncompiled',
    '203 somewhere',
    '206 uncompiled',
  ]);
  t.deepEqual(await page.locator('.source i').allTextContents(), [
    '1 of 2 branches',
    'ran only on s390x',
  ]);
  await page.reload();
  t.is(await currentOn(page), '206 uncompiled');
  await press('Escape');
  t.is(await page.evaluate(() => document.activeElement.textContent), ODD_PATH);
  t.is(await page.inputValue('#search'), 'Sr');
});

test.serial(
  'a link shows its line on a phone, in both schemes, or says what is missing',
  async (t) => {
    for (const colorScheme of ['light', 'dark']) {
      const page = await open(t, { viewport: { width: 390, height: 740 }, colorScheme });
      await visit(page, linkTo('line=203&tuple=arm'));
      t.is(await currentOn(page), '203 nowhere');
      t.true(await isInView(page, '[aria-current]'));
      t.true(await isInView(page, '#next'));
      t.true(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      const { contrast, page: brightness } = await page.evaluate(measureColours);
      t.true(contrast >= 4.5, `${contrast}`);
      t.is(brightness > 0.5, colorScheme === 'light');
      await visit(page, 'file=gone.c&sort=File');
      t.is(await page.textContent('#notice'), 'This run has no coverage of gone.c.');
      t.true(await isInView(page, '#notice'));
      t.is((await rowsOn(page))[0][0], 'a.c');
    }
  },
);

test.serial('the results link to the page, and odd names stay text in Cobertura', async (t) => {
  const p = await written(t);
  const page = await openFile(t, p.path('index.html'));
  t.is(await page.getAttribute('#coverage', 'href'), 'coverage/index.html');
  const ask = async (query) =>
    (await execa('xmllint', ['--xpath', `string(${query})`, p.path('coverage/cobertura.xml')]))
      .stdout;
  t.is(await ask('//package[@name="src"]//class/@filename'), ODD_PATH);
  t.is(await ask('//package[@name="src"]//class/lines/line[@number=203]/@hits'), '5');
  t.is(await ask('//line[@number=2]/@condition-coverage'), '50% (1/2)');
  t.is(await ask('/coverage/@lines-covered'), '5');
});
