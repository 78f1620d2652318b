import test from 'ava';
import fc from 'fast-check';
import { STATUSES } from '../../../runner/model/result.ts';
import { failuresOf } from '../../../runner/report/content/failures.ts';
import { needsAttention, tableOf } from '../../../runner/report/content/table.ts';
import { SEEDED } from '../../helpers/cases.js';
import { across, failed, frameOf, reportOf, resultOf, suitesOf, threadOf } from '../fixtures.js';

const at = (line, file = 'list.h') => ({ location: { file, line } });
const stack = (...frames) => ({ threads: [threadOf(frames)] });
const inHeader = (name, line) => frameOf(name, line, { file: 'list.h' });
const said = (status, message) => ({ status, message });
const failing = (name, ...lines) => ({
  ...said('fail', `tests failed: ${name}`),
  tests: lines.map((line) => ({ name: name + line, ...said('fail', 'no'), ...at(line) })),
});

const PAIRS = {
  'one line, with other check numbers': [
    1,
    { ...failed, ...at(4) },
    { ...said('fail', 'check 17'), ...at(4) },
  ],
  'a sanitizer finding, with other operands': [
    1,
    { ...said('fail', 'signed overflow: 1 + 2147483647'), ...at(4) },
    { ...said('fail', 'signed overflow: -5 + -0x7fffffff'), ...at(4) },
  ],
  'one undefined symbol': [
    1,
    said('build-error', 'undefined symbol: f'),
    said('build-error', 'undefined symbol: f'),
  ],
  'one stale line of known failures': [
    1,
    said('xpass', 'marked: no va_copy'),
    said('xpass', 'marked: no va_copy'),
  ],
  'hangs on two lines of one function': [
    1,
    { status: 'timeout', ...at(4), ...stack(inHeader('spin', 4)) },
    { status: 'timeout', ...at(5), ...stack(inHeader('spin', 5)) },
  ],
  'inner tests that fail on the same lines': [1, failing('x', 4, 5), failing('y', 5, 4)],
  'inner tests that fail on other lines': [2, failing('x', 4, 5), failing('y', 4, 6)],
  'one check number, with no line': [2, failed, failed],
  'one signal, with no stack': [2, said('crash', 'SIGSEGV'), said('crash', 'SIGSEGV')],
  'two lines of one header': [2, { ...failed, ...at(4) }, { ...failed, ...at(5) }],
  'two signals on one line': [
    2,
    { ...said('crash', 'SIGSEGV'), ...at(4) },
    { ...said('crash', 'SIGFPE'), ...at(4) },
  ],
  'two undefined symbols': [
    2,
    said('build-error', 'undefined symbol: f1'),
    said('build-error', 'undefined symbol: f2'),
  ],
  'hangs in functions of one name in two files': [
    2,
    { status: 'timeout', ...stack(frameOf('main', 4, { file: 'a.c' })) },
    { status: 'timeout', ...stack(frameOf('main', 4, { file: 'b.c' })) },
  ],
};

for (const [title, [count, a, b]] of Object.entries(PAIRS)) {
  test(`${count === 1 ? 'one cause' : 'two causes'}: ${title}`, (t) => {
    const report = reportOf([resultOf({ ...a, case: 'a' }), resultOf({ ...b, case: 'b' })]);
    t.is(failuresOf(tableOf(report)).length, count);
  });
}

test('a cause says what differs among its results, and has only a pattern that all share', (t) => {
  const suites = suitesOf(['x64', 'mips', 's390x']);
  const results = [
    ...across('a', suites, ({ tuple }) => tuple !== 'x64' && { ...failed, ...at(4) }),
    ...across(
      'b',
      suites,
      ({ tuple }) => tuple === 'x64' && { ...said('fail', 'check 9'), ...at(4) },
    ),
  ];
  t.deepEqual(failuresOf(tableOf(reportOf(results, { suites })))[0].context, [
    'the same in 2 cases (3 results) on x64, mips, s390x, with other messages',
    'also b',
  ]);
});

test('causes are ordered by their cases, then by their results', (t) => {
  const suites = suitesOf(['x64', 'mips', 's390x']);
  const failingOn = (id, count, line) =>
    across(id, suites, (suite) => suites.indexOf(suite) < count && { ...failed, ...at(line) });
  const results = [
    failingOn('a', 1, 1),
    failingOn('b', 3, 2),
    failingOn('c', 1, 3),
    failingOn('d', 1, 3),
  ];
  t.deepEqual(
    failuresOf(tableOf(reportOf(results.flat(), { suites }))).map(({ cases }) => cases),
    [['c', 'd'], ['b'], ['a']],
  );
});

test('every result that went wrong is in exactly one cause, of its own status', (t) => {
  const suites = suitesOf(['x64', 'rv64']);
  const fields = fc.record({
    status: fc.constantFrom(...STATUSES),
    message: fc.constantFrom('check 1', 'check 2', 'other'),
    location: fc.constantFrom(null, at(1).location, at(2).location),
  });
  fc.assert(
    fc.property(fc.array(fc.tuple(fields, fields), { maxLength: 30 }), (cases) => {
      const results = cases.flatMap((own, index) =>
        across(`c${index}`, suites, (suite) => own[suites.indexOf(suite)]),
      );
      const causes = failuresOf(tableOf(reportOf(results, { suites })));
      const places = causes.flatMap((cause) => cause.results.map((one) => results.indexOf(one)));
      t.deepEqual(
        places.toSorted((a, b) => a - b),
        results.flatMap((result, index) => (needsAttention(result) ? index : [])),
      );
      for (const { result, results: own } of causes)
        t.true(own.every(({ status }) => status === result.status));
    }),
    SEEDED,
  );
});
