// What differs between the versions of CMake and Meson. `scripts/test-newest.sh` runs the newest.
import test from 'ava';
import { execa } from 'execa';
import { readFileSync } from 'node:fs';
import { byId, cmakeLists, mesonProject } from '../helpers/build-systems.js';
import { project } from '../helpers/project.js';
import { CLANG, CLANGS } from '../helpers/tools.js';

test('a C++20 project builds for the tuple, whether or not clang can scan for modules', async (t) => {
  const p = project(t, {
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.22...3.31)
      project(demo CXX)
      enable_testing()
      set(CMAKE_CXX_STANDARD 20)
      add_executable(main main.cpp)
      add_test(NAME main COMMAND main)`,
    'main.cpp':
      '#ifndef __aarch64__\n#include "for the host"\n#endif\n#include <cstddef>\nint main() { return 7; }\n',
  });
  const compilers = [...new Set([CLANG, CLANGS.at(-1)])].flatMap((cc) => ['--cc', cc]);
  const { results, all } = await p.test(['--cmake', '.', '--tuple', 'aa64', ...compilers]);
  for (const { message } of results) t.is(message, 'exit 7', all);
});

/** Prints what GoogleTest prints for `--gtest_list_tests`, and fails when it is asked for a test. */
const LISTER = String.raw`
#include <stdio.h>
#include <string.h>
#include <unistd.h>
int main(int argc, char **argv) {
  for (int at = 1; at < argc; at++)
    if (!strcmp(argv[at], "--gtest_list_tests")) return sleep(DELAY), printf("Suite.\n  Case\n") < 0;
  return 3;
}`;

const discovering = (delay, ...options) => ({
  'lister.c': `#define DELAY ${delay}${LISTER}`,
  'CMakeLists.txt': cmakeLists(
    `include(GoogleTest)\n${options
      .map(
        (option, index) => `add_executable(lister${index} EXCLUDE_FROM_ALL lister.c)
          gtest_discover_tests(lister${index} TEST_PREFIX ${index}. ${option})`,
      )
      .join('\n')}`,
  ),
});

test('the tests that are discovered in a program outside "all" run', async (t) => {
  const p = project(t, discovering(0, '', 'DISCOVERY_MODE PRE_TEST'));
  for (const round of ['cold', 'kept']) {
    const { results, all } = await p.test(['--cmake', '.', '--tuple', 'arm']);
    t.deepEqual(
      byId(results, 'message'),
      { '0.Suite.Case': 'exit 3', '1.Suite.Case': 'exit 3' },
      round + all,
    );
  }
});

for (const mode of ['POST_BUILD', 'PRE_TEST']) {
  test(`a discovery that runs out of time in ${mode} names its limit`, async (t) => {
    const p = project(t, discovering(30, `DISCOVERY_MODE ${mode} DISCOVERY_TIMEOUT 1`));
    const { result } = await p.test(['--cmake', '.', '--tuple', 'arm']);
    t.regex(result.message, /^lister0 took too long .*DISCOVERY_TIMEOUT/);
  });
}

test("a Meson test gets the sanitizers' options that meson gives it", async (t) => {
  const p = project(
    t,
    mesonProject(`words = ['env', 'ASAN_OPTIONS', 'env', 'UBSAN_OPTIONS']
      test('usual', actor, args: words)
      test('own', actor, args: words, env: {'UBSAN_OPTIONS': 'own'})`),
  );
  const host = `${p.tmp}/host`;
  await execa('meson', ['setup', host, p.root]);
  await execa('meson', ['test', '-C', host]);
  const expected = readFileSync(`${host}/meson-logs/testlog.json`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).stdout);
  const { results } = await p.test(['--meson', '.', '--tuple', 'arm']);
  t.deepEqual(results.map(({ stdout }) => stdout).toSorted(), expected.toSorted());
});
