import test from 'ava';
import { execa } from 'execa';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { visible } from '../../../runner/report/text.ts';
import { project } from '../../helpers/project.js';
import {
  across,
  failed,
  failureFullOf,
  frameOf,
  HOSTILE,
  reportOf,
  resultOf,
  save,
  suitesOf,
  threadOf,
} from '../fixtures.js';

let browser;
test.before(async () => {
  const { stdout: executablePath } = await execa('sh', ['-c', 'command -v chromium']);
  browser = await chromium.launch({ executablePath });
});
test.after.always(() => browser?.close());

/** Opens a report's page. The test fails if the page throws, logs or requests anything. */
async function open(t, report, options) {
  const { root, path } = project(t);
  await save(root, report);
  const page = await browser.newPage({ offline: true, ...options });
  const url = pathToFileURL(path('index.html')).href;
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  page.on('request', (request) => request.url() === url || faults.push(request.url()));
  t.teardown(async () => {
    await page.close();
    if (faults.length > 0) throw new Error(faults.join('\n'));
  });
  await page.goto(url);
  return page;
}

const namesOn = (page) => page.locator('#grid .name').allTextContents();
const detailsOn = (page) => page.locator('#details').innerText();
const focusOn = (page) =>
  page.evaluate(() => {
    const { id, ariaLabel, parentNode } = document.activeElement;
    return id || `${parentNode.querySelector('.name')?.textContent} ${ariaLabel}`;
  });

const suites = suitesOf(['x64', 'rv64'], ['O0', 'O2']);
const check = {
  ...failed,
  excerpts: [
    {
      file: 'm.c',
      line: 7,
      lines: [
        { number: 6, text: '// why' },
        { number: 7, text: 'return 3;' },
      ],
    },
  ],
  diff: '-want\n+got\n',
  stdout: 'a needle\n',
  rerun: 'kit-rt test m.c',
};
const crash = {
  status: 'crash',
  message: 'SIGSEGV',
  threads: [threadOf([frameOf('leaf', 2)], { omitted: 3 })],
};
const report = reportOf(
  [
    ...across(
      'a',
      suites,
      ({ tuple }) => tuple === 'x64' && { status: 'skip', message: 'no libc' },
    ),
    ...across('m', suites, ({ opt }) => opt === '2' && check),
    ...across('z', suites, ({ tuple, opt }) => `${tuple} O${opt}` === 'rv64 O0' && crash),
  ],
  { suites },
);

test.serial(
  'failures come first, and the first one is open with all that explains it',
  async (t) => {
    const page = await open(t, report);
    t.is(await page.title(), 'kit-rt: FAILED');
    t.deepEqual(await namesOn(page), ['m', 'z', 'a']);
    t.is((await page.locator('#grid td').allTextContents()).join(''), '✓F✓F✓✓C✓ss✓✓');
    t.regex(
      await detailsOn(page),
      /x64 O2.*check 3.*m\.c:7.*-want.*needle.*fails only at O2.*kit-rt test m\.c/s,
    );
    t.is(await page.locator('.blamed').textContent(), '7 | return 3;\n');
    await page.getByRole('gridcell', { name: 'rv64 O0: crash' }).click();
    t.regex(
      await detailsOn(page),
      /thread 1 \(crashed\).*leaf\+0x1c +cases\/a\.c:2.*3 frames omitted/s,
    );
  },
);

test.serial('search and filters narrow the grid', async (t) => {
  const page = await open(t, report);
  for (const [words, names] of [
    ['NEEDLE', ['m']],
    ['leaf rv64', ['z']],
    ['leaf x64', []],
    ['', ['m', 'z', 'a']],
  ]) {
    await page.fill('#search', words);
    t.deepEqual(await namesOn(page), names);
  }
  await page.getByRole('button', { name: '2 skipped' }).click();
  t.deepEqual(await namesOn(page), ['a']);
  t.regex(await detailsOn(page), /no libc/);
  await page.selectOption('#tuple', 'rv64');
  t.is(await page.textContent('#count'), '0 of 3 cases match');
});

test.serial('it works by keyboard alone', async (t) => {
  const page = await open(t, report);
  for (const [key, focus] of [
    ['/', 'search'],
    ['Enter', 'm x64 O2: fail'],
    ['n', 'm rv64 O2: fail'],
    ['n', 'z rv64 O0: crash'],
    ['n', 'z rv64 O0: crash'],
    ['ArrowDown', 'a rv64 O0: pass'],
    ['ArrowLeft', 'a x64 O2: skip'],
    ['Enter', 'details'],
    ['Escape', 'a x64 O2: skip'],
    ['Tab', 'details'],
    ['Shift+Tab', 'a x64 O2: skip'],
    ['p', 'z rv64 O0: crash'],
    ['Control+Home', 'm x64 O0: pass'],
    ['/', 'search'],
    ['n', 'search'],
  ]) {
    await page.keyboard.press(key);
    t.is(await focusOn(page), focus, `after ${key}`);
  }
  t.is(await page.inputValue('#search'), 'n');
});

test.serial('hostile text stays text', async (t) => {
  const odd = [{ ...suitesOf(['rv64'])[0], tools: { [HOSTILE]: HOSTILE } }];
  const results = [failureFullOf(HOSTILE), resultOf({ tuple: HOSTILE, variant: HOSTILE })];
  const page = await open(
    t,
    reportOf(results, { suites: odd, problems: [HOSTILE], runner: HOSTILE }),
  );
  t.is(await page.locator('img').count(), 0);
  t.is(await page.locator('script').count(), 2);
  t.is(await page.textContent('#problems'), visible(HOSTILE));
  t.is(await page.textContent('pre.rerun'), visible(HOSTILE));
  t.notRegex(await page.textContent('html'), /[\0\x1b\u202e]/);
});

test.serial('10,000 results are drawn as they are reached, and all can be found', async (t) => {
  const results = Array.from({ length: 2500 }, (_, index) => across(`c${1000 + index}`, suites));
  const page = await open(t, reportOf(results.flat(), { suites }));
  const drawn = (await namesOn(page)).length;
  t.true(drawn < 500);
  await page.locator('#grid tr').last().scrollIntoViewIfNeeded();
  await page.locator('#grid tbody tr').nth(drawn).waitFor();
  await page.fill('#search', 'c3498');
  t.deepEqual(await namesOn(page), ['c3498']);
  await page.fill('#search', '');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Control+End');
  t.is(await focusOn(page), 'c3499 rv64 O2: pass');
});

/** Runs in the browser. Gives the lowest WCAG contrast of any text, and the page's brightness. */
function measureColours() {
  const brightness = (colour) =>
    colour
      .match(/\d+/g)
      .slice(0, 3)
      .reduce((sum, byte, channel) => {
        const linear = byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4;
        return sum + linear * [0.2126, 0.7152, 0.0722][channel];
      }, 0.05);
  const behind = (node) => {
    const { backgroundColor } = getComputedStyle(node);
    return backgroundColor.startsWith('rgba')
      ? behind(node.parentNode)
      : brightness(backgroundColor);
  };
  const ratios = [...document.querySelectorAll('body :is(span, p, th, h2, h3, pre, button)')].map(
    (node) => brightness(getComputedStyle(node).color) / behind(node),
  );
  return {
    contrast: Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio))),
    page: behind(document.body),
  };
}

test.serial('it follows the light and the dark scheme, and is legible in both', async (t) => {
  const page = await open(t, report);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const colours = await page.evaluate(measureColours);
    t.is(colours.page > 0.5, colorScheme === 'light');
    t.true(colours.contrast >= 4.5, `${colorScheme}: ${colours.contrast}`);
  }
});

test.serial('a run of no results says so', async (t) => {
  const page = await open(t, reportOf([]));
  t.is(await page.textContent('#count'), 'This run has no results.');
});

test('a test that differs has a row under its program, and the others are listed', async (t) => {
  const suites = suitesOf(['aa64', 'x64']);
  const results = across('cases/a', suites, ({ tuple }) => {
    const sign =
      tuple === 'aa64'
        ? { status: 'fail', message: 'not negative', location: { file: 'a.c', line: 7 } }
        : { status: 'pass', message: '' };
    const tests = [
      { name: 'steady', status: 'pass', message: '' },
      { name: 'sign', ...sign },
    ];
    return { ...(tuple === 'aa64' && failed), tests };
  });
  const page = await open(t, reportOf(results, { suites }));
  t.deepEqual(await namesOn(page), ['cases/a', 'sign']);
  t.regex(await detailsOn(page), /FAIL +sign +a\.c:7\s+not negative\s+PASS +steady/);
  await page.keyboard.press('n');
  t.is(await focusOn(page), 'sign aa64 O0: fail');
  t.regex(await detailsOn(page), /cases\/a · aa64 O0\s+not negative\s+a\.c:7/);
  t.is(await page.locator('#count').innerText(), '1 case');
});
