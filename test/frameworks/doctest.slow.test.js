// Runs the real doctest, which is one header.
import test from 'ava';
import {
  compile,
  runAll,
  runScripts,
  statusesOf,
  unseenSummary,
  verdictsOf,
} from './run-programs.js';

const BAD = 'fail 3 of 3 tests failed: a <name> & more, should fail, Scenario: throws';
const exitedIn = (name) => `fail exit 0 in ${name}, before the tests had ended`;

test('doctest', async (t) => {
  const built = await compile(t, 'doctest.cpp', []);
  const outside = `LOG=${built.p.path('outside.log')}`;
  const results = await runAll(built, {
    good: ['args -ts=good'],
    bad: ['args -ts=bad --force-colors --success --duration'],
    quiet: ['args -ts=bad --quiet'],
    minimal: ['args -ts=good --minimal'],
    xml: ['args -ts=bad -r=xml'],
    junit: ['args -ts=bad -r=junit'],
    filed: ['args -ts=bad --out=report.txt'],
    to_stderr: ['args -ts=bad', 'env TO_STDERR=1'],
    crash: ['args -tc=passes,crashes'],
    trap: ['args -tc=passes,traps'],
    exit: ['args -tc=passes,exits'],
    vanish: ['args -tc=vanishes'],
    forks: ['args -tc=forks'],
    writes: ['args -tc=writes -r=junit', `env ${outside}`],
    empty: ['args -tc=nothing'],
    list: ['args --list-test-cases'],
    linked: ['env UNUSED=1'],
  });
  t.deepEqual(verdictsOf(results), {
    good: 'pass',
    bad: BAD,
    quiet: BAD,
    minimal: 'pass',
    xml: BAD,
    junit: BAD,
    filed: BAD,
    to_stderr: BAD,
    crash: 'crash SIGSEGV in crashes',
    trap: 'crash SIGBUS in traps',
    exit: exitedIn('exits'),
    vanish: exitedIn('vanishes'),
    forks: 'pass',
    writes: 'pass',
    empty: 'pass ran no tests',
    list: 'pass',
    linked: 'pass',
  });
  for (const result of [results.good, results.minimal])
    t.deepEqual(statusesOf(result), { passes: 'pass', skips: 'skip', 'may fail': 'xfail' });
  t.like(results.bad.tests, [
    {
      message: 'in subcase part:\nCHECK( three == 4 ) is NOT correct!\n  values: CHECK( 3 == 4 )',
      location: { file: 'doctest.cpp', line: 17 },
      failedParts: ['part'],
    },
    { status: 'xpass' },
    { message: 'test case THREW exception: why' },
  ]);
  t.like(results.xml.tests[0], { message: 'three == 4\n3 == 4', location: { line: 17 } });
  t.deepEqual(statusesOf(results.crash), { passes: 'pass', crashes: 'crash' });

  const scripts = await runScripts(built, {
    good: '$T -ts=good && $T -ts=good > good.log && $T -ts=good > /dev/null',
    piped: 'STATUS=1 $T -ts=bad | cat',
    filed: '$T -ts=bad > bad.log',
    discarded: '$T -ts=bad > /dev/null',
    meant: '! STATUS=1 $T -ts=bad',
    first_of_two: '$T -tc=exits && $T -ts=good',
    crash: '$T -tc=crashes; true',
    writes_unseen: `${outside} $T -tc=writes > /dev/null`,
    writes_filed: `${outside} $T -tc=writes -o=writes.log`,
  });
  t.deepEqual(verdictsOf(scripts), {
    good: 'pass',
    piped: BAD,
    filed: BAD,
    discarded: BAD,
    meant: 'pass a test program failed, and the command accepted that',
    first_of_two: exitedIn('exits'),
    crash: `${exitedIn('crashes')}, after t died of SIGSEGV`,
    writes_unseen: unseenSummary('doctest'),
    writes_filed: 'pass',
  });
});
