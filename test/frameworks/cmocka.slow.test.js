// Runs the real cmocka. Debian has it only as a shared library, for the host.
import test from 'ava';
import {
  compile,
  runAll,
  runScripts,
  statusesOf,
  unseenSummary,
  verdictsOf,
} from './run-programs.js';

const build = (t) => compile(t, 'cmocka.c', ['-x', 'c'], '-lcmocka');
const BAD = 'fail 3 of 4 tests failed: differs, gives_up, faults';
const EXITED = 'fail exit 0 in exits, before the tests had ended';
const GROUPS = {
  good: 'pass',
  bad: BAD,
  fixtures: 'fail 2 of 3 tests failed: unready, untidy',
  before: 'fail 1 of 1 test failed: before (set-up)',
  after: 'fail 1 of 2 tests failed: after (tear-down)',
  'good exiting': EXITED,
};

test('cmocka: each format gives the same verdicts, names and places', async (t) => {
  const formats = ['stdout', 'tap', 'subunit', 'xml'];
  const runs = formats.flatMap((format) => Object.keys(GROUPS).map((groups) => [format, groups]));
  const idOf = (format, groups) => `${format}_${groups.replace(' ', '_')}`;
  const results = await runAll(await build(t), {
    ...Object.fromEntries(
      runs.map(([format, groups]) => [
        idOf(format, groups),
        [`args ${groups}`, `env CMOCKA_MESSAGE_OUTPUT=${format}`],
      ]),
    ),
    own_format: ['args good bad', 'env OWN_FORMAT=1'],
    aborting: ['args aborting'],
    closing: ['args closing'],
    meant: ['args bad', 'env STATUS=1', 'exit 3'],
    linked: [],
    named: ['protocol cmocka'],
  });
  t.deepEqual(verdictsOf(results), {
    ...Object.fromEntries(runs.map(([format, groups]) => [idOf(format, groups), GROUPS[groups]])),
    own_format: BAD.replace('4', '5'),
    aborting: 'crash SIGABRT in aborts',
    closing: 'pass',
    meant: 'pass',
    linked: 'pass',
    named: 'pass printed no cmocka report',
  });
  for (const format of formats) {
    t.deepEqual(statusesOf(results[`${format}_good`]), { passes: 'pass', skips: 'skip' }, format);
    const [differs, , givesUp, faults] = results[`${format}_bad`].tests;
    t.like(differs, { message: '"<a>" != "b"', location: { file: 'cmocka.c', line: 15 } }, format);
    t.is(givesUp.location.line, 16, format);
    t.regex(faults.message, /Segmentation fault/, format);
    const [unready] = results[`${format}_fixtures`].tests;
    t.regex(unready.message, /^state == NULL.*\nTest setup failed$/, format);
    t.is(unready.location.line, 27, format);
  }
  t.regex(results.stdout_bad.tests[2].message, /no luck/);
});

test('cmocka behind a script', async (t) => {
  const built = await build(t);
  const outside = `LOG=${built.p.path('scripts.log')}`;
  const xml = (file) => `CMOCKA_MESSAGE_OUTPUT=xml CMOCKA_XML_FILE=${file}`;
  const scripts = await runScripts(built, {
    good: '$T good > good.log 2>&1 && $T good > /dev/null 2>&1',
    filtered: '$T good 2>&1 | grep -v SKIPPED',
    dropped: '$T bad && true',
    filed: '$T bad > bad.log 2>&1',
    printed_too: '$T bad > twice.log 2>&1; cat twice.log',
    discarded: '$T bad > /dev/null 2>&1',
    errors_discarded: '$T fixtures 2> /dev/null',
    piped: 'STATUS=1 $T bad | cat',
    meant: '! STATUS=1 $T bad',
    first_of_two: '$T exiting && $T good',
    unseen: '$T exiting > /dev/null && $T good good',
    after_filed: `$T good good > first.log && ${outside} $T writing exiting`,
    side_by_side: 'export LOG=log; $T writing writing writing & $T writing writing; wait',
    own_tap: 'echo 1..1; LOG=log $T writing; echo ok 1 - mine',
    writes_unseen: `${outside} $T writing > /dev/null 2>&1`,
    writes_filed: `${outside} $T writing > writes.log`,
    xml_files: `${outside} ${xml('cm_%g.xml')} $T writing bad`,
    xml_taken: `echo > taken.xml; ${outside} ${xml('taken.xml')} $T writing bad`,
  });
  t.deepEqual(verdictsOf(scripts), {
    good: 'pass',
    filtered: 'pass',
    dropped: BAD,
    filed: BAD,
    printed_too: BAD,
    discarded: BAD,
    errors_discarded: GROUPS.fixtures,
    piped: BAD,
    meant: 'pass a test program failed, and the command accepted that',
    first_of_two: EXITED,
    unseen: EXITED,
    after_filed: EXITED,
    side_by_side: 'pass',
    own_tap: 'pass',
    writes_unseen: unseenSummary('cmocka'),
    writes_filed: 'pass',
    xml_files: BAD.replace('4', '5'),
    xml_taken: BAD.replace('4', '5'),
  });
  t.deepEqual(statusesOf(scripts.writes_filed), { writes: 'pass' });
  t.like(scripts.dropped.tests[0], { message: '"<a>" != "b"', location: { line: 15 } });
});
