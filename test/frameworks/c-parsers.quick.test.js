// The parsers of cmocka, Check and doctest, on random runs in the forms that those print.
import test from 'ava';
import fc from 'fast-check';
import { parseCheck, parseCheckTap } from '../../runner/frameworks/check-output.ts';
import { parseCmocka } from '../../runner/frameworks/cmocka.ts';
import { parseDoctestConsole } from '../../runner/frameworks/doctest-console.ts';
import { parseDoctestXml } from '../../runner/frameworks/doctest-xml.ts';
import { outputLines } from '../../runner/frameworks/lines.ts';

const SEEDED = { seed: 27, numRuns: 150 };
const linesOf = (text) => outputLines(Buffer.from(text));
const failing = (tests) => tests.filter(({ status }) => status === 'fail');
const each = (tests, print) => tests.map(print).join('');

/** Tests that each print some noise, which may lack its newline, before they end. */
const runs = fc
  .array(
    fc.record({
      status: fc.constantFrom('pass', 'fail'),
      noise: fc.stringMatching(/^[ -~\n]{0,30}$/),
      line: fc.integer({ min: 1, max: 9999 }),
    }),
    { minLength: 1 },
  )
  .map((tests) => tests.map((one, index) => ({ ...one, name: `c:t${index}` })));

const cmocka =
  (format) =>
  (out, err = '') =>
    parseCmocka(Buffer.from(out), Buffer.from(err), [format]);
const cmockaText = (line) => `why\na.c:${line}: error: Failure!`;
const cmockaError = ({ line }) =>
  `[  ERROR   ] --- why\n[   LINE   ] --- a.c:${line}: error: Failure!\n`;
const cmockaStandard = (tests, group, printError) =>
  `[==========] ${group}Running ${tests.length} test(s).\n${each(
    tests,
    (one) =>
      `[ RUN      ] ${one.name}\n${one.noise}` +
      (one.status === 'pass' ? '[       OK ]' : `${printError(one)}[  FAILED  ]`) +
      ` ${one.name}\n`,
  )}[==========] ${group}${tests.length} test(s) run.\n`;
const cmockaTap = (tests, printText) =>
  `1..${tests.length}\n${each(tests, ({ name, status, noise, line }, at) =>
    status === 'pass'
      ? `${noise}\nok ${at + 1} - ${name}\n`
      : `${noise}not ok ${at + 1} - ${name}\n${printText(cmockaText(line))}\n`,
  )}# ${failing(tests).length > 0 ? 'not ' : ''}ok - g\n`;

const checkSummary = (tests) =>
  `0%: Checks: ${tests.length}, Failures: ${failing(tests).length}, Errors: 0\n`;
const checkResult = ({ name, status, line }) =>
  `a.c:${line}:${status === 'pass' ? 'P' : 'F'}:${name}:0: why\n`;
const RULE = `${'='.repeat(79)}\n`;

/** Each has a parser, a printer of its streams, and the text that shows the end of a run. */
const FORMATS = {
  'cmocka 1': {
    parse: cmocka(''),
    print: (tests) => [cmockaStandard(tests, '', () => ''), each(failing(tests), cmockaError)],
    end: ' test(s) run.',
  },
  'cmocka 2': {
    parse: cmocka(''),
    print: (tests) => [cmockaStandard(tests, 'g: ', cmockaError)],
    end: ' test(s) run.',
  },
  "cmocka 1's TAP": {
    parse: cmocka('tap'),
    print: (tests) => [cmockaTap(tests, (text) => text.replace(/^/gm, '# '))],
    end: 'ok - g',
  },
  "cmocka 2's TAP": {
    parse: cmocka('tap'),
    print: (tests) => [
      cmockaTap(tests, (text) => `  ---\n  message: |-\n${text.replace(/^/gm, '    ')}\n  ...`),
    ],
    end: 'ok - g',
  },
  "cmocka's subunit": {
    parse: cmocka('subunit'),
    print: (tests) => [
      each(
        tests,
        ({ name, status, noise, line }) =>
          `test: ${name}\n${noise}` +
          (status === 'pass'
            ? `success: ${name}\n`
            : `failure: ${name} [\n${cmockaText(line)}\n]\n`),
      ),
    ],
  },
  "cmocka's XML": {
    parse: cmocka('xml'),
    print: (tests) => [
      `${each(tests, ({ noise }) => noise)}<testsuites>
  <testsuite name="g" time="0.000" tests="${tests.length}" failures="0" errors="0" skipped="0" >\n` +
        each(tests, ({ name, status, line }) => {
          const failure = `      <failure><![CDATA[${cmockaText(line)}]]></failure>\n`;
          return `    <testcase name="${name}" time="0.000" >\n${status === 'pass' ? '' : failure}    </testcase>\n`;
        }),
    ],
  },
  "Check's console": {
    parse: (text) => parseCheck(linesOf(text), 'console'),
    print: (tests) => [
      `Running suite(s): s\n${each(tests, ({ noise }) => noise)}${checkSummary(tests)}${each(failing(tests), checkResult)}`,
    ],
    end: '%: Checks:',
  },
  "Check's log": {
    parse: (text) => parseCheck(linesOf(text), 'log'),
    print: (tests) => [
      `Running suite s\n${each(tests, checkResult)}Results for all suites run:\n${checkSummary(tests)}`,
    ],
    end: '%: Checks:',
  },
  "doctest's console": {
    parse: (text) => parseDoctestConsole(linesOf(text), false),
    print: (tests) => [
      `[doctest] run with "--help" for options\n${each(
        tests,
        ({ name, status, noise, line }, at) =>
          status === 'pass'
            ? noise
            : `${noise}${RULE}a.c:${at + 1}:\nTEST CASE:  ${name}\n\na.c:${line}: ERROR: why\n\n`,
      )}${RULE}[doctest] test cases: ${tests.length} | 0 passed | ${failing(tests).length} failed |\n`,
    ],
    end: '[doctest] test cases:',
  },
  "doctest's XML": {
    parse: (text) => parseDoctestXml(linesOf(text)),
    print: (tests) => [
      `<doctest binary="t">\n${each(tests, ({ name, status, noise, line }) => {
        const failure = `<Expression success="false" type="CHECK" filename="a.c" line="${line}">\nwhy\n</Expression>\n`;
        return `<TestCase name="${name}">\n${noise}${status === 'pass' ? '' : failure}<OverallResultsAsserts failures="${Number(status === 'fail')}" test_case_success="${status === 'pass'}"/>\n`;
      })}<OverallResultsTestCases failures="${failing(tests).length}"/>\n`,
    ],
    end: '<OverallResultsTestCases',
  },
};

for (const [title, { parse, print, end }] of Object.entries(FORMATS)) {
  test(`${title}: each failure is read with its text and place, whatever the tests print`, (t) => {
    const isRead = (tests) => {
      const report = parse(...print(tests));
      t.like(report, { total: tests.length, failed: failing(tests).length, unfinished: undefined });
      t.deepEqual(
        failing(report.tests).map(({ name, message, location }) => [name, message, location]),
        failing(tests).map(({ name, line }) => [name, 'why', { file: 'a.c', line }]),
      );
    };
    fc.assert(fc.property(runs, isRead), SEEDED);
  });

  if (end)
    test(`${title}: a run that is cut anywhere before its end is unfinished`, (t) => {
      const isUnfinished = (tests, at) => {
        const [text] = print(tests);
        const start = text.indexOf('\n') + 1;
        t.truthy(parse(text.slice(0, start + (at % (text.lastIndexOf(end) - start)))).unfinished);
      };
      fc.assert(fc.property(runs, fc.nat(), isUnfinished), SEEDED);
    });
}

test('lines of every format in any order give counts that fit the list', (t) => {
  const sample = ['pass', 'fail'].map((status) => ({ name: status, status, noise: '', line: 1 }));
  const pieces = Object.values(FORMATS).flatMap(({ print }) => print(sample).join('').split('\n'));
  const parsers = [
    ...Object.values(FORMATS).map(({ parse }) => parse),
    (text) => parseCheckTap(linesOf(text)),
  ];
  const fits = (lines) => {
    for (const { tests, total, failed } of parsers.flatMap(
      (parse) => parse(lines.join('\n')) ?? [],
    ))
      t.true(total >= tests.length && failed >= failing(tests).length);
  };
  fc.assert(fc.property(fc.array(fc.constantFrom(...pieces), { size: 'medium' }), fits), SEEDED);
});

test('cmocka: two programs that mix their lines pass', (t) => {
  const linesFor = (name) =>
    cmockaStandard([{ name, status: 'pass', noise: '' }], '', cmockaError).split(/(?<=\n)/);
  const passes = (order) => {
    const left = [linesFor('a'), linesFor('b')];
    const text = order.map((one) => left[one].shift()).join('');
    t.like(cmocka('')(text), { total: 2, failed: 0, unfinished: undefined });
  };
  const orders = fc.shuffledSubarray([0, 0, 0, 0, 1, 1, 1, 1], { minLength: 8 });
  fc.assert(fc.property(orders, passes), SEEDED);
});

test('cmocka 1: texts that do not fit the failures are given to none', (t) => {
  const tests = ['a', 'b'].map((name) => ({ name, status: 'fail', noise: '', line: 1 }));
  const report = cmocka('')(
    cmockaStandard(tests, '', () => ''),
    cmockaError(tests[1]),
  );
  t.deepEqual(
    report.tests.map(({ location }) => location),
    [undefined, undefined],
  );
});
