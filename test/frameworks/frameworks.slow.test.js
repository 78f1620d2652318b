// Runs the real GoogleTest and Catch2. Each is compiled once, and every case links that object.
import test from 'ava';
import { existsSync } from 'node:fs';
import {
  compile,
  runAll,
  runScripts,
  statusesOf,
  unseenSummary,
  verdictsOf,
} from './run-programs.js';

const GOOGLETEST = '/usr/src/googletest/googletest';
/** Catch2 2 is one header. Version 3 is a library, which is packaged only for the host. */
const CATCH2_LIBRARY = ['/usr/lib/libCatch2.a'].find(existsSync);

test('GoogleTest', async (t) => {
  const flags = [`-I${GOOGLETEST}`, `-I${GOOGLETEST}/include`, '-include', 'src/gtest-all.cc'];
  const built = await compile(t, 'googletest.cpp', flags);
  const results = await runAll(built, {
    good: ['args --gtest_filter=Good*'],
    bad: ['args --gtest_filter=Bad* --gtest_color=yes --gtest_repeat=2 --gtest_shuffle'],
    crash: ['args --gtest_filter=Good.Passes:Ends.Crashes'],
    brief: ['args --gtest_filter=Bad*:Ends.Crashes --gtest_brief=1'],
    exit: ['args --gtest_filter=Ends.Exits'],
    unready: ['args --gtest_filter=Unready.*'],
    noisy: ['args --gtest_filter=Noisy.*'],
    empty: ['args --gtest_filter=Nothing'],
    brief_exit: ['args --gtest_filter=Ends.Exits', 'env GTEST_BRIEF=1'],
    brief_unready: ['args --gtest_filter=Good*:Unready.* --gtest_brief'],
    brief_good: ['args --gtest_filter=Good* --gtest_brief'],
    no_world: ['args --gtest_filter=Good.Passes', 'env NO_WORLD=1'],
    brief_no_world: ['args --gtest_filter=Good.Passes --gtest_brief', 'env NO_WORLD=1'],
    flood: ['args --gtest_filter=Noisy.After --gtest_repeat=3'],
    list: ['args --gtest_list_tests'],
    meant: ['args --gtest_filter=Bad*', 'env STATUS=1', 'exit 1'],
    unread: ['args --gtest_filter=Bad*', 'protocol none'],
  });
  t.deepEqual(verdictsOf(results), {
    good: 'pass',
    bad: 'fail 1 of 2 tests failed: Bad/Odd.Is/1',
    crash: 'crash SIGSEGV in Ends.Crashes',
    brief: 'crash SIGSEGV in Ends.Crashes',
    exit: 'fail exit 0 in Ends.Exits, before the tests had ended',
    unready: 'fail 1 of 2 tests failed: Unready (set-up or tear-down)',
    noisy: 'fail 1 of 3 tests failed: Noisy.Middle',
    empty: 'pass ran no tests',
    brief_exit: 'fail exit 0 before the tests had ended',
    brief_unready: 'fail 1 of 4 tests failed: a set-up or tear-down',
    brief_good: 'pass',
    no_world: 'pass ran no tests',
    brief_no_world: 'pass ran no tests',
    flood:
      'error printed over 64 MB, and the tests reported after that were not read. Print less, or set protocol none',
    list: 'pass',
    meant: 'pass',
    unread: 'pass',
  });
  t.deepEqual(statusesOf(results.good), {
    'GoodDeathTest.Dies': 'pass',
    'Good.Passes': 'pass',
    'Good.Skips': 'skip',
    'Good.DISABLED_Off': 'skip',
  });
  t.deepEqual(results.bad.location, { file: 'googletest.cpp', line: 11 });
  t.regex(
    results.bad.tests.find(({ status }) => status === 'fail').message,
    /<why>\s+where GetParam\(\) = 2$/,
  );
  t.deepEqual(statusesOf(results.crash), { 'Good.Passes': 'pass', 'Ends.Crashes': 'crash' });
  t.deepEqual(statusesOf(results.meant), { 'Bad/Odd.Is/0': 'pass', 'Bad/Odd.Is/1': 'xfail' });
  t.true(results.noisy.stdout.length < 100_000);
  t.is(results.unread.tests, undefined);

  const [exits, passes] = ['Ends.Exits', 'Good.Passes'].map((one) => `$T --gtest_filter=${one}`);
  const scripts = await runScripts(built, {
    good: `${passes} && ${passes} > log`,
    death: '$T --gtest_filter=GoodDeath* --gtest_death_test_style=threadsafe && true',
    exit: `cmake -E env A=1 ${exits}`,
    first_of_two: `${exits} && ${passes}`,
    unseen: `${exits} > /dev/null && ${passes}`,
    no_variables: `env -i ${exits} --gtest_brief`,
    good_without_variables: `env -i ${passes} --gtest_brief && env -i ${passes} > own_log`,
    unready: 'STATUS=1 $T --gtest_filter=Unready.* || exit 1',
    brief_unready: 'STATUS=1 $T --gtest_filter=Unready.* --gtest_brief || exit 1',
    exit_after_skip: '$T --gtest_filter=Good.Skips:Ends.Exits && true',
    dropped: '$T --gtest_filter=Bad* && true',
    meant: `! STATUS=1 $T --gtest_filter=Bad* && ${passes}`,
    filed: '$T --gtest_filter=Bad* >filed && true',
    filed_and_told: 'STATUS=1 $T --gtest_filter=Bad* >told || exit 1',
    status_of_tee: 'STATUS=1 $T --gtest_filter=Bad* | tee teed; rc=$?; exit $rc',
    discarded: 'STATUS=1 $T --gtest_filter=Bad* >/dev/null; true',
    piped: 'STATUS=1 $T --gtest_filter=Bad* | cat',
    logged: 'if [ -z "$X" ]; then STATUS=1 $T --gtest_filter=Bad* >log; fi; echo "if it failed"',
  });
  t.deepEqual(verdictsOf(scripts), {
    good: 'pass',
    death: 'pass',
    exit: 'fail exit 0 in Ends.Exits, before the tests had ended',
    first_of_two: 'fail exit 0 in Ends.Exits, before the tests had ended',
    unseen: 'fail exit 0 before the tests had ended',
    no_variables: unseenSummary('GoogleTest'),
    good_without_variables: 'pass',
    unready: 'fail 1 of 2 tests failed: Unready (set-up or tear-down)',
    brief_unready: 'fail 1 of 1 test failed: a set-up or tear-down',
    exit_after_skip: 'fail exit 0 in Ends.Exits, before the tests had ended',
    dropped: 'fail 1 of 2 tests failed: Bad/Odd.Is/1',
    logged: 'fail 1 of 2 tests failed: Bad/Odd.Is/1',
    filed_and_told: 'fail 1 of 2 tests failed: Bad/Odd.Is/1',
    status_of_tee: 'fail 1 of 2 tests failed: Bad/Odd.Is/1',
    discarded:
      'fail t failed, and the command lost its status. If that is meant, set protocol none',
    filed: 'fail 1 of 2 tests failed: Bad/Odd.Is/1',
    piped: 'fail 1 of 2 tests failed: Bad/Odd.Is/1',
    meant: 'pass a test program failed, and the command accepted that',
  });
});

test('Catch2', async (t) => {
  const built = await compile(t, 'catch2.cpp', [], CATCH2_LIBRARY);
  const logTo = (name) => `env LOG=${built.p.path(name)}`;
  const cases = {
    good: ['args [good]'],
    bad: [`args [good],[bad] ${CATCH2_LIBRARY ? '--colour-mode ansi' : '--use-colour yes'}`],
    crash: ['args passes,[crash]'],
    exit: ['args passes,[exit]'],
    trap: ['args passes,[trap]'],
    empty: ['args nothing'],
    junit: ['args [good] -r junit'],
    own_reporter: ['args [exit] -r compact'],
    writes: ['args [write-exit]', logTo('writes.log')],
    deaf: ['args [write]', 'env DEAF=1', logTo('deaf.log')],
    help: ['args --help'],
    linked: ['env UNUSED=1'],
  };
  const results = await runAll(built, cases);
  const noSummary =
    'Catch2 printed no summary, as when a test calls exit. If it is meant to print none, set protocol none';
  const long =
    'a name: with <marks> & so many words in it that the console has to wrap it onto another line';
  t.deepEqual(verdictsOf(results), {
    good: 'pass',
    bad: `fail 2 of 4 tests failed: ${long}, should fail`,
    crash: 'crash SIGSEGV in crashes',
    exit: 'fail exit 0 in exits, before the tests had ended',
    trap: 'crash SIGBUS in traps',
    empty: 'pass ran no tests',
    junit: 'pass',
    own_reporter: 'fail exit 0 in exits, before the tests had ended',
    writes: `fail ${noSummary}`,
    deaf: 'pass',
    help: 'pass',
    linked: 'pass',
  });
  t.deepEqual(statusesOf(results.bad), {
    passes: 'pass',
    'may fail': 'xfail',
    [long]: 'fail',
    'should fail': 'xpass',
  });
  t.like(results.bad.tests[2], {
    message: 'in section part:\n  CHECK( three == 4 )\nwith expansion:\n  3 == 4',
    location: { file: 'catch2.cpp', line: 16 },
  });
  t.deepEqual(results.bad.way.tests, [`${long} / part`, 'should fail']);
  t.deepEqual(statusesOf(results.crash), { passes: 'pass', crashes: 'crash' });
  t.regex(results.good.stdout, /^Filters: \[good\]\n[^]*failed as expected\n\n$/);
  t.regex(results.junit.stdout, /^<\?xml[^]*<testsuites>/);
  t.deepEqual(['writes.log', 'deaf.log'].map(built.p.read), ['ran', 'ran']);

  const outside = `LOG=${built.p.path('scripts.log')}`;
  const scripts = await runScripts(built, {
    writes_unseen: `${outside} $T "[write-exit]" > /dev/null`,
    second_unseen: `$T passes && ${outside} $T "[write-exit]" > exit.log`,
    writes_filed: `${outside} $T "[write]" > write.log && ${outside} $T "[write]" -r junit -o out.xml`,
    writes_piped: `$T passes && ${outside} $T "[write]" | cat`,
    bad_filed: '$T "should fail" > bad.log',
    good: '$T passes && LOG=log $T "[write]" > /dev/null',
    exit: '$T "[exit]" && true',
    first_of_two: '$T "[exit]" && $T passes',
    unseen: '$T "[exit]" > /dev/null',
    writes: 'LOG=log $T "[write-exit]" && true',
  });
  const exited = 'fail exit 0 in exits, before the tests had ended';
  t.deepEqual(verdictsOf(scripts), {
    good: 'pass',
    exit: exited,
    first_of_two: exited,
    unseen: exited,
    writes: 'fail exit 0 in writes and exits, before the tests had ended',
    writes_unseen: unseenSummary('Catch2'),
    second_unseen: unseenSummary('Catch2'),
    writes_filed: 'pass',
    writes_piped: 'pass',
    bad_filed: 'fail 1 of 1 test failed',
  });
  t.is(built.p.read('scripts.log'), 'ran'.repeat(5));
});
