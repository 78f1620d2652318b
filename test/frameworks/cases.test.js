// Runs plain C cases that print Unity's format or TAP.
import test from 'ava';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { project } from '../helpers/project.js';

const header = { 'unity.h': readFileSync(`${import.meta.dirname}/programs/unity.h`) };

// The tests share a cache and run in turn, so that the runtime is built only once.
const cache = mkdtempSync(`${tmpdir()}/kit-test-`);
const shared = { env: { KIT_RT_CACHE_DIR: cache } };
test.after.always(() => rmSync(cache, { recursive: true, force: true }));

const NO_SUMMARY =
  'Unity printed no summary, as when a test calls exit. If it is meant to print none, set protocol none';

const unityCase = (
  body,
  { directive = 'hosted', first = '', end = 'UNITY_END();' } = {},
) => `// kit: hosted
// kit: ${directive}
#include "unity.h"
void first(void) { ${first}; }
void second(void) { ${body}; }
void third(void) {}
int main(void) { UNITY_BEGIN(); RUN_TEST(first); RUN_TEST(second); RUN_TEST(third); ${end} }
`;

const printing = (text, directive = 'protocol tap', status = 0) => `// kit: hosted
// kit: ${directive}
#include <stdio.h>
int main(void) { fputs(${JSON.stringify(text)}, stdout); return ${status}; }
`;

async function verdicts(t, cases, others = {}) {
  const sources = Object.entries(cases).map(([name, source]) => [`cases/${name}.c`, source]);
  const p = project(t, {
    ...Object.fromEntries(sources),
    'cases/unity.h': header['unity.h'],
    ...others,
  });
  const { results } = await p.test(['cases', '--tuple', 'aa64', '--opt', '0'], shared);
  return Object.fromEntries(
    results.map((one) => [one.case.slice('cases/'.length), `${one.status} ${one.message}`.trim()]),
  );
}

test.serial('Unity names the test that fails, crashes, hangs or exits', async (t) => {
  const cases = {
    crash: unityCase('*(volatile int *)0 = 1'),
    hang: unityCase('for (;;) pause()', { directive: 'timeout 500ms' }),
    exit: unityCase('exit(0)'),
    unflushed: unityCase('_exit(0)'),
    silent: `// kit: hosted\n#include "unity.h"\nvoid quit(void) { exit(0); }\nvoid one(void) { quit(); }\nint main(void) { UNITY_BEGIN(); RUN_TEST(one); return UNITY_END(); }`,
    unused: '// kit: hosted\n#include "unity.h"\nint main(void) {}',
    known: unityCase('TEST_ASSERT(0)', { directive: 'xfail known' }),
    endless: unityCase('', { end: '' }),
    compared: unityCase('TEST_ASSERT(0)'),
    mention: printing(
      'UnityBegin UnityEnd\na.c:1:one:FAIL\n[  FAILED  ] A.B\nnot ok 1\n',
      'hosted',
    ),
  };
  t.deepEqual(await verdicts(t, cases, { 'cases/compared.expected': 'other\n' }), {
    crash: 'crash SIGSEGV in second',
    hang: 'timeout timed out after 500ms in second',
    exit: 'fail exit 0 in second, before the tests had ended',
    unflushed: 'fail exit 0 in second, before the tests had ended',
    silent: `fail ${NO_SUMMARY}`,
    unused: 'pass',
    known: 'xfail known (1 of 3 tests failed: second)',
    endless: 'pass',
    compared: 'fail 1 of 3 tests failed: second',
    mention: 'pass',
  });
});

test.serial('Unity is read behind a script of a Meson project', async (t) => {
  const scripts = {
    good: '$0 && $0 > /dev/null',
    exit: 'QUIT=1 $0 && true',
    first_of_two: 'QUIT=1 $0 && $0',
    unseen: 'QUIT=1 $0 > /dev/null',
    meant: '! BAD=1 $0',
    writes_unseen: 'WRITE=1 QUIT=1 $0 > /dev/null',
    writes_filed: 'WRITE=1 $0 > own.log',
    writes_piped: 'WRITE=1 $0 | cat',
  };
  const tests = Object.entries(scripts).map(
    ([name, script]) => `test('${name}', find_program('sh'), args: ['-c', '${script}', t])`,
  );
  const p = project(t, {
    ...header,
    't.c': unityCase('if (getenv("QUIT")) exit(0); TEST_ASSERT(!getenv("BAD"))', {
      first: 'if (getenv("WRITE")) fopen(SOURCES "/written", "a")',
      end: 'return UNITY_END();',
    }),
    'meson.build': [
      "project('demo', 'c')",
      `t = executable('t', 't.c', c_args: '-DSOURCES="' + meson.source_root() + '"')`,
      ...tests,
    ].join('\n'),
  });
  const { results } = await p.test(['--meson', '.', '--tuple', 'aa64', '--opt', '0'], shared);
  const exited = 'fail exit 0 in second, before the tests had ended';
  t.deepEqual(
    Object.fromEntries(results.map((one) => [one.case, `${one.status} ${one.message}`.trim()])),
    {
      good: 'pass',
      exit: exited,
      first_of_two: `fail ${NO_SUMMARY}`,
      unseen: exited,
      meant: 'pass a test program failed, and the command accepted that',
      writes_unseen:
        "fail Unity's summary was not seen, so a test may have called exit. Leave it in the output or in a file of its own, or set protocol none",
      writes_filed: 'pass',
      writes_piped: 'pass',
    },
  );
});

test.serial('the terminal shows which test differs between tuples, and its line', async (t) => {
  const p = project(t, { ...header, 'sign.c': unityCase('TEST_ASSERT((char)-1 < 0)') });
  const { stdout, exitCode } = await p.test(
    ['sign.c', '--tuple', 'aa64,x64', '--opt', '0'],
    shared,
  );
  t.is(exitCode, 1);
  t.regex(stdout, /^PASS +x64 O0 +sign .*3 tests$/m);
  t.regex(stdout, /^ {4}FAIL +second +sign\.c:5\n {6}not true$/m);
  t.regex(stdout, /^ {2}sign +F +\.\n {4}second +F +\.\n {2}\(/m);
});

test.serial('a test that passes on a retry is flaky', async (t) => {
  const p = project(t, header);
  const mark = JSON.stringify(p.path('mark'));
  p.write('a.c', unityCase(`TEST_ASSERT(!access(${mark}, F_OK)); fopen(${mark}, "w")`));
  const { result } = await p.test(
    ['a.c', '--tuple', 'aa64', '--opt', '0', '--retries', '1'],
    shared,
  );
  t.is(result.status, 'flaky');
  t.deepEqual(
    result.tests.map(({ status }) => status),
    ['pass', 'flaky', 'pass'],
  );
});

test.serial('TAP is read when it is asked for, and never makes a pass', async (t) => {
  const cases = {
    good: printing('1..3\nok 1\nnot ok 2 # TODO later\nok 3 # SKIP no\n'),
    bad: printing('ok 1 - one\nnot ok 2 - two\n1..2\n'),
    short: printing('1..2\nok 1\n'),
    planless: printing('ok 1\n'),
    silent: printing(''),
    skipped: printing('1..0 # SKIP no network\n'),
    status: printing('1..1\nok 1\n', 'protocol tap', 3),
    absent: printing('', 'protocol gtest'),
    endless: `// kit: hosted
// kit: protocol tap
#include <stdio.h>
char block[1 << 20];
int main(void) { for (int i = 0; i < 66; i++) fwrite(block, 1, sizeof block, stdout); puts("\\n1..1\\nok"); }`,
  };
  t.deepEqual(await verdicts(t, cases), {
    good: 'pass',
    bad: 'fail 1 of 2 tests failed: two',
    short: 'fail the TAP plan is 1..2, but 1 ran',
    planless: 'fail the TAP output has no plan',
    silent: 'fail printed no TAP',
    skipped: 'skip no network',
    status: 'fail check 3',
    absent: 'pass printed no gtest report',
    endless:
      'error printed over 64 MB, and the tests reported after that were not read. Print less, or set protocol none',
  });
});

test.serial('a known crash of a Unity program excuses no other test', async (t) => {
  const crash = '*(volatile int *)0 = 0';
  const p = project(t, { ...header, 'a.c': unityCase(crash) });
  const flags = ['a.c', '--tuple', 'aa64', '--known', 'known.txt'];
  await p.test([...flags, '--update-known'], shared);
  t.regex(p.read('known.txt'), /as "crash: SIGSEGV; tests: second"/);
  t.is((await p.test(flags, shared)).result.status, 'xfail');
  for (const first of ['TEST_ASSERT(0)', crash]) {
    p.write('a.c', unityCase(crash, { first }));
    t.is((await p.test(flags, shared)).result.status, 'crash', first);
  }
});
