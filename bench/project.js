// A project whose cross tests also pass by hand, with a plain toolchain file and qemu as emulator.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { run } from './measure.js';

const TESTS = 40;
const TRIPLE = 's390x-linux-gnu';
const CC = ['/usr/bin/clang-19', `--target=${TRIPLE}`];
const LLD = '--ld-path=/usr/bin/ld.lld-19';
const QEMU = ['/usr/bin/qemu-s390x-static', '-L', `/usr/${TRIPLE}`];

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
enable_testing()
add_library(parts SHARED ${parts.join(' ')})
foreach(index RANGE ${TESTS - 1})
  add_executable(test\${index} test\${index}.c)
  target_link_libraries(test\${index} parts)
  add_test(NAME test\${index} COMMAND test\${index})
endforeach()\n`,
  'meson.build': `project('bench', 'c')
parts = shared_library('parts', ${quoted(parts)})
foreach index : range(${TESTS})
  test(f'test@index@', executable(f'test@index@', f'test@index@.c', link_with: parts))
endforeach\n`,
  'cross.cmake': `set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER ${CC.join(' ')})
set(CMAKE_C_FLAGS_INIT -g)
set(CMAKE_EXE_LINKER_FLAGS_INIT ${LLD})
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${LLD})
set(CMAKE_CROSSCOMPILING_EMULATOR ${QEMU.join(' ')})\n`,
  'cross.ini': `[binaries]
c = [${quoted([...CC, LLD, '-Qunused-arguments'])}]
exe_wrapper = [${quoted(QEMU)}]
[host_machine]
system = 'linux'
cpu_family = 's390x'
cpu = 's390x'
endian = 'big'\n`,
};

/** Writes the project into `folder/source`, and returns the ways to time its tests by hand. */
export function setUpProject({ system, folder, build, jobs }) {
  const source = `${folder}/source`;
  mkdirSync(source);
  for (const [name, text] of Object.entries(
    Object.assign({}, BUILD_FILES, ...numbers.map(sourcesOf)),
  ))
    writeFileSync(`${source}/${name}`, text);
  const [configure, test] =
    system === 'cmake'
      ? [
          ['cmake', '-G', 'Ninja', '-B', build, '--toolchain', `${source}/cross.cmake`],
          ['ctest', `-j${jobs}`],
        ]
      : [
          ['meson', 'setup', '--cross-file', 'cross.ini', build],
          ['meson', 'test', '--no-rebuild', '--num-processes', jobs],
        ];
  const warm = () => run(['ninja', `-j${jobs}`], build) + run(test, build);
  return {
    warm,
    cold() {
      rmSync(build, { recursive: true, force: true });
      return run(configure, source) + warm();
    },
  };
}
