// What a test needs in order to run: data, arguments, a way to skip, shared libraries and atomics.
import test from 'ava';
import { execa } from 'execa';
import { truncateSync } from 'node:fs';
import { byName, hosted, refused, returning, verdicts, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const reads = (file, head) =>
  hosted(
    `FILE *f = fopen("${file}", "r+"); if (!f) return 2;
  int first = fgetc(f); rewind(f); fputc('!', f); fclose(f); return first != 'a';`,
    head,
  );

test.serial('each run gets its own copy of the data, and --changed sees an edit', async (t) => {
  const p = project(t, {
    'cases/beside.c': reads('in/é 1.txt', '// kit: data in'),
    'cases/globbed.c': reads('in/é 1.txt', '// kit: data in/*.txt'),
    'cases/outside.c': reads('shared/b.txt', '// kit: data ../deep/shared'),
    'cases/in/é 1.txt': 'a',
    'deep/real.txt': 'a',
  });
  p.link('deep/shared/b.txt', '../real.txt');
  const args = [...X64, '--repeat', '2', '--changed'];
  t.is((await p.test(args)).exitCode, 0);
  t.is(p.read('cases/in/é 1.txt') + p.read('deep/real.txt'), 'aa');
  p.write('deep/real.txt', 'b');
  p.write('cases/in/new.bin', '');
  t.deepEqual(verdicts((await p.test(args)).results), {
    beside: 'pass',
    globbed: 'pass',
    outside: 'fail: exit 1 on run 1 of 2',
  });
});

test.serial(
  'data that is missing, loops or is too large stops the run before it starts',
  async (t) => {
    const p = project(t, { 'cases/a.c': returning(42, '// kit: data in') });
    const run = () => p.kit(['test', ...X64]);
    refused(t, await run(), /cases\/a\.c:1: .*in does not exist/);
    p.write('cases/in/big', '');
    truncateSync(p.path('cases/in/big'), 2 ** 30 + 1);
    refused(t, await run(), /over the limit of 1 GB/);
    p.write('cases/in/big', '');
    p.link('cases/in/loop', '.');
    refused(t, await run(), /in\/loop is a loop/);
  },
);

test.serial('a test skips at run time, but never over a failure', async (t) => {
  const kit = '#include <kit/check.h>\n#include <kit/exit.h>\n#include <sys/wait.h>';
  const p = project(t, {
    'cases/bare.c': returning('kit_skip("no <vector> unit"), 42', '#include <kit/exit.h>'),
    'cases/child.c': hosted('if (!fork()) kit_skip("child"); wait(0); return 3;', kit),
    'cases/code.c': hosted('return 77;', '// kit: skip-exit 77'),
    'cases/failed.c': hosted('if (!fork()) KIT_CHECK(5, 0); wait(0); kit_skip("late");', kit),
    'cases/plain.c': hosted('return 77;'),
    'cases/wide.c': hosted('return 256 + 77;', '// kit: skip-exit 77'),
  });
  p.write(
    'cases/retry.c',
    hosted(`return fopen("${p.path('ran')}", "wx") ? 4 : 77;`, '// kit: skip-exit 77'),
  );
  t.deepEqual(verdicts((await p.test([...X64, '--retries', '1'])).results), {
    bare: 'skip: no <vector> unit',
    child: 'fail: check 3',
    code: 'skip: exit 77, its skip-exit',
    failed: 'fail: check 5',
    plain: 'fail: check 77',
    retry: 'fail: check 4',
    wide: 'fail: returned 333, expected 0',
  });
});

test.serial('output is expected per tuple, and --args follow those of the case', async (t) => {
  const p = project(t, {
    'cases/a.c': hosted(
      'printf("%zu %s %s\\n", sizeof(long), argv[1], argv[2]);',
      '// kit: args own\n// kit[32bit]: expected narrow.txt',
    ),
    'cases/a.expected': '8 own two words\n',
    'cases/narrow.txt': 'stale\n',
  });
  const args = ['--tuple', 'x64,x86', '--args', '"two words"'];
  t.deepEqual(
    (await p.test(args)).results.map((one) => one.status),
    ['pass', 'fail'],
  );
  t.is((await p.test(['--failed', '--update'])).exitCode, 0);
  t.is(
    p.read('cases/narrow.txt') + p.read('cases/a.expected'),
    '4 own two words\n8 own two words\n',
  );
});

test.serial(
  'a dynamic case loads libraries, has stacks and keeps its whole exit code',
  async (t) => {
    const p = project(t, {
      'cases/crashes.c': hosted('return peek(0);', 'int peek(int *at);'),
      'cases/linked.c': hosted('return peek(&argc) != 1;', 'int peek(int *at);'),
      'cases/quick.c': hosted('quick_exit(256);'),
      'cases/wide.c': hosted('puts("kept"); return 256;'),
      'lib/peek.c': 'int peek(int *at) { return *at; }',
    });
    const buildLibrary = () =>
      execa('aarch64-linux-gnu-gcc', ['-g', '-shared', '-fPIC', 'peek.c', '-o', 'libpeek.so'], {
        cwd: p.path('lib'),
      });
    await buildLibrary();
    const args = ['--tuple', 'aa64', '--link', 'dynamic', '--ldflags=-Llib -lpeek'];
    const { results } = await p.test(args);
    t.deepEqual(verdicts(results), {
      crashes: 'crash: SIGSEGV',
      linked: 'pass',
      quick: 'fail: returned 256, expected 0',
      wide: 'fail: returned 256, expected 0',
    });
    t.like(results[0].threads[0].frames, [
      { function: 'peek', library: 'libpeek.so' },
      { function: 'main' },
    ]);
    t.is(byName(results, 'wide').stdout, 'kept\n');
    p.write('lib/peek.c', 'int peek(int *at) { return 0; }');
    await buildLibrary();
    t.is((await p.test([...args, '--changed', '--filter', 'linked'])).result.status, 'fail');
  },
);

test.serial('--changed runs a dynamic case again, as it may load any library', async (t) => {
  const p = project(t, { 'cases/a.c': hosted('', '// kit: link dynamic') });
  for (const _ of [1, 2]) t.is((await p.test([...X64, '--changed'])).result.status, 'pass');
});

test.serial('a line is not blamed alone if another way leads to the same exit', async (t) => {
  const usage = 'if (argc > 3) return 1;\n';
  const p = project(t, {
    'cases/calls.c': hosted(`${usage}die();`, '// kit: sources ../die.c\nvoid die(void);'),
    'cases/errs.c': hosted(`${usage}errx(1, "no");`, '#include <err.h>'),
    'cases/lua.c': hosted('fputs("a.lua:1:2: runtime error: nil\\n", stderr);'),
    'die.c': '#include <stdlib.h>\nvoid die(void) { exit(1); }',
  });
  const [calls, errs, lua] = (await p.test(X64)).results;
  for (const { location, excerpts } of [calls, errs])
    t.deepEqual([location, excerpts.length], [null, 2]);
  t.is(lua.hint, undefined);
});
