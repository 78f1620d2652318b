// With libc6-i386, the host has a C library that x86's loader would take, and that hangs in fork.
import test from 'ava';
import { execa } from 'execa';
import { copyFileSync, existsSync, mkdirSync, readdirSync, realpathSync } from 'node:fs';
import { cmakeLists } from '../helpers/build-systems.js';
import { hosted, verdicts } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { CLANG } from '../helpers/tools.js';

const HOST_FOLDER = '/usr/lib32';

/** Passes if it can fork, and has loaded a C library and no file below `hidden`. */
const loadingNothingIn = (hidden, head = '') =>
  hosted(
    `char line[999]; int has_libc = 0; FILE *maps = fopen("/proc/self/maps", "r");
  while (fgets(line, sizeof line, maps)) {
    if (strstr(line, " ${hidden}/")) return 3;
    has_libc |= strstr(line, "/libc.so") != NULL;
  }
  if (!fork()) _exit(0);
  return !has_libc || wait(NULL) < 0 || access("/etc/passwd", R_OK);`,
    `${head}\n#include <sys/wait.h>`,
  );
const opening = (library, head = '') =>
  hosted(`return dlopen("${library}", RTLD_NOW) != NULL;`, `${head}\n#include <dlfcn.h>`);
const DYNAMIC = '// kit: link dynamic';

test.before((t) => t.true(existsSync(`${HOST_FOLDER}/libc.so.6`), 'install libc6-i386'));

test.serial("a case on x86 loads none of the host's libraries", async (t) => {
  const p = project(t, {
    'cases/dynamic.c': loadingNothingIn(HOST_FOLDER, DYNAMIC),
    'cases/variables.c': loadingNothingIn(
      HOST_FOLDER,
      `${DYNAMIC}\n// kit: env LD_LIBRARY_PATH=${HOST_FOLDER} LD_PRELOAD=/lib32/libm.so.6`,
    ),
    'cases/static.c': opening('libm.so.6'),
  });
  const { results } = await p.test(['--tuple', 'x86']);
  t.deepEqual(verdicts(results), { dynamic: 'pass', static: 'pass', variables: 'pass' });
});

test.serial("nor does a project's test, or a program under exec", async (t) => {
  const p = project(t, {
    'a.c': loadingNothingIn(HOST_FOLDER),
    'CMakeLists.txt': cmakeLists('add_executable(a a.c)\nadd_test(a a)'),
  });
  t.is((await p.test(['--tuple', 'x86', '--cmake', '.'])).result.status, 'pass');
  await execa(CLANG, ['--target=i686-linux-gnu', 'a.c', '-o', 'a'], { cwd: p.root });
  t.is((await p.kit(['exec', './a'])).exitCode, 0);
  const homeless = { XDG_DATA_HOME: '/dev/null/data' };
  t.is((await p.kit(['exec', './a'], { env: homeless })).exitCode, 0);
  t.deepEqual(readdirSync(p.tmp), []);
});

test.serial("on the host's processor, a sysroot hides the system's libraries", async (t) => {
  const system = realpathSync('/lib/x86_64-linux-gnu');
  const p = project(t, {
    'kit-rt.json': JSON.stringify({ toolchains: { mine: { extends: 'x64', sysroot: 'røt 1' } } }),
    'own.c': loadingNothingIn(system),
    'zlib.c': opening('libz.so.1'),
  });
  mkdirSync(p.path('røt 1/lib/x86_64-linux-gnu'), { recursive: true });
  for (const name of ['libc.so.6', 'ld-linux-x86-64.so.2'])
    copyFileSync(`${system}/${name}`, p.path(`røt 1/lib/x86_64-linux-gnu/${name}`));
  p.link('røt 1/lib64/ld-linux-x86-64.so.2', '/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2');
  const statusesOn = async (tuple) =>
    (
      await Promise.all(['./own', './zlib'].map((name) => p.kit(['exec', '--tuple', tuple, name])))
    ).map(({ exitCode }) => exitCode);
  for (const name of ['own', 'zlib'])
    await execa(CLANG, [`${name}.c`, '-o', name], { cwd: p.root });
  t.deepEqual(await statusesOn('mine'), [0, 0]);
  t.deepEqual(await statusesOn('x64'), [3, 1]);
});
