import test from 'ava';
import { execa } from 'execa';
import { readdirSync } from 'node:fs';
import { actorTest, byId, cmakeLists, cmakeProject } from '../helpers/build-systems.js';
import { cli, project } from '../helpers/project.js';

const WAYS = String.raw`
add_executable(true actor.c)
add_executable(unlisted EXCLUDE_FROM_ALL actor.c)
add_library(answer SHARED answer.c)
add_custom_command(OUTPUT width.h COMMAND actor say "#define TEXT \"made\"" > width.h VERBATIM)
add_executable(linked linked.c width.h)
target_include_directories(linked PRIVATE @{CMAKE_BINARY_DIR})
target_link_libraries(linked answer)
add_custom_command(TARGET actor POST_BUILD COMMAND @{CMAKE_STRIP} -o stripped $<TARGET_FILE:actor>)
file(CREATE_LINK actor @{CMAKE_BINARY_DIR}/alias SYMBOLIC)
try_run(status compiled @{CMAKE_BINARY_DIR}/try @{CMAKE_SOURCE_DIR}/actor.c RUN_OUTPUT_VARIABLE tried ARGS width)

function(prints name pattern)
  add_test(NAME @{name} COMMAND @{ARGN})
  set_tests_properties(@{name} PROPERTIES PASS_REGULAR_EXPRESSION "^@{pattern}\n+$"
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:@{CMAKE_BINARY_DIR})
endfunction()
prints(by_path @{CMAKE_BINARY_DIR}/actor @{CMAKE_BINARY_DIR}/actor name)
prints(by_link ./alias sh -c "./alias name")
prints(by_search "true\n.*-bit" env true name width)
prints(by_cmake "..-bit" @{CMAKE_COMMAND} -DACTOR=$<TARGET_FILE:actor> -P @{CMAKE_SOURCE_DIR}/run.cmake)
prints(by_guest alias actor start alias name)
prints(by_guests_shell actor actor shell "actor name")
prints(by_itself renamed actor again name)
prints(as_interpreter .*/script sh -c "echo '#!@{CMAKE_BINARY_DIR}/actor say' >script && chmod +x script && exec ./script")
prints(after_strip ok @{CMAKE_BINARY_DIR}/stripped say ok)
prints(with_library "made 42" linked)
prints(only_for_check ok unlisted say ok)
prints(by_try_run "..-bit" echo "@{tried}")
prints(by_hand "..-bit" sh -c "'@{CMAKE_C_COMPILER}' '@{CMAKE_SOURCE_DIR}/actor.c' -o own && ./own width")
add_test(old_form actor width)
`.replaceAll('@{', '${');

const WAYS_FILES = {
  'answer.c': 'int answer(void) { return 42; }',
  'linked.c':
    '#include <stdio.h>\n#include "width.h"\nint answer(void);\nint main(void) { printf("%s %d\\n", TEXT, answer()); }',
  'run.cmake': 'execute_process(COMMAND ${ACTOR} width)',
};

for (const [tuple, width] of Object.entries({ arm: '32-bit', x64: '64-bit' })) {
  test(`a program for ${tuple} runs however it is started`, async (t) => {
    const p = project(t, cmakeProject(WAYS, WAYS_FILES));
    const { results, all } = await p.test(['--cmake', '.', '--tuple', tuple, '--strace', '-q']);
    t.deepEqual(
      results.filter(({ status }) => status !== 'pass'),
      [],
      all.slice(-3000),
    );
    t.is(results.length, 14);
    for (const id of ['by_search', 'by_cmake', 'by_try_run', 'by_hand', 'old_form'])
      t.regex(byId(results, 'stdout')[id], new RegExp(width), id);
    // Only qemu logs system calls, so this shows that a program for the host's processor is emulated too.
    t.regex(byId(results, 'strace').by_search, /exit_group/);
  });
}

test("a test does not pass on the host's program of the same name, nor on one that cannot load", async (t) => {
  const p = project(
    t,
    cmakeProject(`
      add_executable(true actor.c)
      add_test(NAME namesake COMMAND sh -c "env true")
      add_executable(unloadable actor.c)
      target_link_options(unloadable PRIVATE -Wl,--dynamic-linker=/no/loader)
      add_test(NAME unloadable COMMAND unloadable exit 1)
      set_tests_properties(unloadable PROPERTIES WILL_FAIL TRUE)`),
  );
  const { results } = await p.test(['--cmake', '.', '--tuple', 'rv64']);
  t.deepEqual(byId(results), { namesake: 'error', unloadable: 'error' });
  t.regex(byId(results, 'message').namesake, /the host's \S+\/true/);

  // A process can have only one tracer, so under `exec` kit-rt cannot start the programs.
  const nested = [
    cli,
    'exec',
    '--tuple',
    'rv64',
    '/usr/bin/env',
    process.execPath,
    cli,
    'test',
    '--cmake',
    '.',
    '--tuple',
    'rv64',
  ];
  const refused = await execa(process.execPath, nested, { cwd: p.root, env: p.env, reject: false });
  t.is(refused.exitCode, 2);
  t.regex(refused.stderr, /started with ptrace, which fails here/);
});

test('a crash or a hang has its stack, through a library and behind a script, and leaves no core', async (t) => {
  const p = project(
    t,
    cmakeProject(
      `add_library(deep SHARED deep.c)
       add_executable(caller caller.c)
       target_link_libraries(caller deep)
       add_test(NAME library COMMAND caller)
       add_test(NAME script COMMAND sh -c "$<TARGET_FILE:caller> | cat; exit 1" WORKING_DIRECTORY \${CMAKE_SOURCE_DIR})
       add_test(NAME hang COMMAND sh -c "$<TARGET_FILE:actor> spin; true" WORKING_DIRECTORY \${CMAKE_SOURCE_DIR})
       set_tests_properties(hang PROPERTIES TIMEOUT 2)
       ${actorTest('forgiven', 'shell "./caller; true"')}`,
      {
        'deep.c': 'int deep(int *where) {\n  return *where;\n}\n',
        'caller.c': 'int deep(int *);\nint main(void) { return deep(0); }\n',
      },
    ),
  );
  const { results } = await p.test(['--cmake', '.', '--tuple', 's390x,rv64']);
  for (const tuple of ['s390x', 'rv64']) {
    const own = results.filter((result) => result.tuple === tuple);
    t.deepEqual(byId(own), { library: 'crash', script: 'fail', hang: 'timeout', forgiven: 'pass' });
    const calls = Object.entries(byId(own, 'threads')).map(([id, [thread]]) => [
      id,
      thread?.frames.map((frame) => frame.function),
    ]);
    t.like(
      Object.fromEntries(calls),
      { library: ['deep', 'main'], script: ['deep', 'main'], hang: ['spin', 'main'] },
      tuple,
    );
    t.deepEqual(byId(own, 'location').script, { file: 'deep.c', line: 2 });
    t.is(byId(own, 'message').script, 'exit 1, after caller died of SIGSEGV');
  }
  t.deepEqual(readdirSync(p.root).toSorted(), [
    'CMakeLists.txt',
    'actor.c',
    'caller.c',
    'deep.c',
    'results',
  ]);
  t.deepEqual(readdirSync(p.tmp), []);
});

test("the level is the one asked for, assert stays on, and the host's libraries stay out", async (t) => {
  const p = project(t, {
    'odd é/sub dir/CMakeLists.txt': cmakeLists(`
      set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
      set(CMAKE_C_FLAGS "-Wall -Werror -O1")
      include(CheckIncludeFile)
      check_include_file(zlib.h HAS_HEADER)
      find_library(HAS_LIBRARY z)
      find_package(ZLIB)
      find_package(PkgConfig REQUIRED)
      pkg_check_modules(HAS_PACKAGE zlib)
      find_path(HAS_OWN level.h PATHS \${CMAKE_SOURCE_DIR}/.. REQUIRED)
      if(HAS_HEADER OR HAS_LIBRARY OR ZLIB_FOUND OR HAS_PACKAGE_FOUND OR NOT EXISTS /usr/include/zlib.h)
        message(FATAL_ERROR "the host's zlib was found, or there is none to find")
      endif()
      add_executable(level ../level.c)
      add_test(NAME level COMMAND level)`),
    'odd é/level.h': '',
    'inc/given.h': '#define GIVEN "given"\n',
    'odd é/level.c': `#include <stdio.h>
      #include <given.h>
      int main(void) {
      #if defined NDEBUG
        puts("NDEBUG");
      #elif defined __OPTIMIZE_SIZE__
        puts("Os " GIVEN);
      #elif !defined __OPTIMIZE__
        puts("O0 " GIVEN);
      #endif
      }`,
  });
  const env = {
    CFLAGS: '-DNDEBUG',
    PKG_CONFIG_PATH: '/usr/lib/x86_64-linux-gnu/pkgconfig',
    KIT_RT_CACHE_DIR: `${p.tmp}/a cache`,
  };
  const { results, all } = await p.test(
    ['--cmake', 'odd é/sub dir', '--tuple', 'aa64', '--opt', '0,s', '-I', 'inc'],
    { env },
  );
  t.deepEqual(
    results.map(({ variant, stdout }) => [variant, stdout]),
    [
      ['O0', 'O0 given\n'],
      ['Os', 'Os given\n'],
    ],
    all,
  );
});

test('an emulator that runs nothing stops the run, where a test that must fail would pass', async (t) => {
  const p = project(t, cmakeProject(actorTest('fails', 'exit 1', 'WILL_FAIL TRUE')));
  p.write('../bin/qemu-arm', '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const env = { PATH: `${p.path('../bin')}:${process.env.PATH}` };
  const { exitCode, stderr } = await p.kit(['test', '--cmake', '.', '--tuple', 'arm'], { env });
  t.is(exitCode, 2);
  t.regex(stderr, /arm cannot run a program/);
});

test('a library that the project needs can be built for the tuple and named, as the hint says', async (t) => {
  const p = project(t, {
    'CMakeLists.txt': cmakeLists(`find_package(ZLIB REQUIRED)
      add_executable(main main.c)
      target_link_libraries(main ZLIB::ZLIB)
      add_test(NAME main COMMAND main)`),
    'main.c': '#include <zlib.h>\nint main(void) { return own(); }',
    '../own/include/zlib.h': 'int own(void);',
    '../own/z.c': 'int own(void) { return 7; }',
  });
  const flags = ['--cmake', '.', '--tuple', 'aa64'];
  const { result } = await p.test(flags);
  t.deepEqual(result.location, { file: 'CMakeLists.txt', line: 4 });
  t.regex(result.hint, /in the Debian package zlib1g-dev/);

  p.write('../own/lib/empty', '');
  await execa('aarch64-linux-gnu-gcc', ['-shared', 'z.c', '-o', 'lib/libz.so'], {
    cwd: p.path('../own'),
  });
  const named = await p.test([...flags, '--define', `CMAKE_PREFIX_PATH=${p.path('../own')}`]);
  t.is(named.result.message, 'exit 7');
});
