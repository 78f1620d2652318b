// Every hint has a test that provokes it, and a near miss that fails without getting it.
import test from 'ava';
import { HINTS } from '../../runner/diagnose/hints/table.ts';
import { PROJECT_HINTS } from '../../runner/sources/tree/hints.ts';
import { actorTest, cmakeLists, cmakeProject, mesonProject } from '../helpers/build-systems.js';
import { EXECUTABLE, hosted, returning } from '../helpers/cases.js';
import { EMULATOR_LIMITS } from '../helpers/emulator-limits.js';
import { project } from '../helpers/project.js';

/** Two cases in one run. The first provokes the hint. */
const pair = (tuple, hit, miss, { files, args = [], extension = 'c' } = {}) => [
  {
    files: { ...files, [`cases/hit.${extension}`]: hit, [`cases/miss.${extension}`]: miss },
    args: ['--tuple', tuple, ...args],
  },
];

const cmake = (files, ...args) => ({ files, args: ['--tuple', 'arm', '--cmake', '.', ...args] });
const meson = (body) => ({ files: mesonProject(body), args: ['--tuple', 'arm', '--meson', '.'] });
const including = (header, tuple = 'arm') => ({
  files: { 'a.c': `#include ${header}\n`, 'CMakeLists.txt': cmakeLists('add_library(a a.c)') },
  args: ['--tuple', tuple, '--cmake', '.'],
});
const configuring = (...bodies) => bodies.map((body) => cmake(cmakeProject(body)));
/** A failing test whose shared library has this code. */
const withLibrary = (code) => ({
  files: {
    'part.c': `#include <iconv.h>\n#include <locale.h>\nint part(void) { return !${code} + 1; }`,
    'a.c': 'int part(void);\nint main(void) { return part(); }',
    'CMakeLists.txt': cmakeLists(
      'add_library(part SHARED part.c)\nadd_executable(a a.c)\ntarget_link_libraries(a part)\nadd_test(a a)',
    ),
  },
  args: ['--tuple', 's390x', '--cmake', '.'],
});
const NAMES_ZLIB =
  /in the Debian package zlib1g-dev; put "packages": \["zlib1g-dev"\] in kit-rt\.json/;
const overflow = 'volatile int n = 2147483647; n++; ';
const listing = (result) =>
  hosted(
    `errno = 0; DIR *d = opendir("/usr"); while (readdir(d)) {} return ${result};`,
    '#include <dirent.h>\n#include <errno.h>',
  );
const opening = (name, head = '') =>
  hosted(`return dlopen("${name}", RTLD_NOW) ? 3 : 1;`, `${head}\n#include <dlfcn.h>`);
const converting = (to) =>
  hosted(`return iconv_open("${to}", "UTF-8") == (iconv_t)-1 ? 1 : 2;`, '#include <iconv.h>');
const inLocale = (name) =>
  hosted(`return setlocale(LC_ALL, "${name}") ? 2 : 1;`, '#include <locale.h>');
const trapping = (body) =>
  cmake(
    {
      'a.c': `int main(void) { ${body} }`,
      'CMakeLists.txt': cmakeLists('add_executable(a a.c)\nadd_test(a a)'),
    },
    '--cflags=-fsanitize=undefined -fsanitize-trap=all',
  );
const withoutCpp = (source) => ({
  files: { 'cases/a.cpp': source },
  scripts: {
    gcc: `#!/bin/sh\ngrep -qs LACKING cases/a.cpp && case "$*" in *a.cpp*) echo "gcc: fatal error: cannot execute 'cc1plus'" >&2; exit 1; esac\nexec /usr/bin/gcc "$@"\n`,
  },
  args: ['--tuple', 'x64', '--cc', './gcc'],
});

/** For each hint: what it says, then runs whose first result gets it and whose second does not. */
const EXAMPLES = {
  'header of the host': [
    /zlib\.h needs none/,
    [including('<zlib.h>', 'mips'), including('<nowhere.h>', 'mips')],
  ],
  'missing library: CMake': [
    /CMAKE_PREFIX_PATH/,
    configuring('find_package(Absent REQUIRED)', 'message(FATAL_ERROR no)'),
  ],
  'missing library: Meson': [
    /pkg_config_path/,
    [meson("dependency('absent')"), meson("error('no')")],
  ],
  'missing tool': [
    /needs absent-tool/,
    ['absent-tool', 'false'].map((tool) => ({
      files: { Makefile: `all: ; ${tool}\n` },
      args: ['--tuple', 'arm'],
    })),
  ],
  'missing tool: a test': [
    /the test needs absent-tool/,
    ['absent-tool', 'false'].map((tool) => ({
      files: { Makefile: `all: ;\ncheck: ; ${tool}\n` },
      args: ['--tuple', 'arm'],
    })),
  ],
  'slow project': [
    /--timeout-factor/,
    [cmake(cmakeProject(actorTest('hit', 'spin', 'TIMEOUT 1') + actorTest('miss', 'exit 1')))],
  ],
  'source taken for a case': [
    /quote the glob/,
    [
      ['--sources', 'a.c', 'b.c'],
      ['b.c', '--sources', 'a.c'],
    ].map((args) => ({
      files: { 'a.c': 'int a;', 'b.c': 'int b;' },
      args: ['--tuple', 'x64', ...args],
    })),
  ],
  'no sanitizer runtime': [
    /--sanitize undefined/,
    pair('arm', hosted(overflow, '// kit: cflags -fsanitize=undefined'), hosted('return gone;')),
  ],
  'no C library': [/has no C library/, pair('x64', '#include <stdio.h>', '#include <mine.h>')],
  'no C++ library': [
    /has no C\+\+ library/,
    pair('x64', '#include <vector>', '#include <mine>', { extension: 'cpp' }),
  ],
  'no C++ compiler': [/has no C\+\+ compiler/, [withoutCpp('// LACKING'), withoutCpp('wrong')]],
  'no OpenMP': [
    /--cc gcc/,
    configuring('find_package(OpenMP REQUIRED)', 'find_package(Open REQUIRED)'),
  ],
  'no OpenMP: a case': [
    /--cc gcc/,
    pair('arm', hosted('', '// kit: cflags -fopenmp'), hosted('', '// kit: ldflags -lompx')),
  ],
  'missing package: a header': [NAMES_ZLIB, [including('<zlib.h>'), including('<zlib.h>', 'mips')]],
  'missing package: a guess': [
    /in the Debian package libsodium-dev/,
    [including('<sodium.h>'), including('<sodiumx.h>')],
  ],
  'missing package: a library': [
    NAMES_ZLIB,
    pair('arm', hosted('', '// kit: ldflags -lz'), returning(42, '// kit: ldflags -lz')),
  ],
  'missing package: find_package': [
    NAMES_ZLIB,
    configuring('find_package(ZLIB REQUIRED)', 'find_package(ZLIB)\nmessage(FATAL_ERROR no)'),
  ],
  "missing package: the project's own error": [
    NAMES_ZLIB,
    configuring(
      'find_package(ZLIB)\nmessage(FATAL_ERROR "get zlib")',
      'message(FATAL_ERROR "get zlib")',
    ),
  ],
  'missing package: a module of another name': [
    NAMES_ZLIB,
    ['zlib.h', 'nowhere.h'].map((header) =>
      cmake(
        cmakeProject('set(CMAKE_MODULE_PATH ${CMAKE_SOURCE_DIR})\nfind_package(Squeeze REQUIRED)', {
          'FindSqueeze.cmake': `find_path(S_INCLUDE_DIR ${header})\ninclude(FindPackageHandleStandardArgs)\nfind_package_handle_standard_args(Squeeze DEFAULT_MSG S_INCLUDE_DIR)`,
        }),
      ),
    ),
  ],
  'missing package: pkg-config': [
    NAMES_ZLIB,
    configuring(
      ...['zlib', 'absent'].map(
        (name) => `find_package(PkgConfig)\npkg_check_modules(A REQUIRED ${name})`,
      ),
    ),
  ],
  'missing package: Meson': [
    NAMES_ZLIB,
    [meson("dependency('zlib')"), meson("dependency('absent')")],
  ],
  'no helper routine': [
    /helper routine is missing/,
    pair(
      'rv32',
      returning('__absvsi2(1)', 'int __absvsi2(int);'),
      returning('gone()', 'int gone(void);'),
    ),
  ],
  'sanitizer finding': [
    /-fno-sanitize=signed/,
    pair('x64', hosted(overflow), hosted('abort();'), { args: ['--sanitize', 'undefined'] }),
  ],
  'sanitizer trap': [
    /-fsanitize=shift trapped/,
    pair('x64', hosted(`${overflow} return 1 << n;`), hosted('__builtin_trap();'), {
      args: ['--cflags=-fsanitize=shift -fsanitize-trap=all'],
    }),
  ],
  'sanitizer trap, with no way to build again': [
    /may have trapped/,
    [trapping(overflow), trapping('return 1;')],
  ],
  'missing instruction': [/--cpu/, pair('x64', hosted('raise(SIGILL);'), hosted('raise(SIGBUS);'))],
  killed: [/lack of memory/, pair('x64', hosted('raise(SIGKILL);'), hosted('raise(SIGTERM);'))],
  'returned 0': [/returning 42/, pair('x64', returning(0), returning(0, '// kit: exit 3'))],
  'exit 77': [/skipExit/, pair('x64', hosted('return 77;'), returning(77))],
  'missing data': [
    /kit: data in\/1\.txt/,
    pair(
      'x64',
      hosted('char name[20]; sprintf(name, "in/%d.txt", argc); return !fopen(name, "r");'),
      hosted('puts("in/1.txt"); return !fopen("nowhere.txt", "r");'),
      { files: { 'cases/in/1.txt': '' } },
    ),
  ],
  // Whether a host's offsets overflow depends on its file system, so the hit fakes that.
  'large directory offsets': [
    /_FILE_OFFSET_BITS=64/,
    pair('arm', listing('sizeof(off_t) < 8'), listing('1')),
  ],
  'needs dynamic linking': [
    /link dynamic/,
    pair(
      'arm',
      hosted('return !dlsym(RTLD_DEFAULT, "puts");', '#define _GNU_SOURCE\n#include <dlfcn.h>'),
      hosted('dlsym(0, "puts"); return 1;', '#include <dlfcn.h>'),
    ),
  ],
  'no character sets': [
    /no gconv modules.*put "packages": \["libc6-dev"\]/,
    pair('s390x', converting('SHIFT_JIS'), converting('UCS-4')),
  ],
  'no locale': [/lacks the locale/, pair('arm', inLocale('xx_YY.UTF-8'), inLocale('C.UTF-8'))],
  'no character sets, in a project': [
    /no gconv modules.*"packages"/,
    [withLibrary('iconv_open("SHIFT_JIS", "UTF-8")'), withLibrary('0')],
  ],
  'no locale, in a project': [
    /for C\.UTF-8, put "packages"/,
    [withLibrary('setlocale(LC_ALL, "C.UTF-8")'), withLibrary('setlocale(LC_ALL, "C")')],
  ],
  'no such library': [
    /found no libabsent\.so/,
    pair(
      'arm',
      ...['libabsent.so', 'libm.so.6'].map((name) => opening(name, '// kit: link dynamic')),
    ),
  ],
  'starts a foreign program': [
    /cannot start a program for arm/,
    pair(
      'arm',
      hosted('if (argc > 1) return 0; execl(argv[0], "again", "again", NULL); return 1;'),
      hosted('execl("/nowhere", "", NULL); return 1;'),
    ),
  ],
  ...Object.fromEntries(
    Object.entries(EMULATOR_LIMITS).map(([name, { advice, hit, miss }]) => [
      name,
      [advice, pair('x64', hit, miss)],
    ]),
  ),
};

test('every hint has its examples', (t) => {
  const names = new Set(Object.keys(EXAMPLES).map((name) => name.split(':')[0]));
  // These are in test/toolchain/packages/use.slow.test.js and test/projects/copies.slow.test.js.
  const elsewhere = ['only a shared library', 'write to the originals'];
  // These are in test/ports.
  elsewhere.push('no C++ library for musl', 'no unwinder for musl', 'no package for musl');
  elsewhere.push('only in glibc', 'misaligned access', "host's headers with musl");
  elsewhere.push('smashed stack on musl', "musl's small thread stack", 'undelivered trap');
  const all = Object.keys({ ...PROJECT_HINTS, ...HINTS });
  t.deepEqual(
    [...names],
    all.filter((name) => !elsewhere.includes(name)),
  );
});

for (const [name, [advice, runs]] of Object.entries(EXAMPLES)) {
  test.serial(name, async (t) => {
    const results = [];
    for (const { files, scripts = {}, args } of runs) {
      const p = project(t, files);
      for (const [file, text] of Object.entries(scripts)) p.write(file, text, EXECUTABLE);
      results.push(...(await p.test(args)).results);
    }
    const [hit, miss] = results;
    t.regex(hit.hint ?? `no hint after ${hit.status} ${hit.message}`, advice);
    t.not(miss.status, 'pass');
    t.notRegex(miss.hint ?? '', advice);
  });
}
