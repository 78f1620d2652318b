import test from 'ava';
import { execa } from 'execa';
import { cmakeLists } from '../helpers/build-systems.js';
import { hosted, refused, verdicts } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { portProject, verdictOf } from './helpers.js';

const undoing = (call) =>
  `#include <stdlib.h>\n#include <unistd.h>\nstatic void undo(void) { ${call}; }`;

for (const link of ['static', 'dynamic']) {
  test.serial(`no ending of a ${link} program hides a failure`, async (t) => {
    const p = portProject(t, {
      'passes.c': hosted('return 0;'),
      'returns.c': hosted('return 256;'),
      'exits.c': hosted('exit(256);'),
      'leaves.c': hosted('_exit(256);'),
      'undone.c': hosted('atexit(undo); return 3;', undoing('_exit(0)')),
      'undone_again.c': hosted('atexit(undo); exit(3);', undoing('exit(0)')),
      'destructs.c': hosted(
        'return 0;',
        undoing('_exit(4)').replace('static', '__attribute__((destructor))'),
      ),
      'complains.c': hosted('errx(256, "no");', '#include <err.h>'),
      'constructs.c': hosted(
        'return 0;',
        undoing('exit(256)').replace('static', '__attribute__((constructor))'),
      ),
      'crashes.c': hosted('return *(volatile int *)0;'),
    });
    const { results } = await p.test(['.', '--tuple=arm-musl', `--link=${link}`]);
    const [wide, undone] = [
      'fail: returned 256, expected 0',
      'fail: check 3, which a later exit 0 does not undo',
    ];
    t.deepEqual(verdicts(results), {
      complains: wide,
      constructs: wide,
      crashes: 'crash: SIGSEGV',
      destructs: 'fail: check 4',
      exits: wide,
      leaves: wide,
      passes: 'pass',
      returns: wide,
      undone,
      undone_again: undone,
    });
  });
}

test.serial("a shared library's exit is seen whole", async (t) => {
  const p = portProject(t, {
    'part.c': '#include <stdlib.h>\nvoid part(void) { exit(256); }',
    'a.c': hosted('part();', '// kit: link dynamic\n// kit: ldflags -L. -lpart\nvoid part(void);'),
  });
  const { stdout } = await p.kit(['toolchain', '--tuple=aa64-musl']);
  await execa('sh', ['-c', `${stdout}\n$CC -shared -fPIC part.c -o libpart.so`], { cwd: p.root });
  t.is(
    verdictOf((await p.test(['a.c', '--tuple=aa64-musl'])).result),
    'fail: returned 256, expected 0',
  );
});

test.serial('what only glibc has is named, and so is the pattern', async (t) => {
  const p = portProject(t, {
    'header.c': hosted('', '#include <execinfo.h>'),
    'macro.c': hosted('return GLOB_BRACE & 0;', '#define _GNU_SOURCE\n#include <glob.h>'),
    'symbol.c': hosted('return argc > 5 && on_exit(0, 0);', 'int on_exit();'),
    'declared.c': hosted('ucontext_t here; return getcontext(&here);', '#include <ucontext.h>'),
    'typo.c': hosted('return frobnicate();'),
    'cpp.cpp': hosted('return 0;'),
  });
  const { results, stdout } = await p.test(['.', '--tuple=aa64,x64,aa64-musl,x64-musl']);
  const onMusl = results.filter(({ tuple }) => tuple === 'x64-musl');
  const named = onMusl.map(({ case: name, hint }) => [
    name,
    /only glibc has (\S+),/.exec(hint)?.[1],
  ]);
  t.deepEqual(Object.fromEntries(named), {
    cpp: undefined,
    declared: 'getcontext',
    header: 'execinfo.h',
    macro: 'GLOB_BRACE',
    symbol: 'on_exit',
    typo: undefined,
  });
  t.regex(verdicts(onMusl).cpp, /^skip: x64-musl has no C\+\+ library/);
  t.regex(stdout, /^fails only on musl tuples:$/m);
});

test.serial('what Debian has only for glibc is a skip, or an error with a hint', async (t) => {
  const p = portProject(t, {
    'a.c': hosted('', '#include <zlib.h>'),
    'b.c': hosted('return _Unwind_Backtrace(0, 0);', '#include <unwind.h>'),
    'c.c': hosted('', '// kit: cflags -I/usr/include'),
  });
  const [library, unwinder, headers] = (await p.test(['.', '--tuple=x64-musl'])).results;
  t.regex(library.hint, /^Debian has zlib\.h only for glibc/);
  t.regex(unwinder.hint, /^Debian builds libgcc's unwinder for glibc/);
  t.regex(headers.hint, /^the build reads the host's \/usr\/include/);
  refused(
    t,
    await p.kit(['test', 'a.c', '--tuple=x64-musl', '--sanitize=address']),
    /Debian builds its runtime only for glibc/,
  );
  const { result, exitCode } = await p.test(['a.c', '--tuple=x64-musl', '--packages=zlib1g-dev']);
  t.regex(verdictOf(result), /^skip: Debian's "packages" are built for glibc/);
  t.not(exitCode, 0);
});

test.serial('test fetches nothing, and names the command that does', async (t) => {
  const p = project(t, { 'a.c': hosted('') });
  refused(
    t,
    await p.kit(['test', 'a.c', '--tuple=x64-musl']),
    /Run "kit-rt setup --tuple x64-musl"/,
  );
});

test.serial("a user's tuple or trait keeps a name that musl's tuples have", async (t) => {
  const toolchains = { 'x64-musl': { extends: 'x64', traits: ['musl'] } };
  const p = project(t, {
    'kit-rt.json': JSON.stringify({ toolchains }),
    'a.c': hosted('return __GLIBC__ != 2;', '// kit[musl]: xfail'),
  });
  t.is((await p.test(['a.c', '--tuple=x64-musl'])).result.status, 'xpass');
});

const PROJECT = {
  'part.c': 'int part(void) { return 0; }',
  'a.c': `#include <stdio.h>
int part(void);
int main(int count, char **words) {
  if (count > 1) fputs("ran\\n", fopen(words[1], "a"));
  return part() + (count > 1);
}`,
};

test.serial('a project with a shared library runs, and a failing program runs once', async (t) => {
  const p = portProject(t, PROJECT);
  p.write(
    'CMakeLists.txt',
    cmakeLists(`enable_language(CXX)
add_library(part SHARED part.c)
add_executable(a a.c)
target_link_libraries(a part)
add_executable(lost a.c)
target_link_libraries(lost part)
set_target_properties(lost PROPERTIES SKIP_BUILD_RPATH ON)
add_test(passes a)
add_test(fails a ${p.tmp}/runs)
add_test(lost lost)
set_tests_properties(fails lost PROPERTIES WILL_FAIL ON)`),
  );
  const tuples = ['x64-musl', 'ppc', 'sparc64'];
  const { results } = await p.test(['--cmake=.', `--tuple=${tuples}`]);
  for (const tuple of tuples)
    t.deepEqual(
      Object.fromEntries(
        results.filter((one) => one.tuple === tuple).map((one) => [one.case, one.status]),
      ),
      { passes: 'pass', fails: 'pass', lost: 'error' },
      tuple,
    );
  t.regex(results.find(({ case: name }) => name === 'lost').message, /libpart\.so was not found/);
  t.is(p.read('../tmp/runs'), 'ran\n'.repeat(tuples.length));
});

test.serial("a project's C++ is an error that says why", async (t) => {
  const p = portProject(t, {
    'a.cpp': '#include <vector>\nint main() {}',
    'CMakeLists.txt': cmakeLists('enable_language(CXX)\nadd_executable(a a.cpp)\nadd_test(a a)'),
  });
  const { result } = await p.test(['--cmake=.', '--tuple=x64-musl']);
  t.is(result.status, 'build-error');
  t.regex(result.hint, /^x64-musl has no C\+\+ library/);
});

test.serial('coverage and the sanitizer give what they do on x64', async (t) => {
  const p = portProject(t, {
    'forks.c': hosted(
      'if (fork() == 0)\n  exit(0);\nwait(0);\nif (argc > 1)\n  return 1;\n',
      '#include <sys/wait.h>',
    ),
    'overflows.c': hosted('return (2147483647 + argc) & 0;'),
  });
  const tuples = '--tuple=x64,s390x-musl,ports';
  await p.test(['forks.c', tuples, '--coverage']);
  const countsOn = (tuple) => p.read(`results/coverage/${tuple}.info`).match(/^DA:.*/gm);
  t.true(countsOn('x64').some((line) => line.endsWith(',0')));
  for (const tuple of ['s390x-musl', 'armel', 'ppc', 'sparc64'])
    t.deepEqual(countsOn(tuple), countsOn('x64'), tuple);
  const { results } = await p.test(['overflows.c', tuples, '--sanitize=undefined']);
  for (const one of results) t.regex(verdictOf(one), /^fail: signed integer overflow/, one.tuple);
});

test.serial('a wide atomic links, and a late exit keeps its coverage', async (t) => {
  const p = portProject(t, {
    'wide.c': hosted(
      'struct wide seen = shared;\nreturn seen.bytes[3];',
      'struct wide { char bytes[40]; };\n_Atomic struct wide shared;',
    ),
    'leaves.c': hosted('pthread_exit(0);', '#include <pthread.h>'),
  });
  const { results } = await p.test(['.', '--tuple=aa64-musl', '--link=dynamic', '--coverage']);
  t.deepEqual(verdicts(results), { leaves: 'pass', wide: 'pass' });
  t.notRegex(p.read('results/coverage/aa64-musl.info'), /^DA:\d+,0/m);
});

test.serial("musl's small thread stack and silent stack protector are named", async (t) => {
  const inThread = (body) =>
    hosted(
      'pthread_t one; pthread_create(&one, 0, run, 0); pthread_join(one, 0);',
      `#include <pthread.h>\nstatic void *run(void *null) { ${body} return 0; }`,
    );
  const p = portProject(t, {
    'large.c': inThread('volatile char bytes[200000]; for (int at = 200000; at--;) bytes[at] = 1;'),
    'null.c': inThread('*(volatile int *)null = 1;'),
    'smashes.c': hosted(
      'char bytes[8], *volatile at = bytes; for (int left = 40; left--;) *at++ = 1;',
      '// kit: cflags -fstack-protector-all',
    ),
  });
  const [large, other, smashes] = (await p.test(['.', '--tuple=arm-musl'])).results;
  t.regex(large.hint, /^musl gives a new thread only 128 KiB/);
  t.falsy(other.hint);
  t.regex(smashes.hint, /^the stack protector found/);
});

test.serial("GCC's sanitizer needs no library of glibc's", async (t) => {
  const p = portProject(t, { 'a.c': hosted('return (2147483647 + argc) & 1;') });
  const { result } = await p.test(['a.c', '--tuple=x64-musl', '--cc=gcc', '--sanitize=undefined']);
  t.regex(verdictOf(result), /^fail: signed integer overflow/);
});

test.serial('a known failure with glibc does not cover musl, where that passes', async (t) => {
  const p = portProject(t, { 'a.c': hosted('\n#ifdef __GLIBC__\nreturn 1;\n#endif\n') });
  const args = ['a.c', '--tuple=x64,x64-musl', '--known=known.txt'];
  await p.test([...args, '--update-known']);
  t.regex(p.read('known.txt'), /^a +\[x64\+O0\+!x64-musl\] /);
  t.deepEqual(
    (await p.test(args)).results.map(({ status }) => status),
    ['xfail', 'pass'],
  );
});
