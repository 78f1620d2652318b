import test from 'ava';
import { visible } from '../../../runner/report/text.ts';
import {
  across,
  ALL_TUPLES,
  failed,
  failureFullOf,
  frameOf,
  HOSTILE,
  reportOf,
  resultOf,
  suitesOf,
  threadOf,
} from '../fixtures.js';
import {
  detailsOn,
  focusOn,
  isInView,
  measureColours,
  namesOn,
  openOn,
  settled,
  useBrowser,
} from './browser.js';

const { openReport: open } = useBrowser(test);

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

test.serial('an abi finding shows both files whole, the caller first, as text', async (t) => {
  const long = `int wide[] = {${'1, '.repeat(200)}2};`;
  const pair = [
    { file: 'f.c', compiler: 'clang-19', role: 'callee', text: `${long}\n<img src=x>\n` },
    { file: 'f.peer.c', compiler: 'gcc <img>', role: 'caller', text: 'call();\n\ncheck();\n' },
  ];
  const location = { file: 'f.peer.c', line: 3 };
  const page = await open(t, reportOf([resultOf({ ...failed, pair, location })]));
  t.deepEqual(await page.locator('#details :is(h3, pre)').allTextContents(), [
    'caller, compiled with gcc <img>: f.peer.c:3',
    '1 | call();\n2 |\n3 | check();\n',
    'callee, compiled with clang-19: f.c',
    `1 | ${long}\n2 | <img src=x>\n`,
  ]);
  t.is(await page.textContent('.blamed'), '3 | check();\n');
});

test.serial('repeating frames and equal threads are folded', async (t) => {
  const frames = [frameOf('leaf', 2), ...Array(63).fill(frameOf('deep', 3))];
  const threads = [threadOf(frames), threadOf(frames, { id: 2 })];
  const page = await open(t, reportOf([resultOf({ ...crash, threads })]));
  t.regex(await page.textContent('pre.stack'), /^#0 .*\n#1 .*\n\.\.\. #1 repeats 62 more times\n$/);
  t.regex(await detailsOn(page), /thread 2: the same stack as thread 1/);
});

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
  await page.locator('#grid .name').first().click();
  await page.fill('#search', '<img src=x');
  t.regex(new URL(page.url()).hash, /^#[\w%+*./=&-]+$/);
  await page.reload();
  t.is(await page.textContent('#details h2'), visible(HOSTILE));
  await page.goto(
    `${page.url()}&${new URLSearchParams({ tuple: `${HOSTILE}!`, expand: HOSTILE })}`,
  );
  t.regex(await page.locator('#notice:visible').textContent(), /has no tuple "a\]\]>.*<img/);
  t.is(await page.locator('img').count(), 0);
  t.notRegex(await page.textContent('html'), /[\0\x1b\u202e]/);
});

test.serial('it follows the light and the dark scheme, and is legible in both', async (t) => {
  const page = await open(t, report);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const colours = await page.evaluate(measureColours);
    t.is(colours.page > 0.5, colorScheme === 'light');
    t.true(colours.contrast >= 4.5, `${colorScheme}: ${colours.contrast}`);
  }
});

test.serial('only a whole run that passed has a green tile or says "No failures"', async (t) => {
  const signsOn = async (page) => [
    await page.locator('#tuples .good').count(),
    /no failures/i.test(await page.textContent('#totals')),
  ];
  t.deepEqual(await signsOn(await open(t, reportOf([resultOf()]))), [1, true]);
  for (const fields of [{ complete: false }, { problems: ['the disk is full'] }])
    t.deepEqual(await signsOn(await open(t, reportOf([resultOf()], fields))), [0, false]);
});

test.serial(
  'a filter does not turn a flaky tuple green, and a wrong status is named',
  async (t) => {
    const page = await open(t, reportOf([resultOf(), resultOf({ case: 'b', status: 'flaky' })]));
    await page.goto(`${page.url()}#status=pass&status=failed`);
    await settled(page);
    t.is(await page.textContent('#tuples button:not(.good)'), 'rv64 1 passed');
    t.regex(await page.locator('#notice:visible').textContent(), /has no status "failed"\./);
  },
);

test.serial('a run of no results says so', async (t) => {
  const page = await open(t, reportOf([]));
  t.is(await page.textContent('#count'), 'This run has no results.');
});

test.serial(
  'a test that differs has a row under its program, and the others are listed',
  async (t) => {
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
  },
);

test.serial('the first screen has the totals, all 14 tuples and the causes', async (t) => {
  const all = suitesOf(ALL_TUPLES, ['O0', 'O2']);
  const inHeader = { ...failed, location: { file: 'list.h', line: 9 } };
  const results = Array.from({ length: 60 }, (_, index) =>
    across(`c${index}`, all, ({ traits }) => traits.includes('big-endian') && inHeader),
  );
  results.push(across('other', all, ({ tuple }) => tuple === 'x86' && crash));
  const page = await open(t, reportOf(results.flat(), { suites: all }));
  t.is(await page.textContent('#totals'), '482 failures in 1708 results, on 5 of 14 tuples');
  const tiles = await page.locator('#tuples button').allTextContents();
  t.deepEqual(tiles.slice(0, 2), ['aa64 122 passed', 'aa64be 120 failures']);
  t.deepEqual(await page.locator('.cause').allInnerTexts(), [
    'F\ncheck 3\nlist.h:9 · fails only on big-endian tuples\n60 cases, 480 results',
    'C\nSIGSEGV\nother · cases/a.c:2 · fails only on x86\n2 results',
  ]);
  for (const [width, height] of [
    [1280, 720],
    [375, 740],
  ]) {
    await page.setViewportSize({ width, height });
    const hidden = await page.$$eval('#totals, #tuples button, .cause', (nodes) =>
      nodes
        .filter((node) => {
          const { right, bottom } = node.getBoundingClientRect();
          return right > innerWidth || bottom > innerHeight || node.scrollWidth > node.clientWidth;
        })
        .map((node) => node.textContent),
    );
    t.deepEqual([tiles.length, hidden], [14, []], `at ${width}`);
    t.is(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
  await page.locator('.cause').last().click();
  await page.reload();
  t.deepEqual([await namesOn(page), await openOn(page)], [['other'], 'other x86 O0']);
});

test.serial('a result, a search and filters survive a reload, Back and a link', async (t) => {
  const page = await open(t, report);
  const seen = async (on = page) => [
    await openOn(on),
    await on.inputValue('#search'),
    await on.inputValue('#tuple'),
    await on.inputValue('#variant'),
    await on.locator('#statuses [aria-pressed=true]').allTextContents(),
    await on.locator('#grid td').count(),
  ];
  const views = [await seen()];
  for (const step of [
    () => page.getByRole('gridcell', { name: 'rv64 O0: crash' }).click(),
    () => page.selectOption('#tuple', 'rv64'),
    () => page.selectOption('#variant', 'O0'),
    () => page.getByRole('button', { name: '1 crashed' }).click(),
    () => page.locator('#search').pressSequentially('leaf'),
  ]) {
    await step();
    views.push(await seen());
  }
  t.deepEqual(views.at(-1), ['z rv64 O0', 'leaf', 'rv64', 'O0', ['C1 crashed'], 1]);
  const link = page.url();
  t.is(new URL(link).hash, '#case=z&on=rv64+O0&search=leaf&tuple=rv64&variant=O0&status=crash');
  await page.reload();
  t.deepEqual(await seen(), views.at(-1));
  await page.goto('about:blank');
  for (const view of views.toReversed()) {
    await page.goBack();
    await settled(page);
    t.deepEqual(await seen(), view);
  }
  await page.goto(link);
  await settled(page);
  t.deepEqual(await seen(), views.at(-1));
});

test.serial('counts follow the filters, and the open case stays', async (t) => {
  const page = await open(t, report);
  await page.getByRole('gridcell', { name: 'rv64 O2: fail' }).click();
  await page.getByRole('button', { name: 'rv64 2 failures' }).click();
  t.is(await openOn(page), 'm rv64 O2');
  await page.selectOption('#tuple', 'x64');
  t.is(await openOn(page), 'm x64 O2');
  const counts = await page.locator('#statuses button').allTextContents();
  t.deepEqual(counts, ['F1 failed', 'C0 crashed', '✓3 passed', 's2 skipped']);
  t.regex(await page.textContent('#totals'), /1 failure in 6 results.*Whole run: 3 failures in 12/);
  t.is(await page.textContent('#causes summary'), '1 cause');
  await page.getByRole('button', { name: '3 passed' }).first().click();
  t.deepEqual(await page.locator('#tuples button').allTextContents(), [
    'x64 3 passed',
    'rv64 4 passed',
  ]);
  t.is(await page.locator('#tuples .good').count(), 0);
  await page.click('#clear');
  t.is(await page.textContent('#totals'), '3 failures in 12 results, on 2 of 2 tuples');
});

const hang = { status: 'timeout', message: 'timed out after 10 s' };
const tricky = (() => {
  const three = suitesOf(['x64', 'rv64', 's390x']);
  const rerun = 'kit-rt test a.c --timeout 10s';
  const slow = ({ tuple }) => (tuple === 's390x' ? hang : { ...failed, rerun });
  const order = {
    ...failed,
    rerun,
    commands: ['timeout 10 qemu'],
    hint: 'try -D_FILE_OFFSET_BITS=64',
  };
  const finding = { message: 'a.c:3: runtime error: shift', hint: 'use --sanitize' };
  return reportOf(
    [
      ...across('a', three, slow),
      ...across('b', three, ({ tuple }) => tuple !== 's390x' && order),
      ...across('c', three, slow),
      ...across('d', three, ({ tuple }) => tuple === 'rv64' && finding),
    ],
    { suites: three },
  );
})();

test.serial('a name, n and p open only results that the filters include', async (t) => {
  const page = await open(t, tricky);
  await page.getByRole('button', { name: '2 timed out' }).click();
  await page.locator('.name', { hasText: 'c' }).click();
  t.is(await openOn(page), 'c s390x O0');
  for (const [key, opened] of ['pa', 'pa', 'nc', 'nc']) {
    await page.keyboard.press(key);
    t.is(await openOn(page), `${opened} s390x O0`);
  }
});

test.serial('search finds patterns, hints and statuses, and no commands', async (t) => {
  const page = await open(t, tricky);
  for (const [words, names] of Object.entries({
    'little-endian': ['b'],
    'file_offset try': ['b'],
    'passes on s390x': ['b'],
    timeout: ['a', 'c'],
    'timed out': ['a', 'c'],
    qemu: [],
    sanitize: ['d'],
  })) {
    await page.fill('#search', words);
    t.deepEqual(await namesOn(page), names, words);
  }
  t.is((await page.locator('#grid td').allTextContents()).join(''), '✓!✓');
  t.regex(await page.textContent('.cause'), /runtime error: shift/);
});

test.serial('on a phone, a tap brings the details into view, and so does a link', async (t) => {
  const page = await open(t, report, { viewport: { width: 375, height: 600 }, hasTouch: true });
  t.deepEqual([await isInView(page, 'h1'), await isInView(page, '.message')], [true, false]);
  await page.locator('.name', { hasText: 'z' }).tap();
  t.true(await isInView(page, '.message'));
  await page.tap('.leave');
  t.true(await isInView(page, '[aria-selected]'));
  const link = page.url();
  await page.goto('about:blank');
  await page.goto(link);
  t.true(await isInView(page, '.message'));
});
