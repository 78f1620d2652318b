import test from 'ava';
import { execa } from 'execa';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { ACTOR, byId } from '../helpers/build-systems.js';
import { EXECUTABLE, refused } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const configureAc = (body = '', options = '') => `AC_INIT([demo], [1])
AM_INIT_AUTOMAKE([foreign ${options}])
AC_PROG_CC
${body}
AC_OUTPUT\n`;

const SCRIPTS = {
  'fails.sh': 'echo why; ../actor exit 3',
  'skips.sh': 'exit 77',
  'hard.sh': 'exit 99',
  'known.sh': '../actor exit 1',
  'mended.sh': '../actor',
  'hard-known.sh': 'exit 99',
  'second.sh': 'test -e made-by-first',
  'first.sh': ': > made-by-first',
  'env.sh': 'test "$FROM_TOP $FROM_HERE" = "top here"',
  'good.tap': 'echo 1..3; echo ok 1 one; echo "ok 2 # SKIP no"; echo "not ok 3 later # TODO"',
  'bad.tap': 'echo 1..2; echo ok 1 one; echo not ok 2 two',
  'short.tap': 'echo 1..2; echo ok 1',
  'none.tap': 'echo "1..0 # SKIP nothing"',
};

function demo(t) {
  const p = project(t, {
    'configure.ac': configureAc(`LT_INIT([disable-static])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_C_BIGENDIAN
AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile tests/Makefile])`),
    'actor.c': ACTOR,
    'part.c': '#include "config.h"\nint part(int *at) { return *at; }\n',
    'order.c': `#include "config.h"
#ifndef WORDS_BIGENDIAN
#define WORDS_BIGENDIAN 0
#endif
int main(void) { int one = 1; return *(char *)&one == WORDS_BIGENDIAN; }\n`,
    'crashes.c': 'int part(int *);\nint main(void) { return part(0); }\n',
    'Makefile.am': `SUBDIRS = . tests
export FROM_TOP = top
lib_LTLIBRARIES = libpart.la
libpart_la_SOURCES = part.c
noinst_PROGRAMS = actor
check_PROGRAMS = $(TESTS)
TESTS = order crashes
crashes_LDADD = libpart.la\n`,
    'tests/Makefile.am': `TEST_EXTENSIONS = .sh .tap
TAP_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/tap-driver.sh
AM_TESTS_ENVIRONMENT = FROM_HERE=here; export FROM_HERE;
TESTS = ${Object.keys(SCRIPTS).join(' ')} made.sh
XFAIL_TESTS = known.sh mended.sh hard-known.sh
second.log: first.log
made.sh: ; printf '#!/bin/sh\\n../actor\\n' > $@ && chmod +x $@
check-local: ; ../actor exit 4\n`,
  });
  for (const [name, body] of Object.entries(SCRIPTS))
    p.write(`tests/${name}`, `#!/bin/sh\n${body}\n`, EXECUTABLE);
  return p;
}

/** Gives each test's results from a real `make check` on the host, in a copy that it leaves built. */
async function realResults(p, folder) {
  cpSync(p.root, folder, { recursive: true });
  await execa('sh', ['-c', 'autoreconf -i && ./configure && make -k check'], {
    cwd: folder,
    reject: false,
  });
  const results = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.trs'));
  return Object.fromEntries(
    results.map((name) => [
      name.slice(0, -4),
      readFileSync(`${folder}/${name}`, 'utf8').match(/(?<=^:test-result: )\w+/gm),
    ]),
  );
}

function statusFor(results) {
  if (results.includes('FAIL') || results.includes('ERROR')) return 'fail';
  return ['XPASS', 'PASS', 'XFAIL', 'SKIP'].find((one) => results.includes(one)).toLowerCase();
}

test('each test gets the verdict of the real make check, also in a folder that was built', async (t) => {
  const p = demo(t);
  const files = readdirSync(p.root, { recursive: true });
  const built = `${p.tmp}/built`;
  const [run, real] = await Promise.all([p.test(['--tuple', 's390x,arm']), realResults(p, built)]);
  t.regex(run.stderr, /testing this Autotools project, as with --autotools \./);
  t.deepEqual(
    readdirSync(p.root, { recursive: true }).filter((name) => !name.startsWith('results')),
    files,
  );
  const logs = ['s390x', 'arm'].map((tuple) => p.read(`results/logs/${tuple}-O0.log`));
  t.is(logs.filter((log) => log.includes('autoreconf --install')).length, 1);

  const expected = Object.fromEntries(
    Object.entries(real).map(([name, results]) => [name, statusFor(results)]),
  );
  t.is(Object.keys(expected).length, 16);
  const statusesOf = (results) =>
    Object.fromEntries(results.map((one) => [one.case.replace(/\.\w+$/, ''), one.status]));
  const whole = { ...expected, crashes: 'crash', 'tests/check-local': 'fail' };
  const on = (tuple) => run.results.filter((one) => one.tuple === tuple);
  for (const tuple of ['s390x', 'arm']) t.deepEqual(statusesOf(on(tuple)), whole, run.all);

  const results = Object.fromEntries(on('s390x').map((one) => [one.case, one]));
  t.like(results['tests/fails.sh'], { message: 'exit 3' });
  t.regex(results['tests/fails.sh'].stdout, /^why\n/);
  t.is(results['tests/hard.sh'].message, 'hard error: exit 99');
  t.like(results.crashes, { signal: 'SIGSEGV', location: { file: 'part.c', line: 2 } });
  t.like(results['tests/bad.tap'], {
    message: '1 of 2 tests failed: 2 two',
    tests: [{ status: 'pass' }, { status: 'fail' }],
  });

  const again = await p.kit(['test', '--failed']);
  t.regex(again.stdout, /^FAILED {2}12 failed, 2 crashed, 2 passed unexpectedly/m);
  const shard = await p.test(['--tuple', 'arm', '--shard', '1/1', '--filter', 'second|first']);
  t.deepEqual(byId(shard.results), { 'tests/first.sh': 'pass', 'tests/second.sh': 'pass' });

  // The host's config.h, objects and logs are all there, and none may be used.
  await p.kit(['test', '--tuple', 's390x', '--out', p.path('results')], { cwd: built });
  t.deepEqual(statusesOf(p.report().results), whole);
});

const small = (t, makefile, body = '', options = '') =>
  project(t, {
    'configure.ac': configureAc(`${body}\nAC_CONFIG_FILES([Makefile])`, options),
    'Makefile.am': makefile,
    'a.c': '#include "value.h"\nint main(void) { return VALUE; }\n',
    'value.h': '#define VALUE 0\n',
  });

test('an edit builds again, and configures again only if configure has read the file', async (t) => {
  const p = small(
    t,
    'check_PROGRAMS = a\nTESTS = a\n',
    'echo >> "$COUNT"\nAC_DEFINE_UNQUOTED([WORD], [$(cat $srcdir/word)])',
  );
  p.write('word', '0');
  const run = async (...more) => {
    const { result } = await p.test(['--tuple', 'arm', '--timeout', '3', ...more], {
      env: { COUNT: `${p.tmp}/count` },
    });
    return [result.message, p.read('../tmp/count').length];
  };
  t.deepEqual(
    [await run(), await run()],
    [
      ['', 1],
      ['', 1],
    ],
  );
  p.write('value.h', '#define VALUE (5 + WORD)\n');
  t.deepEqual(await run(), ['exit 5', 1]);
  p.write('word', '1');
  t.deepEqual(await run(), ['exit 6', 2]);
  p.write('a.c', 'int main(void) {\n  for (;;) {}\n}\n');
  await run();
  t.like(p.report().results[0], { status: 'timeout', location: { file: 'a.c', line: 2 } });
  p.write('a.c', 'int main(void) {\n  return nowhere;\n}\n');
  await run();
  t.like(p.report().results[0], {
    case: '(build)',
    message: "use of undeclared identifier 'nowhere'",
    location: { file: 'a.c', line: 2 },
  });
});

test('the serial harness gives a result for each test too', async (t) => {
  const p = small(
    t,
    'check_PROGRAMS = a b c d\nTESTS = $(check_PROGRAMS)\nXFAIL_TESTS = d\n',
    '',
    'serial-tests',
  );
  const bodies = { b: 'return 77', c: 'return *(volatile int *)0', d: 'return 1' };
  for (const [name, body] of Object.entries(bodies))
    p.write(`${name}.c`, `int main(void) { ${body}; }\n`);
  t.deepEqual(byId((await p.test(['--tuple', 'arm'])).results), {
    a: 'pass',
    b: 'skip',
    c: 'crash',
    d: 'xfail',
  });
});

test('a configure that fails, and tests that are off, each get the command that mends it', async (t) => {
  const p = small(
    t,
    'if TESTS_ON\ncheck_PROGRAMS = a\nTESTS = a\nendif\n',
    `AC_ARG_ENABLE([tests], AS_HELP_STRING([--enable-tests], [build them]))
AM_CONDITIONAL([TESTS_ON], [test "$enable_tests" = yes])
AS_IF([test -n "$NEED_Z"], [AC_CHECK_LIB([z], [crc32], [], [AC_MSG_ERROR([no compression])])])`,
  );
  const command = 'test --tuple arm --configure-args=--enable-tests';
  refused(
    t,
    await p.kit(['test', '--tuple', 'arm']),
    new RegExp(`no tests on arm.*Try "kit-rt ${command}`),
  );
  t.like((await p.test(command.split(' ').slice(1))).result, { case: 'a', status: 'pass' });
  const { result } = await p.test(['--tuple', 'arm', '--define', 'NEED_Z=1']);
  t.like(result, { status: 'build-error', message: 'no compression' });
  t.regex(result.hint, /libz is in the Debian package zlib1g-dev/);
});

test("without Automake, the Makefile's target is the test", async (t) => {
  const p = project(t, {
    'configure.ac': 'AC_INIT([demo], [1])\nAC_PROG_CC\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n',
    'Makefile.in': 'a: a.c\n\t@CC@ a.c -o a\ncheck: a\n\t./a\n',
    'a.c': 'int main(void) { return sizeof(long); }\n',
  });
  const { result } = await p.test(['--autotools', '.', '--tuple', 'arm']);
  t.like(result, { case: 'check', status: 'fail' });
  t.regex(result.stderr, /Error 4/);
});

test("a project's own rule for check is one test, whose recipe runs after the harness", async (t) => {
  const p = small(
    t,
    'check_PROGRAMS = a\nTESTS = a\ncheck: check-am ; test -e a.log && ! grep -q leak a.log\n',
  );
  t.deepEqual(byId((await p.test(['--tuple', 'arm'])).results), { check: 'pass' });
  p.write('a.c', '#include <stdio.h>\nint main(void) { puts("leak"); }\n');
  t.deepEqual(byId((await p.test(['--tuple', 'arm'])).results), { check: 'fail' });
});

test('a check that runs the harness twice loses no failure, and keeps no token in the cache', async (t) => {
  const p = project(t, {
    'configure.ac': configureAc('AC_CONFIG_FILES([Makefile])'),
    'good.c': 'int main(void) { return 0; }\n',
    'bad.c': 'int main(void) { return 1; }\n',
    'Makefile.am': `check_PROGRAMS = good bad
TESTS = good bad
all-local: ; $(MAKE) good && $(MAKE) check-TESTS TESTS=good\n`,
  });
  const [cache, token] = [project(t).root, 'a-token-of-the-job'];
  const options = { env: { KIT_RT_CACHE_DIR: cache, API_TOKEN: token } };
  const refusal = await p.kit(['test', '--tuple', 'arm'], options);
  t.is(refusal.exitCode, 2);
  t.regex(refusal.stderr, /twice in one folder.*--make-target check/);
  const holding = async (text) =>
    (await execa('grep', ['-rlF', text, cache], { reject: false })).stdout;
  t.not(await holding('check-TESTS'), '');
  t.is(await holding(token), '');
  const { results } = await p.test(['--tuple', 'arm', '--make-target', 'check'], options);
  t.deepEqual(byId(results), { check: 'fail' });
});
