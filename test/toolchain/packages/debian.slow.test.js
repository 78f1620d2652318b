// Fetches real sysroots from the system's mirror. On Debian 12, rv64's is of another release.
import test from 'ava';
import { cpSync, existsSync } from 'node:fs';
import { cmakeLists } from '../../helpers/build-systems.js';
import { hosted, refused, verdicts } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';

const DYNAMIC = '// kit: link dynamic\n';
const ZLIB = '#include <zlib.h>\nint main(void) { return crc32(0, (void *)"a", 1) != 0xe8b7be43; }';
const GTEST = `// kit: hosted
// kit: ldflags -lgtest_main -lgtest
#include <gtest/gtest.h>
TEST(Strings, Throw) {
  std::vector<std::string> words{"x"};
  EXPECT_EQ(words[0], "x");
  EXPECT_THROW(std::stoi(words[0]), std::invalid_argument);
}`;
const WHOLE_LIBC = hosted(
  `wchar_t letter;
  if (iconv_open("SHIFT_JIS", "UTF-8") == (iconv_t)-1) return 1;
  if (!setlocale(LC_ALL, "C.UTF-8")) return 2;
  return mbtowc(&letter, "é", 2) != 2 || letter != 0xe9;`,
  '#include <iconv.h>\n#include <locale.h>\n#include <stdatomic.h>',
);

/** On the host's own processor, its libraries would work. */
async function showsNothingOfHost(t, p) {
  const x64 = ['--tuple', 'x64'];
  const plugin = '/usr/lib/x86_64-linux-gnu/security/pam_permit.so';
  t.true(existsSync(plugin));
  // Its loader would say that libpam is missing, if it had found the plug-in.
  p.write(
    'host/plugin.c',
    hosted(`dlopen("${plugin}", RTLD_NOW); puts(dlerror());`, `${DYNAMIC}#include <dlfcn.h>`),
  );
  t.regex(
    (await p.test(['host/plugin.c', ...x64])).result.stdout,
    /^\S+pam_permit\.so: cannot open/,
  );
  p.write('host/link.c', hosted('', '// kit: ldflags -lcsmith'));
  t.regex(
    (await p.test(['host/link.c', ...x64, '--cc', 'gcc'])).result.message,
    /cannot find -lcsmith/,
  );
  cpSync('/bin/true', p.path('build/program'));
  const beside = await p.kit(['exec', ...x64, 'sh', '-c', '../build/program'], {
    cwd: p.path('host'),
  });
  refused(t, beside, /with the host's libraries/);
}

test("Debian's packages give zlib, GoogleTest, character sets and a locale", async (t) => {
  const p = project(t, {
    'kit-rt.json': JSON.stringify({
      packages: ['zlib1g-dev', 'libgtest-dev'],
      tuples: ['s390x', 'rv64', 'x64'],
    }),
    'cases/zlib.c': `// kit: hosted\n// kit: ldflags -lz\n${ZLIB}`,
    'cases/libc.c': WHOLE_LIBC,
    'cases/dynamic_libc.c': DYNAMIC + WHOLE_LIBC,
    'cases/gtest.cpp': GTEST,
    'project/main.c': ZLIB,
    'project/CMakeLists.txt': cmakeLists(`find_package(ZLIB REQUIRED)
add_executable(main main.c)\ntarget_link_libraries(main ZLIB::ZLIB)\nadd_test(main main)`),
  });
  const setup = await p.kit(['setup']);
  t.is(setup.exitCode, 0, setup.all);
  for (const args of [[], ['--cmake', 'project'], ['--tuple', 'x64', '--cc', 'gcc']]) {
    const run = await p.test(args);
    t.deepEqual([...new Set(run.results.map(({ status }) => status))], ['pass'], run.all);
  }

  await showsNothingOfHost(t, p);

  // The host has this header.
  p.write('cases/host.c', hosted('', '#include <csmith/csmith.h>'));
  p.write(
    'cases/openmp.c',
    hosted('return omp_get_num_procs() < 1;', '// kit: cflags -fopenmp\n#include <omp.h>'),
  );
  const { results } = await p.test(['--tuple', 'x64', '--cc', 'gcc', '--filter', 'host|openmp']);
  t.deepEqual(verdicts(results), {
    host: 'build-error: csmith/csmith.h: No such file or directory',
    openmp: 'pass',
  });
  t.regex(results[0].hint, /in the Debian package libcsmith-dev/);
});
