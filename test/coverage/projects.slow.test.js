import test from 'ava';
import { cmakeLists } from '../helpers/build-systems.js';
import { project } from '../helpers/project.js';
import { checkAnswers, coverageIn, PORTABLE } from './helpers.js';

const SOURCES = {
  'lib é/lib.c': `${PORTABLE}int in_fork(void) {\n  return 0; // everywhere\n}\n`,
  'main.c': `#include <sys/wait.h>
#include <unistd.h>
int order(void), in_fork(void);
int main(void) {
  int status;
  if (fork() == 0)
    _exit(in_fork()); // everywhere
  wait(&status);
  if (status == 0)
    return !order(); // everywhere
  return 1; // nowhere
}
`,
  'idle.c': 'int main(void) {\n  return 0; // nowhere\n}\n',
  'win32.c': 'int win32(void) {\n  return 0; // uncompiled\n}\n',
};
const TUPLES = ['--coverage', '--tuple', 'mips,x64'];

async function checkProject(t, files, args, names = Object.keys(SOURCES)) {
  const p = project(t, files);
  const run = await p.test([...args, ...TUPLES]);
  t.is(run.exitCode, 0, run.all);
  checkAnswers(t, p, names);
  t.deepEqual(
    coverageIn(p).files.map(({ path }) => path),
    names.toSorted(),
  );
  return p;
}

test('a CMake project counts its library, forks and scripts, but not its build', async (t) => {
  const p = await checkProject(
    t,
    {
      ...SOURCES,
      'exports.map': '{ global: order; in_fork; local: *; };',
      'CMakeLists.txt': cmakeLists(`add_library(lib SHARED "lib é/lib.c")
target_compile_options(lib PRIVATE -ffile-prefix-map=\${CMAKE_SOURCE_DIR}=. -ffile-compilation-dir=.)
target_link_options(lib PRIVATE -Wl,--version-script=\${CMAKE_SOURCE_DIR}/exports.map,--no-undefined)
file(WRITE \${CMAKE_BINARY_DIR}/made.c "int made(void) { return 1; }")
add_executable(main main.c \${CMAKE_BINARY_DIR}/made.c)
target_link_libraries(main lib)
add_executable(idle idle.c)
add_custom_command(TARGET idle POST_BUILD COMMAND idle)
add_test(NAME script COMMAND sh -c "cd / && env -i $<TARGET_FILE:main>")`),
    },
    ['--cmake', '.'],
  );
  const first = p.read('results/coverage/coverage.json');
  for (const more of [[], ['--plain']]) {
    await p.test(['--cmake', '.', ...TUPLES, ...more]);
    t.is(p.read('results/coverage/coverage.json'), first);
  }
});

test('a Meson project leaves out what a wrap has fetched', async (t) => {
  await checkProject(
    t,
    {
      ...SOURCES,
      'subprojects/dep.wrap': '[wrap-file]\ndirectory = dep-1.0\n',
      'subprojects/dep-1.0/meson.build': "project('dep', 'c')\nstatic_library('dep', 'dep.c')\n",
      'subprojects/dep-1.0/dep.c': 'int dep(void) { return 1; }\n',
      'meson.build': `project('demo', 'c')
subproject('dep')
executable('idle', 'idle.c')
test('main', executable('main', 'main.c', link_with: library('lib', 'lib é/lib.c')))`,
    },
    ['--meson', '.'],
  );
});

const { 'lib é/lib.c': library, ...others } = SOURCES;
const PLAINLY_NAMED = { ...others, 'lib.c': library };

test('a Makefile may build one name twice, and remove it', async (t) => {
  const sources = {
    ...PLAINLY_NAMED,
    'twice.c': `int main(void) {
#if WAY == 1
  if (WAY)
    return 0; // everywhere
  return 1; // nowhere
#else
  if (WAY)
    return 1; // nowhere
  return 0; // everywhere
#endif
}
`,
  };
  const Makefile = `CFLAGS = -ffile-prefix-map=$(CURDIR)=elsewhere -ffile-compilation-dir=/nowhere
all: idle
check: main.o lib.o
\t$(CC) -static -o t $^ && ./t
\tfor way in 1 0; do $(CC) -DWAY=$$way -o t twice.c && ./t || exit; done
\trm t
`;
  await checkProject(t, { ...sources, Makefile }, ['--make', '.'], Object.keys(sources));
});

test("an Autotools project counts through libtool's wrapper", async (t) => {
  const files = {
    ...PLAINLY_NAMED,
    'configure.ac':
      'AC_INIT([d], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\nLT_INIT([disable-static])\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n',
    'Makefile.am': `lib_LTLIBRARIES = libpart.la
libpart_la_SOURCES = lib.c
noinst_PROGRAMS = idle
check_PROGRAMS = main
main_LDADD = libpart.la
TESTS = main
`,
  };
  await checkProject(t, files, ['--autotools', '.'], Object.keys(PLAINLY_NAMED));
});

test("code beside the project's folder counts, and a package manager's does not", async (t) => {
  const lists = 'add_executable(main ../main.c ../lib.c ../.store/dep.c)\nadd_test(main main)';
  const files = {
    ...PLAINLY_NAMED,
    '.store/dep.c': 'int dep(void) { return 1; }\n',
    'tests/CMakeLists.txt': cmakeLists(lists),
  };
  await checkProject(t, files, ['--cmake', 'tests'], ['lib.c', 'main.c']);
});

for (const [deed, command] of [
  ['leaves a folder that cannot be listed', 'mkdir "$(printf "\\377")"'],
  ['removes what was built', 'rm -r idle CMakeFiles/idle.dir'],
]) {
  test(`a test that ${deed} hides no code from --coverage-min`, async (t) => {
    const p = project(t, {
      'idle.c': SOURCES['idle.c'],
      'main.c': 'int main(void) { return 0; }\n',
      'test.sh': `./main && ${command}`,
      'CMakeLists.txt': cmakeLists(`add_executable(idle idle.c)
add_executable(main main.c)
add_test(main sh \${CMAKE_SOURCE_DIR}/test.sh)`),
    });
    const run = await p.test(['--cmake', '.', '--tuple', 'x64', '--coverage-min', '100']);
    t.is(run.result.status, 'pass');
    t.is(run.exitCode, 1, run.all);
    checkAnswers(t, p, ['idle.c']);
  });
}
