import test from 'ava';
import { failuresOf } from '../../runner/report/content/failures.ts';
import { tableOf } from '../../runner/report/content/table.ts';
import { loadReport } from '../../runner/report/folder/load.ts';
import { annotations } from '../../runner/report/github/annotations.ts';
import { stepSummary } from '../../runner/report/github/summary.ts';
import { drawBlocks } from '../../runner/report/terminal/blocks.ts';
import { drawGrid } from '../../runner/report/terminal/grid.ts';
import { project } from '../helpers/project.js';
import { checkXml, failed, HOSTILE, reportOf, resultOf, save, xpath } from './fixtures.js';

const inner = (name, status, line) => ({
  name,
  status,
  message: status === 'pass' ? '' : 'why',
  ...(line && { location: { file: 'a.c', line } }),
});

test('JUnit has each test once, and is red exactly where a program is', async (t) => {
  const p = project(t);
  const [good, bad] = [inner('good', 'pass'), inner('bad', 'fail', 7)];
  const results = [
    resultOf({
      case: 'passes',
      tests: [good, { ...good }, inner('a\0', 'pass'), inner('a\\x00', 'pass')],
      stdout: 'said',
    }),
    resultOf({ case: 'fails', ...failed, tests: [good, bad], stdout: 'said' }),
    resultOf({ case: 'crashes-late', status: 'crash', message: 'SIGSEGV', tests: [good] }),
    resultOf({ case: 'known', status: 'xfail', message: 'known', tests: [bad] }),
    resultOf({ case: 'meant', tests: [bad] }),
    resultOf({ case: 'A.B', tests: [inner('A.B', 'pass')] }),
  ];
  await save(p.root, reportOf(results));
  await checkXml(p.path('junit.xml'));
  const entries = Array.from(
    p.read('junit.xml').matchAll(/<testcase [^>]*\bname="(.*?)".*\n\s*(?:<(failure|skipped))?/g),
    ([, name, outcome = 'pass']) => `${name} ${outcome}`,
  );
  t.deepEqual(entries, [
    'crashes-late failure',
    'crashes-late::good pass',
    'fails::good pass',
    'fails::bad failure',
    'A.B pass',
    'known skipped',
    'known::bad skipped',
    'meant pass',
    'meant::bad skipped',
    'passes::good pass',
    'passes::good (2) pass',
    'passes::a\\x00 pass',
    'passes::a\\x00 (2) pass',
  ]);
  const query = (expression) => xpath(p.path('junit.xml'), expression);
  t.is(await query('concat(//testsuite/@tests, " ", //testsuite/@failures)'), '13 2');
  t.regex(await query('//testcase[@name="fails::bad"]/failure'), /^a\.c:7\nwhy/);
  t.is(await query('count(//system-out[.="said"])'), '2');
});

test('a merge keeps the tests, and damaged ones are refused', async (t) => {
  const p = project(t);
  const tests = [inner('bad', 'fail', 7)];
  await save(p.path('one'), reportOf([resultOf({ ...failed, tests, unlistedTests: 2 })]));
  t.is((await p.kit(['merge', 'one', '--out', 'results'])).exitCode, 1);
  t.like(p.report().results, [{ tests, unlistedTests: 2 }]);
  p.write('one/results.json', p.read('one/results.json').replace('"name":"bad"', '"name":1'));
  t.throws(() => loadReport(p.path('one')), { message: /results\.0\.tests\.0\.name is not valid/ });
});

test('each failed test is annotated at its line, and thousands stay brief', (t) => {
  const tests = Array.from({ length: 2000 }, (_, index) => inner(`t${index}`, 'fail', index + 1));
  const report = reportOf([resultOf({ ...failed, tests }), resultOf({ ...failed, case: 'z' })]);
  const table = tableOf(report);
  const failures = failuresOf(table);
  const commands = annotations(report, failures, { root: '/p', checkout: '/p' });
  t.is(commands.length, 10);
  t.regex(commands[0], /^::error file=a\.c,line=1,title=FAIL rv64 O0 cases\/a%3A%3At0::why/);
  t.regex(commands[1], /file=z\.c/);
  t.regex(commands[2], /line=2,/);
  t.regex(
    stepSummary(report, table, failures),
    /↳ <code>t0<\/code> \| \*\*FAIL[^]*↳ and 1980 more tests/,
  );
  const text = [...drawBlocks(table, { showPath: (file) => file }), drawGrid(table, 80)].join('\n');
  t.true(text.split('\n').length < 100);
  t.regex(text, /and 1990 more tests/);
});

test("a test's name, message and file stay text", async (t) => {
  const p = project(t);
  const hostile = {
    name: HOSTILE,
    status: 'fail',
    message: HOSTILE,
    location: { file: HOSTILE, line: 1 },
  };
  const report = reportOf([
    resultOf({ ...failed, tests: [hostile, { ...hostile }] }),
    resultOf({ case: 'b', ...failed }),
  ]);
  await save(p.root, report);
  await checkXml(p.path('junit.xml'));
  t.false(p.read('index.html').includes('<img'));
  const table = tableOf(report);
  const failures = failuresOf(table);
  const terminal = [...drawBlocks(table, { showPath: (file) => file }), drawGrid(table, 400)];
  const summary = stepSummary(report, table, failures);
  for (const text of [...terminal, summary]) t.notRegex(text, /[\0\x1b\x9b\r\u202e]|^\s*::|##\[/m);
  t.notRegex(summary.replace(/^(`{4,})text\n[^]*?\n\1$/gm, ''), /<img/);
  for (const command of annotations(report, failures, { root: '/p', checkout: '/p' }))
    t.notRegex(command, /[\0\x1b\r\n]|##\[/);
});
