// A project whose cross tests also pass by hand, with a plain toolchain file and qemu as emulator.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { run } from './measure.js';

const TESTS = 30;
/** Each tuple's triple, and the name of its qemu. */
const TARGETS = {
  s390x: ['s390x-linux-gnu', 's390x'],
  aa64: ['aarch64-linux-gnu', 'aarch64'],
  arm: ['arm-linux-gnueabihf', 'arm'],
  ppc64le: ['powerpc64le-linux-gnu', 'ppc64le'],
};
export const TUPLES = Object.keys(TARGETS);
const LLD = '--ld-path=/usr/bin/ld.lld-19';

const HEADERS = ['endian', 'fcntl', 'locale', 'sched', 'stdint', 'unistd', 'sys/stat', 'sys/time'];
const FUNCTIONS = ['close', 'getpid', 'gettimeofday', 'open', 'read', 'setlocale', 'strtoll'];

const numbers = Array.from({ length: TESTS }, (_, index) => index);
const parts = numbers.map((index) => `part${index}.c`);

const sourcesOf = (index) => ({
  [parts[index]]: `#include <stdio.h>
int format${index}(char *text, unsigned long size, int value) { return snprintf(text, size, "%d", value + ${index}); }\n`,
  [`test${index}.c`]: `#include <assert.h>
#include <stdlib.h>
int format${index}(char *, unsigned long, int);
int main(void) {
  char text[20];
  for (int value = 0; value < 1000; value++) {
    format${index}(text, sizeof text, value);
    assert(atoi(text) == value + ${index});
  }
}\n`,
});

const quoted = (words) => words.map((word) => `'${word}'`).join(', ');

const BUILD_FILES = {
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.22)
project(bench C)
include(CheckFunctionExists)
include(CheckIncludeFile)
${HEADERS.map((name, at) => `check_include_file(${name}.h HAS_HEADER_${at})`).join('\n')}
${FUNCTIONS.map((name) => `check_function_exists(${name} HAS_${name})`).join('\n')}
enable_testing()
add_library(parts SHARED ${parts.join(' ')})
foreach(index RANGE ${TESTS - 1})
  add_executable(test\${index} test\${index}.c)
  target_link_libraries(test\${index} parts)
  add_test(NAME test\${index} COMMAND test\${index})
endforeach()\n`,
  'meson.build': `project('bench', 'c')
foreach name : [${quoted(HEADERS)}]
  meson.get_compiler('c').check_header(name + '.h')
endforeach
foreach name : [${quoted(FUNCTIONS)}]
  meson.get_compiler('c').has_function(name)
endforeach
parts = shared_library('parts', ${quoted(parts)})
foreach index : range(${TESTS})
  test(f'test@index@', executable(f'test@index@', f'test@index@.c', link_with: parts))
endforeach\n`,
};

function crossFilesOf([tuple, [triple, processor]]) {
  const cc = ['/usr/bin/clang-19', `--target=${triple}`];
  const qemu = [`/usr/bin/qemu-${processor}-static`, '-L', `/usr/${triple}`];
  return {
    [`${tuple}.cmake`]: `set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER ${cc.join(' ')})
set(CMAKE_C_FLAGS_INIT -g)
set(CMAKE_EXE_LINKER_FLAGS_INIT ${LLD})
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${LLD})
set(CMAKE_CROSSCOMPILING_EMULATOR ${qemu.join(' ')})\n`,
    [`${tuple}.ini`]: `[binaries]
c = [${quoted([...cc, LLD, '-Qunused-arguments'])}]
exe_wrapper = [${quoted(qemu)}]
[host_machine]
system = 'linux'
cpu_family = '${processor.replace('le', '')}'
cpu = '${processor}'
endian = '${tuple === 's390x' ? 'big' : 'little'}'\n`,
  };
}

/** The script for one tuple, which is `$0`. Its tree is in the folder `$BUILD`. */
const SCRIPTS = {
  cmake: {
    configure: 'cmake -G Ninja -B "$BUILD/$0" --toolchain "$PWD/$0.cmake"',
    test: 'ninja -j"$JOBS" -C "$BUILD/$0" && ctest -j"$JOBS" --test-dir "$BUILD/$0"',
  },
  meson: {
    configure: 'meson setup --cross-file "$0.ini" "$BUILD/$0"',
    test: 'ninja -j"$JOBS" -C "$BUILD/$0" && meson test --no-rebuild --num-processes "$JOBS" -C "$BUILD/$0"',
  },
};

/**
 * Writes the project into `folder/source`, and returns the ways to time its tests by hand: with a
 * script for each tuple, `jobs` of them side by side.
 */
export function setUpProject({ system, folder, build, jobs }) {
  const source = `${folder}/source`;
  mkdirSync(source);
  const generated = [...numbers.map(sourcesOf), ...Object.entries(TARGETS).map(crossFilesOf)];
  for (const [name, text] of Object.entries(Object.assign({}, BUILD_FILES, ...generated)))
    writeFileSync(`${source}/${name}`, text);
  const { configure, test } = SCRIPTS[system];
  const sideBySide = `printf '%s\\n' ${TUPLES.join(' ')} | xargs -n 1 -P "$JOBS" sh -c "$0"`;
  const runEach = (script) =>
    run(['env', `BUILD=${build}`, `JOBS=${jobs}`, 'sh', '-c', sideBySide, script], source);
  return {
    warm: () => runEach(test),
    cold() {
      rmSync(build, { recursive: true, force: true });
      return runEach(`${configure} && ${test}`);
    },
  };
}
