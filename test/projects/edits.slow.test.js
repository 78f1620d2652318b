import test from 'ava';
import { execaSync } from 'execa';
import fc from 'fast-check';
import { renameSync, rmSync, utimesSync } from 'node:fs';
import { cmakeLists } from '../helpers/build-systems.js';
import { project } from '../helpers/project.js';

/** With an odd value no target runs on every build, so Ninja often finds no work. */
const lists = (value) =>
  cmakeLists(
    String.raw`
    set(S @{CMAKE_SOURCE_DIR})
    set(CACHED ${value} CACHE STRING "")
    file(GLOB sources main.c extra*.c)
    file(STRINGS setting.txt setting)
    file(COPY ../vectors DESTINATION .)
    include(CheckSymbolExists)
    check_symbol_exists(ODD @{S}/second/value.h HAS_ODD)
    include(FetchContent)
    FetchContent_Declare(fetched URL @{S}/../fetched.tar PATCH_COMMAND sh @{S}/../patch.sh)
    FetchContent_MakeAvailable(fetched)

    add_custom_command(OUTPUT count.txt COMMAND sh @{S}/count.sh @{S}/main.c >count.txt)
    add_custom_target(counted DEPENDS count.txt)
    add_custom_command(OUTPUT count.h COMMAND sh -c "echo \"#define COUNT $(cat count.txt)\" >count.h" VERBATIM)
    add_custom_target(always ${value % 2 ? '' : 'ALL'} COMMAND sh -c "cat @{S}/setting.txt >>tally" VERBATIM)
    add_custom_target(vendored ${value % 2 ? '' : 'ALL'} COMMAND make -C @{S}/vendor)
    add_executable(main @{sources} count.h)
    add_dependencies(main counted)
    set_target_properties(main PROPERTIES C_COMPILER_LAUNCHER @{S}/launcher.sh)
    add_custom_command(TARGET main POST_BUILD COMMAND cp -r @{S}/data .)
    target_include_directories(main PRIVATE first second @{CMAKE_BINARY_DIR} @{fetched_SOURCE_DIR})
    target_compile_definitions(main PRIVATE CACHED=@{CACHED} SETTING=@{setting}@{HAS_ODD} BACKEND=1$ENV{BACKEND})
    add_test(NAME main COMMAND main)
    add_test(NAME data COMMAND sh -c "cat data/* vectors/* tally @{S}/vendor/table; ls left; touch left; [ ${value} -lt 8 ] || echo more >>data/a")
    find_program(TOOL some-tool)
    if(TOOL)
      add_test(NAME tool COMMAND @{TOOL})
    endif()`.replaceAll('@{', '${'),
  );

const REQUIRED = {
  'CMakeLists.txt': lists,
  'main.c': (value) => `#include <stdio.h>
#include <value.h>
#include <count.h>
#include <fetched.h>
${'// counted\n'.repeat(value)}
int main(void) {
#if __has_include(<maybe.inc>)
  puts("maybe");
#endif
  printf("%d %d %d %d %d %d %d %d", VALUE, CACHED, SETTING, BACKEND, COUNT, FETCHED, PATCHED, FLAG)${value === 9 ? '' : ';'}
}\n`,
  'second/value.h': (value) => `#define VALUE ${value}\n#define ${value % 2 ? 'ODD' : 'EVEN'} 1\n`,
  'setting.txt': (value) => `${value}\n`,
  'data/a': (value) => `a${value}\n`,
  'count.sh': (value) => `echo $(($(grep -c counted "$1") + ${value}0))\n`,
  'vendor/Makefile': () => 'table: maker.c\n\t$(CC) $< -o maker && ./maker >$@\n',
  'vendor/maker.c': (value) => `#include <stdio.h>\nint main(void) { puts("table${value}"); }\n`,
  'launcher.sh': () => '#!/bin/sh\nexec "$@" $(flags-for-launcher)\n',
  '../bin/flags-for-launcher': (value) => `#!/bin/sh\necho -DFLAG=${value}\n`,
  '../vectors/one': (value) => `one${value}\n`,
  '../patch.sh': (value) => `echo '#define PATCHED ${value}' >>fetched.h\n`,
  '../fetched.tar'(value, p) {
    p.write('../packed/fetched.h', `#define FETCHED ${value}\n`);
    const tar = ['-c', '--mtime=@1000000000', '-C', p.path('..'), 'packed'];
    return execaSync('tar', tar, { encoding: 'buffer', stripFinalNewline: false }).stdout;
  },
};
const OPTIONAL = {
  'first/value.h': (value) => `#define VALUE 1${value}\n`,
  'second/maybe.inc': () => '',
  'extra.c': (value) =>
    `#include <stdio.h>\n__attribute__((constructor)) static void extra(void) { puts("${value}"); }\n`,
  'data/b': (value) => `b${value}\n`,
  '../vectors/two': (value) => `two${value}\n`,
  '../bin/some-tool': (value) => `#!/bin/sh\nexit ${value % 2}\n`,
};
const VARIABLE = '$BACKEND';

const editArbitrary = fc.record({
  file: fc.constantFrom(...Object.keys({ ...REQUIRED, ...OPTIONAL }), 'main.c', VARIABLE),
  value: fc.integer({ min: 1, max: 9 }),
  way: fc.constantFrom('save', 'save', 'move an older copy', 'remove'),
});

// Each of these would go unnoticed by Ninja alone.
const KNOWN_TRAPS = {
  'the build': [
    { file: 'second/value.h', value: 2, way: 'move an older copy' },
    { file: 'first/value.h', value: 3 },
    { file: 'data/a', value: 7 },
    { file: 'vendor/maker.c', value: 6, way: 'move an older copy' },
    { file: 'main.c', value: 2 },
    { file: '../bin/flags-for-launcher', value: 4 },
  ],
  configuring: [
    { file: VARIABLE, value: 2 },
    { file: 'second/value.h', value: 5 },
    { file: 'extra.c', value: 4 },
    { file: 'CMakeLists.txt', value: 8 },
    { file: 'CMakeLists.txt', value: 3 },
    { file: 'count.sh', value: 3 },
    { file: 'data/b', way: 'remove' },
  ],
  'what lies outside the project': [
    { file: '../bin/some-tool', value: 1 },
    { file: '../vectors/one', value: 3 },
    { file: '../patch.sh', value: 4 },
    { file: '../fetched.tar', value: 5 },
  ],
};

async function compareAfterEach(t, edits) {
  const p = project(t);
  const env = { PATH: `${p.path('../bin')}:${process.env.PATH}` };
  function apply({ file, value, way }) {
    if (file === VARIABLE) return void (env.BACKEND = way === 'remove' ? undefined : String(value));
    if (way === 'remove' && OPTIONAL[file]) return rmSync(p.path(file), { force: true });
    const place = way === 'move an older copy' ? `${file}.old` : file;
    p.write(place, (REQUIRED[file] ?? OPTIONAL[file])(value, p), { mode: 0o755 });
    if (place === file) return undefined;
    utimesSync(p.path(place), 1e9, 1e9);
    return renameSync(p.path(place), p.path(file));
  }
  const outcome = async (...flags) =>
    (await p.test(['--cmake', '.', '--tuple', 'arm', ...flags], { env })).results.map(
      ({ status, message, stdout }) => [status, message, stdout],
    );
  for (const file of Object.keys(REQUIRED)) apply({ file, value: 0 });
  t.like(await outcome(), [['pass'], ['pass']]);
  for (const [count, edit] of edits.entries()) {
    apply(edit);
    t.deepEqual(await outcome(), await outcome('--no-cache'), JSON.stringify({ count, ...edit }));
  }
}

for (const [where, edits] of Object.entries(KNOWN_TRAPS))
  test(`a kept tree gives what a fresh one gives, after edits for ${where}`, (t) =>
    compareAfterEach(t, edits));

test('a kept tree gives what a fresh one gives, after random edits', (t) => {
  const seed = Number(process.env.KIT_RT_TEST_SEED ?? 1);
  const numRuns = Number(process.env.KIT_RT_TEST_EDITS ?? 2);
  return compareAfterEach(t, fc.sample(editArbitrary, { seed, numRuns }));
});
