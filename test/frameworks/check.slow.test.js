// Runs the real Check, which Debian has for the host.
import test from 'ava';
import {
  compile,
  runAll,
  runScripts,
  statusesOf,
  unseenSummary,
  verdictsOf,
} from './run-programs.js';

const build = (t) => compile(t, 'check.c', ['-x', 'c'], '-lcheck_pic -lsubunit');
const BAD = 'fail 2 of 4 tests failed: bad:differs, bad:loops:2';
const EXITED = 'fail exit 0 before the tests had ended';

test('Check', async (t) => {
  const [silent, unforked] = ['env CK_VERBOSITY=silent', 'env CK_FORK=no'];
  const results = await runAll(await build(t), {
    good: ['args good'],
    bad: ['args bad'],
    verbose: ['args bad', 'env CK_VERBOSITY=verbose'],
    minimal: ['args bad', 'env CK_VERBOSITY=minimal'],
    silent: ['args bad', silent],
    unforked: ['args bad', unforked],
    own_log: ['args bad', 'env OWN_LOG=1'],
    log_printed: ['args bad', 'env CK_LOG_FILE_NAME=-'],
    silent_own_log: ['args bad', 'env OWN_LOG=1', silent],
    first_runner: ['args bad good'],
    forked_crash: ['args crashing'],
    crash: ['args crashing', unforked],
    exit: ['args exiting', unforked, silent],
    checked: ['args checked'],
    unchecked: ['args unchecked'],
    silent_unchecked: ['args unchecked', silent],
    slow: ['args slow'],
    empty: ['args good', 'env CK_RUN_SUITE=None'],
    linked: [],
  });
  t.deepEqual(verdictsOf(results), {
    good: 'pass',
    bad: BAD,
    verbose: BAD,
    minimal: BAD,
    silent: BAD,
    unforked: BAD,
    own_log: BAD,
    log_printed: BAD,
    silent_own_log: 'fail 2 of 2 tests failed: bad:differs, bad:loops',
    first_runner: BAD.replace('4', '7'),
    forked_crash: 'fail 1 of 2 tests failed: crashing:faults',
    crash: 'crash SIGSEGV in faults',
    exit: EXITED,
    checked: 'fail 1 of 1 test failed: checked:passes',
    unchecked: 'fail 1 of 1 test failed: unchecked:unchecked_setup',
    silent_unchecked: 'fail 1 of 1 test failed',
    slow: 'fail 1 of 1 test failed: slow:sleeps',
    empty: 'pass ran no tests',
    linked: 'pass',
  });
  t.deepEqual(statusesOf(results.good), {
    'good:passes': 'pass',
    'good:raises': 'pass',
    'good:quits': 'pass',
  });
  t.like(results.silent.tests[0], {
    message: 'first: <a>\nsecond',
    location: { file: 'check.c', line: 11 },
  });
  t.regex(results.forked_crash.tests[1].message, /Received signal 11/);
  t.is(results.checked.tests[0].message, 'in a fixture: not ready');
  t.regex(results.slow.tests[0].message, /CK_TIMEOUT_MULTIPLIER/);
});

test('Check behind a script', async (t) => {
  const scripts = await runScripts(await build(t), {
    good: '$T good && $T good > /dev/null && env -i $T good',
    discarded: '$T bad > /dev/null',
    first_of_two: 'CK_VERBOSITY=silent $T bad && $T good',
    piped: 'STATUS=1 $T bad | cat',
    meant: '! STATUS=1 $T bad',
    exit: 'CK_FORK=no $T exiting > /dev/null && $T good',
    exit_beside_meant: 'CK_FORK=no $T exiting; ! STATUS=1 $T bad',
    crash: 'CK_FORK=no $T crashing; true',
    own_log: 'CK_LOG_FILE_NAME=mine.log $T good && grep -q good:quits mine.log',
    no_variables: 'env -i $T bad > filed.log',
    unseen: 'env -i $T bad > /dev/null',
  });
  t.deepEqual(verdictsOf(scripts), {
    good: 'pass',
    discarded: BAD,
    first_of_two: BAD.replace('4', '7'),
    piped: BAD,
    meant: 'pass a test program failed, and the command accepted that',
    exit: EXITED,
    exit_beside_meant: `${EXITED}; ${BAD.replace('fail ', '').replace('4', '5')}`,
    crash: `${EXITED}, after t died of SIGSEGV`,
    own_log: 'pass',
    no_variables: BAD,
    unseen: unseenSummary('Check'),
  });
});

test("Check still writes the log that the user's environment names", async (t) => {
  const built = await build(t);
  const env = { CK_LOG_FILE_NAME: built.p.path('mine.log') };
  const scripts = await runScripts(built, { bad: '$T bad' }, env);
  t.deepEqual(verdictsOf(scripts), { bad: BAD });
  t.regex(built.p.read('mine.log'), /:F:bad:differs:/);
});
