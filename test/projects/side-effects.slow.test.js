import test from 'ava';
import { execa } from 'execa';
import { readdirSync } from 'node:fs';
import { byId, cmakeLists } from '../helpers/build-systems.js';
import { PIPED_CORES } from '../helpers/cores.js';
import { project } from '../helpers/project.js';
import { CLANG, llvm } from '../helpers/tools.js';

/** Does one thing to the folder that it is given, and then crashes. */
const CRASHER = String.raw`
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static void add(const char *name) { FILE *file = fopen(name, "a"); fputs("x", file); fclose(file); }
int main(int argc, char **argv) {
  char here[4096], temporary[] = "/tmp/kit-test-temporary-XXXXXX";
  getcwd(here, sizeof here);
  chdir(argv[2]);
  if (!strcmp(argv[1], "backup")) { rename("notes.txt", "notes.bak"); add("notes.txt"); }
  if (!strcmp(argv[1], "child")) system("printf x >>by-child");
  if (!strcmp(argv[1], "link")) { strcat(here, "/link"); symlink(realpath("by-link", 0), here); add(here); }
  if (!strcmp(argv[1], "signal")) kill(atoi(getenv("OTHER")), SIGCONT);
  if (!strcmp(argv[1], "own")) { chdir(here); add("own"); add("/dev/null"); tmpfile(); mkstemp(temporary); unlink(temporary); }
  fopen("notes.txt", "r");
  return *(volatile int *)0;
}`;

const WAYS = ['backup', 'child', 'link', 'signal', 'own', 'nothing'];
const FILES = { 'crasher.c': CRASHER, 'notes.txt': 'precious', 'by-link': '' };
const env = { ...PIPED_CORES, OTHER: String(process.pid) };

test("a project's test gets its stack from a second run only if that repeats no side effect", async (t) => {
  const p = project(t, {
    ...FILES,
    'CMakeLists.txt': cmakeLists(`add_executable(crasher crasher.c)
      foreach(way ${WAYS.join(' ')})
        add_test(NAME \${way} COMMAND crasher \${way} \${CMAKE_SOURCE_DIR})
      endforeach()
      add_test(NAME later COMMAND cat own)`),
  });
  const flags = ['--cmake', '.', '--tuple', 's390x'];
  const { results } = await p.test(flags, { env });
  t.deepEqual(['notes.bak', 'notes.txt', 'by-child', 'by-link'].map(p.read), [
    'precious',
    'x',
    'x',
    'x',
  ]);
  t.deepEqual(
    results.map(({ status }) => status),
    [...WAYS.map(() => 'crash'), 'pass'],
  );
  t.deepEqual(
    results.filter(({ threads }) => threads.length > 0).map((one) => one.case),
    ['own', 'nothing'],
  );
  t.is(byId(results, 'stdout').later, 'x');
  t.regex(
    byId(results, 'stackNote').backup,
    /would change \S+notes\.txt; --rerun-for-stacks allows/,
  );

  const asked = await p.test([...flags, '--filter', 'child', '--rerun-for-stacks'], { env });
  t.is(asked.result.threads[0].frames[0].function, 'main');
  t.is(p.read('by-child'), 'xxx');
});

test('a program that reads a pipe gets the same input for its stack, with no side effect', async (t) => {
  const p = project(t, {
    'reader.c': `#include <stdio.h>\nint main(int count, char **words) {
      if (count == 2) return putchar('b') < 0;
      return getchar() == 'b' ? *(volatile int *)0 : 0;
    }`,
    'CMakeLists.txt': cmakeLists(`add_executable(reader reader.c)
      add_test(NAME pipe COMMAND sh -c "echo a | ./reader && echo b | ./reader")
      add_test(NAME sides COMMAND sh -c "(test -e once || sleep 0.3; ./reader give) | (test ! -e once || sleep 0.3; ./reader); s=$?; touch once; exit $s")
      add_test(NAME changing COMMAND sh -c "echo b | ./reader id $$")
      add_test(NAME gone COMMAND sh -c "mkdir d; cd d; echo b | ../reader; s=$?; rmdir ../d; exit $s")
      add_test(NAME writes COMMAND sh -c "printf x >>\${CMAKE_SOURCE_DIR}/log; echo b | ./reader")`),
  });
  const { results, all } = await p.test(['--cmake', '.', '--tuple', 'rv64']);
  t.deepEqual(
    results.map(({ threads }) => threads[0]?.frames[0].function),
    ['main', 'main', 'main', undefined, undefined],
    all,
  );
  t.regex(results[3].stackNote, /folder that the test has removed/);
  t.regex(results[4].stackNote, /would change \S+log;/);
  t.is(p.read('log'), 'x');
  const asked = await p.test([
    '--cmake',
    '.',
    '--tuple',
    'rv64',
    '--filter',
    'writes',
    '--rerun-for-stacks',
  ]);
  t.is(asked.result.threads[0].frames[0].function, 'main');
});

test('neither exec nor a case repeats a side effect for a stack', async (t) => {
  const p = project(t, FILES);
  await execa(
    CLANG,
    [
      '--target=riscv64-linux-gnu',
      `--ld-path=${llvm('ld.lld')}`,
      '-mno-relax',
      'crasher.c',
      '-o',
      'crasher',
    ],
    { cwd: p.root },
  );
  const once = await p.kit(['exec', 'crasher', 'backup', '.']);
  t.is(once.exitCode, 139);
  t.regex(once.stderr, /--rerun-for-stacks/);
  t.is(p.read('notes.bak'), 'precious');
  t.regex(
    (await p.kit(['exec', '--rerun-for-stacks', 'crasher', 'backup', '.'])).stderr,
    /#0 main/,
  );

  const { result } = await p.test([
    'crasher.c',
    '--hosted',
    '--tuple=rv64',
    `--args=child ${p.root}`,
  ]);
  t.like(result, { status: 'crash', threads: [] });
  t.is(p.read('by-child'), 'x');
  t.deepEqual(readdirSync(p.tmp), []);
});
