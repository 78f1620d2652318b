import test from 'ava';
import { execa } from 'execa';
import { existsSync, readFileSync } from 'node:fs';
import { refused, returning } from '../helpers/cases.js';
import { project, repoRoot } from '../helpers/project.js';
import { BOARDS, byCase, verdictOf, WIDE_BOARDS } from './helpers.js';

const hostedCase = (head, body) => `// kit: hosted
${head}
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) { ${body} }
`;

const UNITY = readFileSync(`${repoRoot}/test/frameworks/programs/unity.h`, 'utf8').replace(
  '#include <unistd.h>\n',
  '',
);

const CASES = {
  'wraps.c': returning(298),
  'negative.c': returning(-214),
  'passes.c': returning(42),
  'check.c': `#include <kit/check.h>
static volatile long value = -70000;
int test_main(void) {
  KIT_CHECK_EQ(1, 1.5, 1.5f);
  KIT_CHECK_EQ(7, value, 3);
  return 42;
}`,
  'skips.c': '#include <kit/exit.h>\nint test_main(void) { kit_skip("no sensor"); }',
  'hosted_wraps.c': hostedCase('', 'return 256;'),
  'hosted_undone.c': hostedCase(
    'void _Exit(int); static void undo(void) { _Exit(0); }',
    'atexit(undo); return 3;',
  ),
  'prints.c': hostedCase(
    '// kit: args one "two wörds"\n// kit: stdin input.txt',
    `char *line = malloc(40);
     fgets(line, 40, stdin);
     printf("%d %s|%s|%.2f %s", argc, argv[1], argv[2], 1.25, line);
     for (int i = 0; i < 300; i++) printf("%d\\n", i);
     fputs("to stderr", stderr);
     int blocks = 0;
     while (malloc(200)) blocks++;
     return blocks > 5 && getchar() == EOF ? 0 : 1;`,
  ),
  'input.txt': 'typed\n',
  'prints.expected': `3 one|two wörds|1.25 typed\n${Array.from({ length: 300 }, (_, at) => `${at}\n`).join('')}`,
  'unity.h': UNITY,
  'inner.c': hostedCase(
    '#include "unity.h"\nvoid test_good(void) { TEST_ASSERT(1); }\nvoid test_bad(void) { TEST_ASSERT(0); }',
    'UNITY_BEGIN(); RUN_TEST(test_good); RUN_TEST(test_bad); return UNITY_END();',
  ),
};

for (const board of BOARDS) {
  test.serial(`cases give their whole status, checks and output on ${board}`, async (t) => {
    const names = Object.keys(CASES).filter((name) => name.endsWith('.c'));
    const { results } = await project(t, CASES).test([...names, '--tuple', board]);
    t.deepEqual(Object.fromEntries(results.map((one) => [one.case, verdictOf(one)])), {
      wraps: 'fail: returned 298, expected 42',
      negative: 'fail: returned -214, expected 42',
      passes: 'pass',
      check: 'fail: check 7',
      skips: 'skip: no sensor',
      hosted_wraps: 'fail: returned 256, expected 0',
      hosted_undone: 'fail: check 3, which a later exit 0 does not undo',
      prints: 'pass',
      inner: 'fail: 1 of 2 tests failed: test_bad',
    });
    const { check, prints } = byCase(results);
    t.regex(check.stderr, /check\.c:5: check 7 failed: value == 3\n {2}actual: {3}-70000 /);
    t.is(prints.stderr, 'to stderr');
  });
}

test.serial('undefined behaviour is found on every board', async (t) => {
  const p = project(t, {
    'a.c': returning('most + 1 ? 42 : 42', 'volatile long most = __LONG_MAX__;'),
  });
  const { results } = await p.test(['a.c', '--tuple', 'boards', '--sanitize', 'undefined']);
  t.deepEqual(
    results.map(verdictOf),
    BOARDS.map(() => "fail: signed integer overflow: 2147483647 + 1 does not fit in 'long'"),
  );
});

test.serial("a case has its data and its own files, and no other of the host's", async (t) => {
  const p = project(t, { 'in put.txt': 'given\n', 'secret.txt': 'secret\n' });
  p.write(
    'files.c',
    hostedCase(
      '// kit: data "in put.txt"',
      `char line[20];
       FILE *file = fopen("in put.txt", "r+");
       if (!file || !fgets(line, 20, file) || strcmp(line, "given\\n")) return 1;
       if (fseek(file, 0, SEEK_SET) || fputs("taken", file) < 0 || fclose(file)) return 2;
       if (rename("in put.txt", "moved") || fopen("in put.txt", "r") || errno != ENOENT) return 3;
       if (!fgets(line, 20, fopen("moved", "r")) || strcmp(line, "taken\\n")) return 4;
       if (fopen("${p.path('secret.txt')}", "r") || errno != EACCES) return 5;
       if (fopen("${p.path('made.txt')}", "w") || fopen("../made.txt", "w")) return 6;
       if (!remove("${p.path('secret.txt')}") || !rename("moved", "${p.path('made.txt')}")) return 7;
       return 0;`,
    ),
  );
  // This asks qemu itself to create a file, by semihosting.
  p.write(
    'semihosts.c',
    `int test_main(void) {
      static const char name[] = "${p.path('made.txt')}";
      const unsigned long request[] = {(unsigned long)name, 4, sizeof name - 1};
      __asm__ volatile("movs r0, #1\\nmov r1, %0\\nbkpt #0xab" : : "r"(request) : "r0", "r1", "memory");
      return 42;
    }`,
  );
  const { results } = await p.test(['files.c', '--tuple', 'boards']);
  t.deepEqual(
    results
      .filter(({ status }) => status === 'pass')
      .map(({ tuple }) => tuple)
      .toSorted(),
    WIDE_BOARDS.toSorted(),
  );
  t.regex(verdictOf(results.find(({ tuple }) => tuple === 'avr')), /^skip: .* has no files/);
  const { result } = await p.test(['semihosts.c', '--tuple', 'cortex-m4']);
  t.regex(verdictOf(result), /^crash: SIGTRAP: bkpt/);
  t.deepEqual([p.read('in put.txt'), p.read('secret.txt')], ['given\n', 'secret\n']);
  t.false(existsSync(p.path('made.txt')));
});

test.serial('a result has the sizes of its program, which grow with its arrays', async (t) => {
  const using = (head) =>
    returning('table[at] + data[at] + zeros[at] + 40', `volatile int at;\n${head}`);
  const arrays = (extra) =>
    `const char table[${8 + extra * 10}] = {1}; char data[${8 + extra}] = {1}, zeros[${8 + extra * 2}];`;
  const p = project(t, { 'a.c': using(arrays(0)), 'b.c': using(arrays(64)) });
  const { a, b } = byCase((await p.test(['a.c', 'b.c', '--tuple', 'cortex-m4'])).results);
  t.deepEqual([b.memory.flash - a.memory.flash, b.memory.ram - a.memory.ram], [704, 192]);
  t.true(a.memory.ram < 4096, 'the stack is not counted');
});

test.serial('what a board lacks is explained', async (t) => {
  const p = project(t, {
    'thread.c': returning('!kit_thread_self()', '#include <kit/thread.h>'),
    'dynamic.c': hostedCase('// kit: link dynamic', 'return 0;'),
    'library.cpp': hostedCase('', 'return 0;'),
    'stripped.c': returning(42, '// kit: ldflags -s'),
    'reads.c': hostedCase('', 'return !fopen("table.txt", "r");'),
    'table.txt': '',
  });
  const files = ['thread.c', 'dynamic.c', 'library.cpp', 'stripped.c', 'reads.c'];
  const { results } = await p.test([...files, '--tuple', 'cortex-m4']);
  const { thread, dynamic, library, stripped, reads } = byCase(results);
  t.regex(thread.hint, /a board has no threads/);
  t.regex(verdictOf(dynamic), /^skip: .*no shared libraries/);
  t.regex(verdictOf(library), /^skip: .*no C\+\+ library/);
  t.regex(verdictOf(stripped), /^error: .*do not strip it/);
  t.regex(reads.hint, /kit: data table\.txt/);
  refused(t, await p.kit(['profile', 'stripped.c', '--tuple', 'cortex-m4']), /is a board/);
  refused(t, await p.kit(['toolchain', '--tuple', 'cortex-m4']), /is a board/);
});

const CMAKE_PROJECT = {
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.16)
project(demo C)
enable_testing()
add_library(sum STATIC sum.c)
add_executable(demo demo.c)
target_link_libraries(demo sum m)
add_test(NAME reads COMMAND demo \${CMAKE_SOURCE_DIR}/numbers.txt)
add_test(NAME outside COMMAND demo /etc/passwd)
add_test(NAME crashes COMMAND demo)
add_test(NAME script COMMAND sh -c "$<TARGET_FILE:demo> || true")
set_tests_properties(reads PROPERTIES PASS_REGULAR_EXPRESSION "sum 5")
`,
  'sum.c': 'int sum(int a, int b) { return a + b; }\n',
  'numbers.txt': '2 3\n',
  'demo.c': hostedCase(
    'int sum(int, int);',
    `int a, b;
     if (argc == 1) return *(volatile char *)argv[1];
     if (argc == 3) return scanf("%d", &a) == 1 ? sum(a, atoi(getenv(argv[2]))) : 0;
     FILE *file = fopen(argv[1], "r");
     if (!file || fscanf(file, "%d %d", &a, &b) != 2) return 9;
     fprintf(stderr, "sum %d\\n", sum(a, b));
     return fclose(fopen(argv[1], "w"));`,
  ),
};

test.serial("a CMake project's programs run on a board, and change no real file", async (t) => {
  const p = project(t, CMAKE_PROJECT);
  const { results } = await p.test(['--cmake', '.', '--tuple', 'rv32-bare']);
  const { reads, outside, crashes, script } = byCase(results);
  t.is(verdictOf(reads), 'pass');
  t.is(verdictOf(outside), 'fail: exit 9');
  t.regex(verdictOf(crashes), /^crash: SIGSEGV/);
  t.is(crashes.threads[0].frames[0].function, 'main');
  t.regex(verdictOf(script), /^skip: .* no script or build step can start/);
  t.is(p.read('numbers.txt'), '2 3\n');

  const program = /\S+\/build\/demo\b/.exec(reads.commands.at(-1))[0];
  const run = await p.kit(['exec', '--tuple', 'rv32-bare', program, 'numbers.txt']);
  t.deepEqual([run.exitCode, run.stderr], [0, 'sum 5']);
  const fed = { stdin: 'pipe', input: '20', env: { ADDED: '3' } };
  t.is((await p.kit(['exec', '--tuple', 'rv32-bare', program, '-', 'ADDED'], fed)).exitCode, 23);
  refused(t, await p.kit(['exec', program]), /was built for a board/);
  const crash = await p.kit(['exec', '--tuple', 'rv32-bare', program]);
  t.is(crash.exitCode, 139);
  t.regex(crash.stderr, /read through a null pointer[^]*#0 main/);
});

const WITH_PACKAGES = {
  'kit-rt.json': JSON.stringify({ tuples: ['cortex-m4'], packages: ['zlib1g-dev'] }),
};
const SKIPPED_FOR_PACKAGES = /^skip: "packages" are for Linux, and cortex-m4 is a board/;

test.serial('with packages, a board needs no sysroot, and skips its hosted cases', async (t) => {
  const p = project(t, {
    ...WITH_PACKAGES,
    'bare.c': returning(42),
    'hosted.c': '// kit: hosted\nint main(void) { return 0; }\n',
  });
  const setup = await p.kit(['setup', '--user', '--yes']);
  t.is(setup.exitCode, 0, setup.all);
  t.regex(setup.stdout, /^Hosted tests will be skipped: .* is a board.*\nNothing to install/);
  t.is((await p.kit(['doctor'])).exitCode, 0);

  const run = await p.test(['bare.c', 'hosted.c']);
  const { bare, hosted } = byCase(run.results);
  t.is(verdictOf(bare), 'pass');
  t.regex(verdictOf(hosted), SKIPPED_FOR_PACKAGES);
  t.regex(run.stdout, /cortex-m4 is a board/);
  t.is(verdictOf((await p.test(['hosted.c', '--packages', ''])).result), 'pass');
});

test.serial('with packages, a project on a board is no green run, and exec works', async (t) => {
  const p = project(t, { ...CMAKE_PROJECT, ...WITH_PACKAGES });
  const skipped = await p.kit(['test', '--cmake', '.']);
  t.not(skipped.exitCode, 0);
  t.regex(skipped.all, /"packages" are for Linux, and cortex-m4 is a board/);

  const { reads } = byCase((await p.test(['--cmake', '.', '--packages', ''])).results);
  const program = /\S+\/build\/demo\b/.exec(reads.commands.at(-1))[0];
  const run = await p.kit(['exec', '--tuple', 'cortex-m4', program, 'numbers.txt']);
  t.deepEqual([run.exitCode, run.stderr], [0, 'sum 5']);
});

test.serial('the command of a result runs its program by hand', async (t) => {
  const p = project(t, { 'a.c': returning('kit_print("by hand"), 7', '#include <kit/io.h>') });
  p.write(
    'keep',
    `#!/bin/sh\nfor last; do :; done\n[ ! -f "$last" ] || cp "$last" ${p.path('program')}\nexec qemu-system-arm "$@"\n`,
    { mode: 0o755 },
  );
  p.write(
    'kit-rt.json',
    JSON.stringify({ toolchains: { kept: { extends: 'cortex-m0', emulator: './keep' } } }),
  );
  await p.test(['a.c', '--tuple', 'kept']);
  const { result } = await p.test(['a.c', '--tuple', 'cortex-m0']);
  const run = await execa('sh', ['-c', result.commands.at(-1)], { cwd: p.root, reject: false });
  t.deepEqual([run.exitCode, run.stdout], [7, 'by hand']);
});
