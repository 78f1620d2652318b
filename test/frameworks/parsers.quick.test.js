import test from 'ava';
import fc from 'fast-check';
import { parseCatch2Console } from '../../runner/frameworks/catch2-console.ts';
import { completeCatch2Report } from '../../runner/frameworks/catch2.ts';
import { parseGoogleTest } from '../../runner/frameworks/gtest.ts';
import { outputLines } from '../../runner/frameworks/lines.ts';
import { frameworksIn } from '../../runner/frameworks/signatures.ts';
import { parseTap } from '../../runner/frameworks/tap.ts';
import { parseUnity } from '../../runner/frameworks/unity.ts';
import { judgeReport } from '../../runner/judge/judge-report.ts';
import { STATUSES } from '../../runner/model/result.ts';
import { StreamCapture } from '../../runner/model/stream-capture.ts';
import { ctestRules } from '../../runner/sources/cmake/ctest-rules.ts';
import { mesonRules } from '../../runner/sources/meson/meson-rules.ts';
import { project } from '../helpers/project.js';

const SEEDED = { seed: 11, numRuns: 150 };
const linesOf = (text) => outputLines(Buffer.from(text));
const statusesOf = ({ tests }) => tests.map(({ name, status }) => `${name} ${status}`);
const failuresIn = (tests) => tests.filter(({ status }) => status === 'fail').length;
const unitySummary = (total, failed, ignored = 0) =>
  `\n-----------------------\n${total} Tests ${failed} Failures ${ignored} Ignored \n`;

/** Tests that each print some noise, which may lack its newline, before they end. */
const runs = fc
  .array(
    fc.record({
      status: fc.constantFrom('pass', 'fail', 'skip'),
      noise: fc.stringMatching(/^[ -~\n]{0,30}$/),
    }),
  )
  .map((tests) => tests.map((one, index) => ({ ...one, name: `S.T${index}` })));

const PRINTERS = {
  GoogleTest: [
    parseGoogleTest,
    (tests) => {
      const tags = { pass: '       OK ', fail: '  FAILED  ', skip: '  SKIPPED ' };
      const body = tests.map(
        ({ name, status, noise }) =>
          `[ RUN      ] ${name}\n${noise}[${tags[status]}] ${name} (1 ms)\n`,
      );
      const count = `${tests.length} tests from 1 test suite`;
      return `[==========] Running ${count}.\n${body.join('')}[==========] ${count} ran.\n`;
    },
  ],
  Unity: [
    parseUnity,
    (tests) => {
      const words = { pass: 'PASS', fail: 'FAIL: a:1:b', skip: 'IGNORE' };
      const body = tests.map(
        ({ name, status, noise }) => `${noise}a.c:3:${name}:${words[status]}\n`,
      );
      return body.join('') + unitySummary(tests.length, failuresIn(tests));
    },
  ],
  TAP: [
    (lines) => parseTap(lines, 'standard'),
    (tests) => {
      const body = tests.map(
        ({ name, status, noise }, index) =>
          `${status === 'fail' ? 'not ' : ''}ok ${index + 1} - ${name}${status === 'skip' ? ' # skip' : ''}\n${noise.replace(/^/gm, '# ')}\n`,
      );
      return `${body.join('')}1..${tests.length}\n`;
    },
  ],
};

for (const [framework, [parse, print]] of Object.entries(PRINTERS)) {
  test(`${framework}: every test is read back, whatever the tests print`, (t) => {
    const property = fc.property(runs, (tests) => {
      const report = parse(linesOf(print(tests)));
      t.deepEqual(statusesOf(report), statusesOf({ tests }));
      t.like(report, {
        total: tests.length,
        failed: failuresIn(tests),
        unfinished: undefined,
        fault: undefined,
      });
    });
    fc.assert(property, SEEDED);
  });

  test(`${framework}: a failure among 30,000 passes is listed, and the list is bounded`, (t) => {
    const tests = Array.from({ length: 30_000 }, (_, index) => ({
      name: `S.T${index}`,
      status: index === 25_000 ? 'fail' : 'pass',
      noise: index === 25_000 ? 'x'.repeat(100_000) : '',
    }));
    const report = parse(linesOf(print(tests)));
    t.like(report, { total: 30_000, failed: 1 });
    t.is(report.tests.length, 20_001);
    t.is(report.tests.at(-1).name, 'S.T25000');
    t.true(report.tests.at(-1).message.length <= 2000);
  });
}

test('no report, however damaged, turns another verdict into a pass', (t) => {
  const damaged = fc
    .tuple(runs, fc.constantFrom(...Object.values(PRINTERS)))
    .chain(([tests, [parse, print]]) =>
      fc.shuffledSubarray(print(tests).split('\n')).map((lines) => parse(lines)),
    );
  const property = fc.property(damaged, fc.constantFrom(...STATUSES), (report, status) => {
    if (!report) return;
    const { verdict } = judgeReport(
      { mode: 'hosted', expectation: {} },
      { kind: 'exited', code: 0 },
      { status, message: '' },
      report,
    );
    if (status !== 'pass') t.not(verdict.status, 'pass');
    else t.is(verdict.status, report.failed || report.unfinished || report.fault ? 'fail' : 'pass');
  });
  fc.assert(property, SEEDED);
});

test('failures that the test allows for are listed and leave the verdict', (t) => {
  const report = parseUnity(linesOf(`a.c:1:one:FAIL\n${unitySummary(1, 1)}`));
  const judge = (ending) => {
    const { verdict, tests } = judgeReport(
      { mode: 'hosted', expectation: { ending } },
      { kind: 'exited', code: 0 },
      { status: 'pass', message: '' },
      report,
    );
    return `${verdict.status} ${tests[0].status}`;
  };
  const plain = { willFail: false, passPatterns: [], failPatterns: [], skipPatterns: [] };
  const ctest = ctestRules(plain);
  for (const ending of [undefined, ctest, { kind: 'exit', code: 0 }, mesonRules(false)])
    t.is(judge(ending), 'fail fail');
  for (const ending of [
    ctestRules({ ...plain, willFail: true }),
    ctestRules({ ...plain, passPatterns: ['x'] }),
    { kind: 'exit', code: 1 },
    { kind: 'signal', signal: 'SIGABRT' },
    mesonRules(true),
  ])
    t.is(judge(ending), 'pass xfail');

  const skipped = { status: 'skip', message: 'it matches a skip pattern' };
  const test = { mode: 'hosted', expectation: { ending: ctest } };
  t.is(judgeReport(test, { kind: 'exited', code: 1 }, skipped, report).verdict.status, 'fail');
});

test("GoogleTest: a run inside a test is that test's output, and a lost line is not an exit", (t) => {
  const [, print] = PRINTERS.GoogleTest;
  const inner = print([{ name: 'In.Side', status: 'fail', noise: '' }]);
  const nested = parseGoogleTest(
    linesOf(print([{ name: 'Out.Side', status: 'pass', noise: inner }])),
  );
  t.deepEqual(statusesOf(nested), ['Out.Side pass']);
  t.is(nested.failed, 0);
  const cut = print([{ name: 'A.B', status: 'fail', noise: '' }]).replace(/.*FAILED.*\n/, '');
  t.like(parseGoogleTest(linesOf(`${cut}[  FAILED  ] 1 test, listed below:\n`)), {
    failed: 1,
    unfinished: undefined,
  });
});

test("Unity: the fixture's formats, arguments and times", (t) => {
  const run = 'Unity test run 1 of 1\n';
  const verbose = `${run}TEST(G, a)text\n PASS (2 ms)\nIGNORE_TEST(G, b)\nTEST(G, c)a.c:9::FAIL: why\n${unitySummary(3, 1, 1)}`;
  t.deepEqual(statusesOf(parseUnity(linesOf(verbose))), [
    'TEST(G, a) pass',
    'TEST(G, b) skip',
    'TEST(G, c) fail',
  ]);
  const brief = parseUnity(
    linesOf(`${run}.!.a.c:9:TEST(G, c):FAIL: why\n${unitySummary(3, 1, 1)}`),
  );
  t.like(brief, { total: 3, failed: 1, tests: [{ name: 'TEST(G, c)', location: { line: 9 } }] });
  t.true(parseUnity(linesOf(`${run}!!${unitySummary(2, 0, 2)}`)).isAllSkipped);
  t.like(parseUnity(linesOf('a.c:1:one("a:b", 2):PASS (7 ms)\r\n')).tests, [
    { name: 'one("a:b", 2)', durationMs: 7 },
  ]);
});

test('Unity: a summary overrules a line that a test printed, but not an earlier run', (t) => {
  const failedIn = (text) => parseUnity(linesOf(text)).failed;
  t.is(failedIn(`b.c:1:made_up:FAIL\na.c:1:one:PASS\n${unitySummary(1, 0)}`), 0);
  t.is(failedIn(`a.c:1:one:FAIL\na.c:2:two:PASS\n${unitySummary(1, 0)}`), 1);
  t.is(failedIn(`a.c:1:one:FAIL\n${unitySummary(1, 1)}a.c:1:one:PASS\n${unitySummary(1, 0)}`), 1);
});

test('TAP: diagnostics give a message and a line, and repeated names stay apart', (t) => {
  const text =
    'TAP version 13\nok - a\nnot ok - a\n  ---\n  at: t.c:7\n  ...\n    not ok 1 - subtest\nokay\n1..2\n';
  t.like(parseTap(linesOf(text), 'standard'), {
    fault: undefined,
    tests: [
      { name: 'a' },
      { name: 'a (test 2)', message: 'at: t.c:7', location: { file: 't.c', line: 7 } },
    ],
  });
});

test('Catch2 version 3: skips, and the listing that names the passes', async (t) => {
  const rule = (mark) => mark.repeat(79);
  const printed = [
    rule('-'),
    'skips',
    rule('-'),
    'a.cpp:5',
    rule('.'),
    '',
    'a.cpp:6: SKIPPED:',
    'explicitly with message:',
    '  why',
    '',
    rule('='),
    'test cases: 2 | 1 passed | 1 skipped',
  ];
  const listing = ['a &lt;b&gt;', 'skips'].map(
    (name) => `  <Name>${name}</Name>\n  <File>a.cpp</File>\n  <Line>2</Line>\n`,
  );
  const ask = async () => ({ stdout: StreamCapture.of(Buffer.from(listing.join(''))) });
  const report = await completeCatch2Report(parseCatch2Console(printed), {
    args: [],
    outcome: { kind: 'exited', code: 0 },
    version: 'catch2-v3',
    ask,
  });
  t.deepEqual(statusesOf(report), ['a <b> pass', 'skips skip']);
});

test('only an ELF file is recognised, also across the pieces in which it is read', (t) => {
  const symbol = '_ZN7testing8internal23MakeAndRegisterTestInfo';
  const p = project(t, {
    script: `#!/bin/sh\nbasic_string ${symbol}`,
    large: '\x7fELF basic_string'.padEnd(4 * 2 ** 20 - 20) + symbol,
  });
  t.deepEqual(frameworksIn(p.path('script')), []);
  t.deepEqual(frameworksIn(p.path('missing')), []);
  t.deepEqual(frameworksIn(p.path('large')), ['gtest']);
  p.write('large', '\x7fELF');
  t.deepEqual(frameworksIn(p.path('large')), []);
});
