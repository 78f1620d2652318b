// Runs the real GoogleTest and Catch2. Each is compiled once, and every case links that object.
import test from 'ava';
import { execa } from 'execa';
import { existsSync, readFileSync } from 'node:fs';
import { machine } from 'node:os';
import { which } from '../../../runner/host/process/which.ts';
import { project } from '../../helpers/project.js';
import { checkXml } from '../../report/fixtures.js';

const GOOGLETEST = '/usr/src/googletest/googletest';
/** Catch2 2 is one header. Version 3 is a library, which is packaged only for the host. */
const CATCH2_LIBRARY = ['/usr/lib/libCatch2.a'].find(existsSync);

/** Runs one case for each list of directives, and gives the results by name. */
async function runAll(t, source, flags, cases, hostLibrary) {
  const arch = hostLibrary ? machine() : 'aarch64';
  const p = project(t, { [source]: readFileSync(`${import.meta.dirname}/programs/${source}`) });
  const compiler = which('clang++-19') ?? 'clang++';
  const common = [`--target=${arch}-linux-gnu`, '-gline-tables-only', '-ffile-compilation-dir=.'];
  await execa(compiler, [...common, ...flags, '-c', source, '-o', 'all.o'], { cwd: p.root });
  for (const [name, directives] of Object.entries(cases)) {
    const lines = ['hosted', `sources all.o ${hostLibrary ?? ''}`, ...directives].map(
      (line) => `// kit: ${line}\n`,
    );
    p.write(`${name}.cpp`, lines.join(''));
  }
  const files = Object.keys(cases).map((name) => `${name}.cpp`);
  const { results } = await p.test([...files, '--tuple', arch, '--opt', '0']);
  await checkXml(p.path('results/junit.xml'));
  return Object.fromEntries(results.map((result) => [result.case, result]));
}

const verdictsOf = (results) =>
  Object.fromEntries(
    Object.entries(results).map(([name, one]) => [name, `${one.status} ${one.message}`.trim()]),
  );
const statusesOf = ({ tests }) =>
  Object.fromEntries(tests.map(({ name, status }) => [name, status]));

test('GoogleTest', async (t) => {
  const flags = [`-I${GOOGLETEST}`, `-I${GOOGLETEST}/include`, '-include', 'src/gtest-all.cc'];
  const results = await runAll(t, 'googletest.cpp', flags, {
    good: ['args --gtest_filter=Good*'],
    bad: ['args --gtest_filter=Bad* --gtest_color=yes --gtest_repeat=2 --gtest_shuffle'],
    crash: ['args --gtest_filter=Good.Passes:Ends.Crashes'],
    brief: ['args --gtest_filter=Bad*:Ends.Crashes --gtest_brief=1'],
    exit: ['args --gtest_filter=Ends.Exits'],
    unready: ['args --gtest_filter=Unready.*'],
    noisy: ['args --gtest_filter=Noisy.*'],
    empty: ['args --gtest_filter=Nothing'],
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
});

test('Catch2', async (t) => {
  const cases = {
    good: ['args [good]'],
    bad: [`args [good],[bad] ${CATCH2_LIBRARY ? '--colour-mode ansi' : '--use-colour yes'}`],
    crash: ['args passes,[crash]'],
    exit: ['args passes,[exit]'],
    trap: ['args passes,[trap]'],
    empty: ['args nothing'],
    junit: ['args [good] -r junit'],
    help: ['args --help'],
    linked: ['env UNUSED=1'],
  };
  const results = await runAll(t, 'catch2.cpp', [], cases, CATCH2_LIBRARY);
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
  t.deepEqual(statusesOf(results.crash), { passes: 'pass', crashes: 'crash' });
  t.regex(results.good.stdout, /^Filters: \[good\]\n[^]*failed as expected\n\n$/);
  t.regex(results.junit.stdout, /^<\?xml[^]*<testsuites>/);
});
