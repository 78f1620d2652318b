import test from 'ava';
import { execa } from 'execa';
import { byName, hosted, returning, verdicts, X64 } from '../helpers/cases.js';
import { cli, project } from '../helpers/project.js';

test.serial('every directive has its effect', async (t) => {
  const p = project(t, {
    'cases/skip.c': '// kit: skip not today\nthis is not C',
    'cases/xfail.c': returning(3, '// kit: xfail known'),
    'cases/xpass.c': returning(42, '// kit: xfail known'),
    'cases/timeout.c': '// kit: timeout 500ms\nint test_main(void) { for (;;) ; }',
    'cases/cflags.c': returning(
      'A + B',
      '// kit: cflags -DA="40 + 1"\n// kit: cflags -Iinc\n#include <b.h>',
    ),
    'cases/inc/b.h': '#define B 1',
    'cases/ldflags.c': returning(
      'answer()',
      '// kit: ldflags -Wl,--defsym=answer=real\nint answer(void); int real(void) { return 42; }',
    ),
    'cases/sources.c': returning('peer()', '// kit: sources "my peer.c"\nint peer(void);'),
    'cases/my peer.c': 'int peer(void) { return 42; }',
    'cases/exit.c': returning(300, '// kit: exit 300'),
    'cases/exit_wrong.c': returning(42, '// kit: exit 3'),
    'cases/signal.c': returning('*(volatile int *)0', '// kit: signal segv'),
    'cases/signal_wrong.c': returning(139, '// kit: signal SIGSEGV'),
    'cases/error.c': returning('gone', "// kit: build-error undeclared identifier 'g.ne'"),
    'cases/error_absent.c': returning(42, '// kit: build-error undeclared'),
    'cases/zebra.c': 'int test_main(void) { return missing; } // kit: build-error zebra',
    'cases/args.c': hosted(
      'return argc != 3 || strcmp(argv[1], "-a b") || strcmp(argv[2], "$HOME");',
      '// kit: args "-a b" $HOME',
    ),
    'cases/env.c': hosted('return strcmp(getenv("A"), "1,2=3");', '// kit: env A=1,2=3'),
    'cases/stdin.c': hosted(
      'return getchar() != 120 || getchar() != EOF;',
      '// kit: stdin input.txt',
    ),
    'cases/input.txt': 'x',
    'cases/stdin_text.c': hosted('return getchar() != 10;', '// kit: stdin "\\n"'),
    'cases/cpu.c':
      '// kit: cpu Conroe\n// kit: signal SIGILL\nint test_main(void) { __asm__("vzeroall"); return 42; }',
    'cases/cpp.cpp':
      '// kit: hosted\n#include <stdexcept>\nint main() { try { throw std::range_error("x"); } catch (std::exception &e) { return *e.what() != 120; } }',
    'cases/bare.cpp':
      'struct A { int n; A() : n(42) {} virtual int get() { return n; } } a;\nint test_main() { return a.get(); }',
  });
  const { results } = await p.test(X64);
  const failures = {
    skip: 'skip: not today',
    xfail: 'xfail: known (check 3)',
    xpass: 'xpass: passed, but is marked xfail: known',
    timeout: 'timeout: timed out after 500ms',
    exit_wrong: 'fail: exit 42, expected exit 3',
    signal_wrong: 'fail: exit 139, expected SIGSEGV',
    error_absent: 'fail: built, but an error matching /undeclared/ was expected',
    zebra: "build-error: no error matches /zebra/: use of undeclared identifier 'missing'",
  };
  t.is(results.length, 21);
  t.deepEqual(verdicts(results.filter((one) => one.status !== 'pass')), failures);
});

test.serial('a selector limits a directive to tuples, traits and variants', async (t) => {
  const head =
    '// kit[rv64+O2]: skip one\n// kit[32bit,big-endian]: skip two\n// kit[!clang-19,gcc]: skip three';
  const p = project(t, { 'cases/a.c': returning(42, head), 'cases/b.c': hosted('') });
  const { stdout } = await p.kit(['list', '--json', '--tuple', 'rv64,rv32,s390x', '--opt', '0,2']);
  const skips = JSON.parse(stdout).map((one) => one.skip?.slice(0, 25) ?? '');
  const noLibc = 'rv32 runs no hosted cases';
  t.deepEqual(skips, ['', 'one', 'two', 'two', 'two', 'two', '', '', noLibc, noLibc, '', '']);
});

test.serial("a selector can name a range of the tools' versions", async (t) => {
  const matches = {
    'qemu-8': true,
    'qemu-8.10': true,
    'qemu-8.1': false,
    'qemu<10': true,
    'qemu<8': false,
    'qemu<8.2': false,
    'qemu<8.11': true,
    'qemu>=8.10': true,
    'qemu>=9': false,
    'clang>=9': true,
    'clang<9': false,
    'gcc<99': false,
    '!gcc>=1': true,
  };
  const p = project(t);
  for (const [index, word] of Object.keys(matches).entries())
    p.write(`cases/${index + 10}.c`, returning(42, `// kit[${word}]: skip ${word}`));
  p.write('bin/qemu-x86_64', '#!/bin/sh\necho qemu-x86_64 version 8.10.3\n', { mode: 0o755 });
  const env = { PATH: `${p.path('bin')}:${process.env.PATH}` };
  const list = () => p.kit(['list', '--json', '--tuple', 'x64'], { env });
  t.deepEqual(
    JSON.parse((await list()).stdout).flatMap((one) => one.skip ?? []),
    Object.keys(matches).filter((word) => matches[word]),
  );
  p.write('cases/bad.c', returning(42, '// kit[qemu>7]: skip'));
  t.regex((await list()).stderr, /unknown selector "qemu>7"\. Write a range of versions like/);
});

test.serial('a failure names its line, and its rerun command reproduces it', async (t) => {
  const source =
    '#include "limit.h"\nint test_main(void) {\n  /* the limit is kept */\n  if (LIMIT != EXPECTED) return 3;\n  return 42;\n}\n';
  const p = project(t, {
    "my cases/it's.c": source,
    'inc/limit.h': '#ifdef __riscv\n#define LIMIT 1\n#else\n#define LIMIT 2\n#endif',
  });
  const { results, stdout } = await p.test([
    'my cases',
    '-I',
    'inc',
    '--cflags',
    '-DEXPECTED="1 + 1"',
    '--opt',
    '2',
  ]);
  const failure = results.find((one) => one.status === 'fail');
  t.like(failure, {
    tuple: 'rv64',
    variant: 'O2',
    exitCode: 3,
    location: { file: "my cases/it's.c", line: 4 },
  });
  t.regex(
    stdout,
    /3 \| +\/\* the limit is kept \*\/\n +4 \| +if \(LIMIT != EXPECTED\) return 3;\n.*\n +passes on aa64, x64\n +rerun: /,
  );
  const script = `kit-rt() { "${process.execPath}" "${cli}" "$@"; }; ${failure.rerun}`;
  await execa('bash', ['-c', script], { cwd: p.root, env: p.env, reject: false });
  t.deepEqual(
    p.report().results.map((one) => [one.tuple, one.binaryHash]),
    [['rv64', failure.binaryHash]],
  );
});

test.serial('a case that mixes up hosted and freestanding is told the fix', async (t) => {
  const p = project(t, {
    'cases/has_main.c': 'int main(void) { return 0; }',
    'cases/has_test_main.c': returning(42, '// kit: hosted'),
    'cases/wants_libc.c': returning(42, '#include <stdio.h>'),
  });
  const { results } = await p.test(X64);
  t.regex(byName(results, 'has_main').message, /test_main.*--hosted/);
  t.regex(byName(results, 'has_test_main').message, /must define main/);
  t.regex(byName(results, 'wants_libc').hint, /--hosted/);
});
