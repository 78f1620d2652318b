// Several tuples share a processor, and differ only in their C library.
import test from 'ava';
import { execa } from 'execa';
import { cmakeLists } from '../helpers/build-systems.js';
import { hosted, refused } from '../helpers/cases.js';
import { portProject, verdictOf } from './helpers.js';

const EXITS_7 = { 'a.c': 'int main(void) { return 7; }' };

async function buildFor(p, tuple, flags) {
  const { stdout } = await p.kit(['toolchain', `--tuple=${tuple}`]);
  await execa('sh', ['-c', `${stdout}\n$CC ${flags} a.c -o a`], { cwd: p.root });
}

for (const flags of ['', '-static -s']) {
  test.serial(`exec finds the tuple of a program, and refuses another ${flags}`, async (t) => {
    const p = portProject(t, { ...EXITS_7, 'run.sh': './a\nexit 0' });
    for (const [built, other] of [
      ['armel', 'arm'],
      ['arm', 'armel'],
      ['s390x', 's390x-musl'],
      ['x64', 'x64-musl'],
    ]) {
      await buildFor(p, built, flags);
      t.is((await p.kit(['exec', './a'])).exitCode, 7, built);
      refused(t, await p.kit(['exec', `--tuple=${other}`, './a']), RegExp(`built for ${built},`));
      const script = await p.kit(['exec', `--tuple=${other}`, 'sh', 'run.sh']);
      t.is(script.exitCode, 2);
      t.regex(script.stderr, RegExp(`which was not built for ${other}\\.`));
    }
    await buildFor(p, 'arm-musl', flags);
    t.is((await p.kit(['exec', './a'])).exitCode, 7);
  });
}

test.serial("a Makefile that names the host's compiler does not pass on musl", async (t) => {
  const p = portProject(t, {
    'a.c': 'int main(void) { return 0; }',
    Makefile: 'check:\n\t/usr/bin/gcc -static a.c -o a\n\t./a\n',
  });
  const { result } = await p.test(['--make=.', '--tuple=x64-musl']);
  t.regex(verdictOf(result), /^error: it ran .*, which was not built for x64-musl/);
});

test.serial("Meson runs a native generator, and finds no library of the host's", async (t) => {
  const p = portProject(t, {
    'make.c': '#include <stdio.h>\nint main(void) { puts("int main(void) { return 0; }"); }',
    'meson.build': `project('a', 'c')
assert(not meson.get_compiler('c').find_library('BrokenLocale', required: false).found())
made = custom_target(output: 'a.c', command: executable('make', 'make.c', native: true), capture: true)
test('a', executable('a', made))`,
  });
  for (const cc of ['clang-19', 'gcc']) {
    const { result } = await p.test(['--meson=.', '--tuple=x64-musl', `--cc=${cc}`]);
    t.is(verdictOf(result), 'pass', cc);
  }
});

test.serial('the tools that name the C library name musl', async (t) => {
  const p = portProject(t, {
    'a.c': 'int main(void) { return 0; }',
    Makefile: `check: a
\t./a
\tldd --version 2>&1 | grep musl
\tldd a | grep ld-musl
\t! getconf GNU_LIBC_VERSION
`,
  });
  const { results } = await p.test(['--make=.', '--tuple=x64-musl,s390x-musl']);
  t.deepEqual(results.map(verdictOf), ['pass', 'pass']);
});

test.serial("a user's musl tuple with glibc for a sysroot is refused", async (t) => {
  const toolchains = { mine: { extends: 'x64-musl', sysroot: '/' } };
  const p = portProject(t, { 'kit-rt.json': JSON.stringify({ toolchains }), 'a.c': hosted('') });
  const { exitCode, stdout, stderr } = await p.kit(['test', 'a.c', '--tuple=mine']);
  t.not(exitCode, 0);
  t.regex(stdout + stderr, /its C library is glibc/);
});

test.serial("a host's library cannot be opened by its path", async (t) => {
  const p = portProject(t, {
    'a.c': hosted(
      'return dlopen("/usr/lib/x86_64-linux-gnu/libm.so.6", RTLD_NOW) != 0;',
      '// kit: link dynamic\n#include <dlfcn.h>',
    ),
  });
  t.is(verdictOf((await p.test(['a.c', '--tuple=x64-musl'])).result), 'pass');
});

test.serial('a program that needs musl does not pass for a failing one with glibc', async (t) => {
  const p = portProject(t, {
    ...EXITS_7,
    'CMakeLists.txt': cmakeLists('add_test(a sh -c "! ${CMAKE_SOURCE_DIR}/a 2> /dev/null")'),
  });
  await buildFor(p, 's390x-musl', '');
  refused(t, await p.kit(['exec', '--tuple=s390x', './a']), /built for s390x-musl,/);
  t.regex(verdictOf((await p.test(['--cmake=.', '--tuple=s390x'])).result), /^error: .*ld-musl/);
});

test.serial("ldd finds each tuple's loader, and getconf its page size", async (t) => {
  const p = portProject(t, {
    'a.c':
      '#include <stdio.h>\n#include <unistd.h>\nint main(void) { printf("%d", getpagesize()); }',
    Makefile: 'check: a\n\tldd a | grep libc.so\n\t[ `./a` = `getconf PAGESIZE` ]\n',
  });
  const { results } = await p.test(['--make=.', '--tuple=ports']);
  t.deepEqual(results.map(verdictOf), ['pass', 'pass', 'pass']);
});
