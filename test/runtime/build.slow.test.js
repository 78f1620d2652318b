import test from 'ava';
import { execa } from 'execa';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { extensionsIn, plainTuple } from '../helpers/iso-c.js';
import { project, repoRoot } from '../helpers/project.js';
import { CLANGS } from '../helpers/tools.js';

const toolchains = path.join(repoRoot, 'toolchains');
const runtime = path.join(toolchains, 'runtime');
const strict = ['-Wall', '-Wextra', '-Werror', `-I${runtime}/include`];

const tuples = readdirSync(toolchains)
  .filter((file) => file.endsWith('.json'))
  .map((file) => ({
    name: path.parse(file).name,
    ...JSON.parse(readFileSync(path.join(toolchains, file), 'utf8')),
  }))
  .filter(({ board, muslFormOf }) => !board && !muslFormOf);

/**
 * The symbols that the linker or the case defines. Any other undefined symbol would be a helper
 * routine that needs a library.
 */
const SUPPLIED =
  /^(test_main|__ehdr_start|__\w+_array_(start|end)|__global_pointer\$|_gp|\.TOC\.)$/;
/** ARMv5 has no atomic instructions, and SPARC no wide product for `__muloti4`. Both have libgcc. */
const FROM_LIBGCC = { armel: /^__sync_/, sparc64: /^__multi3$/ };

for (const tuple of tuples) {
  test.serial(
    `the runtime of ${tuple.name} has only weak symbols and needs no library`,
    async (t) => {
      const object = project(t).path('runtime.o');
      await execa('clang-19', [
        `--target=${tuple.triple}`,
        ...tuple.flags,
        ...tuple.freestandingFlags,
        ...strict,
        ...'-O2 -ffreestanding -nostdlibinc -fno-pic -DKIT_HAS_LIBGCC -c -o'.split(' '),
        object,
        `-I${runtime}/arch/${tuple.arch}`,
        `${runtime}/src/freestanding.c`,
      ]);
      const { stdout } = await execa('llvm-nm-19', ['--extern-only', '--portability', object], {
        lines: true,
      });
      const symbols = stdout
        .map((line) => line.split(' '))
        .filter(([name]) => !SUPPLIED.test(name) && !FROM_LIBGCC[tuple.name]?.test(name));
      t.deepEqual(
        symbols.filter(([, kind]) => kind !== 'W' && kind !== 'V'),
        [],
      );
      t.true(symbols.some(([name]) => name === '_start'));
    },
  );
}

const USES_EVERY_HEADER = `${readdirSync(`${runtime}/include/kit`)
  .filter((file) => !['common.h', 'check_internals.h'].includes(file))
  .map((file) => `#include <kit/${file}>\n`)
  .join('')}
enum colour { RED, GREEN };
static struct { unsigned narrow : 3; unsigned long long wide : 40; } fields = {5, 1ull << 39};
static jmp_buf place;
static char text[4] = "abc";
static int one(void *unused) { return !unused; }
#ifdef __cplusplus
extern "C"
#endif
int test_main(void) {
  volatile enum colour colour = GREEN;
  int (*function)(void *) = one;
  KIT_CHECK_EQ(1, fields.narrow, 5);
  KIT_CHECK_EQ(2, fields.wide, 549755813888.0);
  KIT_CHECK_LT(3, -1, sizeof text);
  KIT_CHECK_GT(4, 0.1f, 0.1L);
  KIT_CHECK_EQ(5, text, memset(text, 'x', 1));
  KIT_CHECK_EQ(6, function, one);
  KIT_CHECK_NE(7, kit_thread_self(), NULL);
  KIT_CHECK_GE(8, colour, text[0] == 'x');
  KIT_CHECK_STR(9, text, "xbc");
  if (setjmp(place) == 0) longjmp(place, 1);
  return KIT_PASS;
}
`;

test.serial('the headers work under -Werror in C and C++, with each compiler', async (t) => {
  const { results, all } = await project(t, {
    'cases/c.c': `// kit: cflags -std=c11 -fshort-enums -fpack-struct\n${USES_EVERY_HEADER}`,
    'cases/cxx.cpp': `// kit: cflags -std=c++11 -fno-exceptions\n${USES_EVERY_HEADER}`,
  }).test([
    ...[...CLANGS, 'gcc'].flatMap((cc) => ['--cc', cc]),
    '--tuple=x64',
    '--cflags=-Wall -Wextra -Werror',
  ]);
  t.deepEqual(
    results.map((result) => result.status),
    Array(2 * (CLANGS.length + 1)).fill('pass'),
    all,
  );
});

test.serial('the headers work with tcc', async (t) => {
  const kit = project(t, { 'tcc.c': USES_EVERY_HEADER, 'a.c': '// test_main comes from tcc.o\n' });
  await execa('tcc', [...strict, '-c', 'tcc.c'], { cwd: kit.root });
  const { result, all } = await kit.test(['a.c', '--sources', 'tcc.o', '--tuple', 'x64']);
  t.is(result.status, 'pass', all);
});

const checking = (statements) =>
  `#include <kit/check.h>\nint test_main(void) { ${statements}; return KIT_PASS; }\n`;

test.serial('the headers are plain C11 to a compiler that announces no extension', async (t) => {
  const kit = project(t, {
    'kit-rt.json': JSON.stringify({ toolchains: { plain: plainTuple('x86') } }),
    'cases/every.c': USES_EVERY_HEADER,
    'cases/once.c': checking('int n = 0; KIT_CHECK_EQ(1, n++, 0); KIT_CHECK_EQ(2, -n, -1.0L)'),
    'cases/shown.c': checking('KIT_CHECK_EQ(7, (signed char)-2, 0.5f)'),
    'cases/unread.c': checking('_Complex double z = 0; KIT_CHECK_EQ(1, z, 0)'),
  });
  const { results, all } = await kit.test(['--tuple=plain']);
  t.deepEqual(
    results.map(({ status }) => status),
    ['pass', 'pass', 'fail', 'build-error'],
    all,
  );
  t.regex(results[2].stderr, /actual: +-2\n +expected: 0.5 /);
  t.deepEqual(await extensionsIn(kit, [kit.path('cases/every.c')]), []);
});
