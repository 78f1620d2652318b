import test from 'ava';
import { execa } from 'execa';
import { which } from '../../runner/host/process/which.ts';
import { byId, cmakeLists, cmakeProject } from '../helpers/build-systems.js';
import { project } from '../helpers/project.js';
import { CLANG } from '../helpers/tools.js';

const LITTLE = 'int main(void) { int one = 1; return *(char *)&one ? 0 : 3; }\n';
const cmake = (text) => text.replaceAll('@{', '${');

test('every sub-build and test finds the tools of the tuple', async (t) => {
  const p = project(t, {
    'little.c': LITTLE,
    'empty.s': '.text\n',
    'part.c': 'int part(void) { return 0; }\n',
    'uses-part.c': 'int part(void);\nint main(void) { return part(); }\n',
    'sub.mk':
      'by_make: $(S)/little.c\n\t$(CC) $< -o $@\nlibpart.a: $(S)/part.c\n\tgcc -c $< && ar rcs $@ part.o && ranlib $@\n',
    'CMakeLists.txt': cmakeLists(
      cmake(`
      set(S @{CMAKE_SOURCE_DIR})
      add_custom_target(made ALL COMMAND make -f @{S}/sub.mk S=@{S} by_make libpart.a BYPRODUCTS libpart.a)
      add_test(NAME by_make COMMAND ./by_make)
      include(ExternalProject)
      ExternalProject_Add(outer SOURCE_DIR @{S} BINARY_DIR outer CONFIGURE_COMMAND "" INSTALL_COMMAND ""
        BUILD_COMMAND cc @{S}/little.c -o little)
      add_test(NAME external COMMAND outer/little)
      add_test(NAME by_variable COMMAND sh -c "\\@{CC:-cc} @{S}/little.c -o one && ./one")
      add_test(NAME by_name COMMAND sh -c "clang @{S}/little.c -o two && strip two && ./two")
      add_test(NAME by_path COMMAND sh -c "/usr/bin/gcc @{S}/little.c -o $TMPDIR/host && $TMPDIR/host; rm $TMPDIR/host")
      add_test(NAME by_version COMMAND sh -c "${CLANG} @{S}/little.c -o three && ./three")
      add_test(NAME host_library COMMAND env LD_PRELOAD=@{S}/native.so /bin/true)
      add_test(NAME only_compiles COMMAND /usr/bin/gcc -fsyntax-only @{S}/little.c)
      add_test(NAME clang_only_compiles COMMAND ${which(CLANG)} -fsyntax-only @{S}/little.c)
      add_test(NAME compiles_for_tuple COMMAND clang -fsyntax-only @{S}/little.c)
      add_test(NAME libraries COMMAND sh -c "ldd joined | grep libc.so && [ $(getconf LONG_BIT) = 64 ]")
      add_test(NAME left_behind COMMAND @{S}/native)
      add_custom_command(OUTPUT joined.o DEPENDS made COMMAND as @{S}/empty.s -o empty.o
        COMMAND @{CMAKE_LINKER} -r part.o empty.o -o both.o COMMAND ld -r both.o -o joined.o)
      add_executable(joined uses-part.c joined.o)
      add_test(NAME joined COMMAND joined)
      add_test(NAME embeds COMMAND sh -c "@{CMAKE_LINKER} -r -b binary @{S}/part.c -o data.o && ld -shared data.o -lc -o data.so")
      add_test(NAME preprocessor COMMAND sh -c "echo __s390x__ | cpp -P | grep -x 1")
      add_test(NAME bash COMMAND bash -c "[[ $HOSTTYPE$MACHTYPE = s390xs390x-* ]]")
      add_test(NAME uname COMMAND sh -c "[ $(uname -m)$(/bin/arch)@{CMAKE_HOST_SYSTEM_PROCESSOR} = s390xs390xs390x ]")
      file(READ /proc/cpuinfo cpuinfo)
      if(cpuinfo MATCHES sse2)
        target_compile_options(joined PRIVATE -msse2)
      endif()`),
    ),
  });
  await execa('gcc', ['little.c', '-o', 'native'], { cwd: p.root });
  await execa('gcc', ['-shared', 'part.c', '-o', 'native.so'], { cwd: p.root });
  const { results, all } = await p.test(['--cmake', '.', '--tuple', 's390x']);
  const messages = byId(results, 'message');
  for (const id of ['by_make', 'external', 'by_variable', 'by_name', 'by_version'])
    t.is(messages[id], 'exit 3', all);
  t.like(
    byId(results),
    {
      by_path: 'error',
      only_compiles: 'error',
      clang_only_compiles: 'error',
      compiles_for_tuple: 'pass',
      libraries: 'pass',
      host_library: 'error',
      left_behind: 'error',
      joined: 'pass',
      embeds: 'pass',
      preprocessor: 'pass',
      bash: 'pass',
      uname: 'pass',
    },
    all,
  );
  t.regex(messages.left_behind, /native, which was not built for s390x/);
});

test("CMake gets the tuple's word size, and its assembler reads its compiler's output", async (t) => {
  const p = project(
    t,
    cmakeProject(
      cmake(`cmake_host_system_information(RESULT alone QUERY IS_64BIT)
      cmake_host_system_information(RESULT several QUERY OS_NAME IS_64BIT OS_PLATFORM)
      cmake_host_system_information(RESULT release QUERY DISTRIB_INFO)
      string(JOIN - answers @{alone} @{several} @{release_ID})
      add_test(NAME @{answers} COMMAND sh -c "cc -S @{CMAKE_SOURCE_DIR}/actor.c && as actor.s")`),
    ),
  );
  const { result, all } = await p.test(['--cmake', '.', '--tuple', 'arm']);
  t.is(result.status, 'pass', all);
  t.regex(result.case, /^0-Linux-0-armv7l-[a-z]+$/, all);
});

test('a Meson project sees the tuple, and builds for the host only on purpose', async (t) => {
  const p = project(t, {
    'little.c': LITTLE,
    's390x.c': 'int main(void) { return 4; }\n',
    'subprojects/part/CMakeLists.txt':
      'cmake_minimum_required(VERSION 3.22)\nproject(part C)\nadd_library(part STATIC part.c)\n',
    'subprojects/part/part.c': 'int part(void) { return 5; }\n',
    'uses-part.c': 'int part(void);\nint main(void) { return part(); }\n',
    'meson.build': `project('demo', 'c')
      assert(host_machine.endian() == 'big' and build_machine.endian() == 'big')
      test('by_uname', executable('own', run_command('uname', '-m', check: true).stdout().strip() + '.c'))
      if not meson.is_cross_build()
        test('native_only', executable('little', 'little.c'))
      endif
      test('for_host', executable('for_host', 'little.c', native: true))
      part = import('cmake').subproject('part').dependency('part')
      test('subproject', executable('uses', 'uses-part.c', dependencies: part))`,
  });
  const { results, all } = await p.test(['--meson', '.', '--tuple', 's390x']);
  t.deepEqual(
    byId(results, 'exitCode'),
    { by_uname: 4, native_only: 3, for_host: 0, subproject: 5 },
    all,
  );
  t.is(byId(results).for_host, 'pass');
});

test('a Meson project that must know that it is cross-compiled has the line named', async (t) => {
  const p = project(t, {
    'part.c': 'int part(void) { return 0; }\n',
    'main.c': 'int part(void);\nint main(void) { return part(); }\n',
    'meson.build': `project('demo', 'c')
      part = static_library('part', 'part.c')
      for_host = meson.is_cross_build() ? static_library('host', 'part.c', native: true) : part
      executable('generator', 'main.c', link_with: for_host, native: true)
      test('main', executable('main', 'main.c', link_with: part))`,
  });
  for (const round of ['cold', 'kept']) {
    const { result, all } = await p.test(['--meson', '.', '--tuple', 'arm']);
    t.is(result.status, 'pass', all);
    t.regex(all, /may leave tests out at meson\.build:3/, round);
  }
});

test('a test that must fail does not pass when its program cannot be loaded', async (t) => {
  const p = project(
    t,
    cmakeProject(
      `add_executable(no_loader actor.c)
      target_link_options(no_loader PRIVATE -Wl,--dynamic-linker=/no/loader)
      add_library(lost SHARED lost.c)
      add_executable(no_library actor.c)
      target_link_libraries(no_library -Wl,--no-as-needed lost)
      set_target_properties(no_library PROPERTIES SKIP_BUILD_RPATH ON)
      add_test(NAME second_line COMMAND sh -c "echo running; ./no_loader")
      add_test(NAME silenced COMMAND sh -c "./no_loader 2>/dev/null")
      add_test(NAME library COMMAND sh -c "./no_library 2>/dev/null; exit 2")
      add_test(NAME loads COMMAND env LD_LIBRARY_PATH=. ./no_library exit 127)
      set_tests_properties(second_line silenced library loads PROPERTIES WILL_FAIL TRUE)`,
      { 'lost.c': 'int lost;' },
    ),
  );
  const { results } = await p.test(['--cmake', '.', '--tuple', 'aa64']);
  t.deepEqual(byId(results), {
    second_line: 'error',
    silenced: 'error',
    library: 'error',
    loads: 'pass',
  });
  t.regex(byId(results, 'message').library, /liblost\.so was not found/);
});
