import test from 'ava';
import { once } from 'node:events';
import { existsSync, readdirSync, renameSync, utimesSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  actorTest,
  byId,
  cmakeLists,
  cmakeProject,
  mesonProject,
} from '../helpers/build-systems.js';
import { project } from '../helpers/project.js';

const ARM = ['--cmake', '.', '--tuple', 'arm'];
const treesOf = (p) =>
  readdirSync(`${p.env.KIT_RT_CACHE_DIR}/kit-rt-v1`).filter((name) => name.startsWith('tree-'));
const until = async (isSo) => {
  while (!isSo()) await sleep(20);
};

test('only what has changed is compiled again, and a failed build runs no older program', async (t) => {
  const p = project(t, {
    'CMakeLists.txt': cmakeLists(`
      set(CMAKE_C_COMPILER_LAUNCHER \${CMAKE_SOURCE_DIR}/count.sh)
      file(GLOB sources *.c)
      add_executable(one \${sources})
      add_test(NAME one COMMAND sh -c "date +%N >\${CMAKE_SOURCE_DIR}/written/output; ./one")
      execute_process(COMMAND sh -c "echo configured >>$ENV{TMPDIR}/compiled")`),
    'written/empty': '',
    'one.c': 'int two(void);\nint main(void) { return two(); }\n',
    'two.c': 'int two(void) { return 0; }\n',
  });
  p.write(
    'count.sh',
    `#!/bin/sh\nfor last; do :; done\nbasename "$last" >>${p.tmp}/compiled\nexec "$@"\n`,
    { mode: 0o755 },
  );
  async function run() {
    p.write('../tmp/compiled', '');
    const ran = await p.test(ARM);
    return Object.assign(ran, {
      compiled: p.read('../tmp/compiled').split('\n').filter(Boolean).toSorted(),
    });
  }
  t.deepEqual((await run()).compiled, ['configured', 'one.c', 'two.c']);
  t.deepEqual([(await run()).compiled, (await run()).compiled], [[], []]);

  p.write('two.c', 'int two(void) {\n  return nothing;\n}\n');
  const broken = await run();
  t.deepEqual(broken.compiled, ['two.c']);
  t.is(broken.exitCode, 1);
  t.deepEqual(byId(broken.results), { '(build)': 'build-error' });
  t.like(broken.result, {
    message: "use of undeclared identifier 'nothing'",
    location: { file: 'two.c', line: 2 },
  });
  t.is(broken.result.hint, `the full log is ${p.path('results/logs/arm-O0.log')}`);
  t.regex(p.read('results/logs/arm-O0.log'), /FAILED: .*two\.c\.o/);

  p.write('two.c', 'int two(void) { return 3; }\n');
  const mended = await p.kit(['test', '--failed']);
  t.regex(mended.stdout, /FAIL +arm O0 +one +exit 3/);
  t.notRegex(p.read('results/logs/arm-O0.log'), /FAILED/);

  const lists = p.read('CMakeLists.txt');
  p.write('CMakeLists.txt', `${lists}\nmessage(FATAL_ERROR "no ${'good '.repeat(20)}here")`);
  t.like((await run()).result, {
    status: 'build-error',
    message: `no ${'good '.repeat(20)}here`,
    location: { file: 'CMakeLists.txt', line: 10 },
  });
  p.write('CMakeLists.txt', lists);
  const again = await run();
  t.deepEqual([again.compiled, again.result.message], [['configured'], 'exit 3']);
});

test('a kept tree notices what no rule declares, above its folder and behind a link too', async (t) => {
  const p = project(t, {
    'tests/CMakeLists.txt': cmakeLists(`
      file(COPY ../copied.h DESTINATION .)
      file(GLOB sources linked/*.c)
      add_executable(main ../main.c \${sources})
      target_include_directories(main PRIVATE ../a ../b \${CMAKE_BINARY_DIR}/)
      target_compile_options(main PRIVATE @\${CMAKE_SOURCE_DIR}/flags)
      add_test(NAME main COMMAND main)`),
    'tests/flags': '-DFLAG=0',
    'copied.h': '#define COPIED 0',
    'b/found.h': '#define FOUND 0',
    'a/empty': '',
    '../elsewhere/empty': '',
    'main.c': `#include <stdio.h>
      #include <copied.h>
      #include <found.h>
      __attribute__((weak)) int linked;
      int main(void) { printf("%d%d%d%d", FLAG, COPIED, FOUND, linked); }`,
  });
  p.link('tests/linked', '../../elsewhere');
  const printed = async () => (await p.test(['--cmake', 'tests', '--tuple', 'arm'])).result.stdout;
  t.is(await printed(), '0000');
  p.write('tests/flags', '-DFLAG=1');
  t.is(await printed(), '1000');
  p.write('copied.h', '#define COPIED 1');
  utimesSync(p.path('copied.h'), 1e9, 1e9);
  t.is(await printed(), '1100');
  p.write('a/found.h', '#define FOUND 1');
  t.is(await printed(), '1110');
  p.write('../elsewhere/linked.c', 'int linked = 1;');
  t.is(await printed(), '1111');
});

test('a variable that the build files read configures the tree again', async (t) => {
  const p = project(t, {
    'CMakeLists.txt': cmakeLists('add_test(NAME say COMMAND echo $ENV{BACKEND})'),
  });
  for (const BACKEND of ['one', 'two'])
    t.is((await p.test(ARM, { env: { BACKEND } })).result.stdout, `${BACKEND}\n`);
});

test('a kept tree notices that a folder has become a link', async (t) => {
  const p = project(t, {
    'CMakeLists.txt':
      cmakeLists(`add_custom_command(OUTPUT kind COMMAND sh -c "cd \${CMAKE_SOURCE_DIR} && ls data/ && ls -ld data" > kind VERBATIM)
      add_custom_target(made ALL DEPENDS kind)
      add_test(NAME is_folder COMMAND grep ^d kind)`),
    'data/a': '',
  });
  t.is((await p.test(ARM)).result.status, 'pass');
  renameSync(p.path('data'), p.path('moved'));
  p.link('data', 'moved');
  t.is((await p.test(ARM)).result.status, 'fail');
});

test('a kept tree does not supply a generated header that a fresh one would lack', async (t) => {
  const p = project(t, {
    'CMakeLists.txt': cmakeLists(`add_executable(main main.c)
      target_include_directories(main PRIVATE \${CMAKE_BINARY_DIR})
      add_custom_command(OUTPUT late.h COMMAND touch late.h DEPENDS main)
      add_custom_target(late ALL DEPENDS late.h)
      add_test(NAME main COMMAND main)`),
    'main.c': 'int main(void) {}',
  });
  t.is((await p.test(ARM)).result.status, 'pass');
  p.write('main.c', '#include "late.h"\nint main(void) {}');
  t.is((await p.test(ARM)).result.message, "'late.h' file not found");

  const generating = (sources) =>
    cmakeLists(`add_custom_command(OUTPUT late.h COMMAND touch late.h)
      add_custom_target(late DEPENDS late.h)
      add_executable(main ${sources})
      target_include_directories(main PRIVATE \${CMAKE_BINARY_DIR})
      add_test(NAME main COMMAND main)`);
  p.write('CMakeLists.txt', generating('main.c late.h'));
  t.is((await p.test(ARM)).result.status, 'pass');
  p.write('CMakeLists.txt', generating('main.c'));
  t.is((await p.test(ARM)).result.message, "'late.h' file not found");
});

test('what comes over the network is fetched again, and the size of a source is an input', async (t) => {
  let served = '1';
  const server = createServer((_, response) => response.end(served)).listen(0, '127.0.0.1');
  t.teardown(() => server.close());
  await once(server, 'listening');
  const fetching = project(
    t,
    cmakeProject(`
    file(DOWNLOAD http://127.0.0.1:${server.address().port}/ \${CMAKE_BINARY_DIR}/fetched)
    add_test(NAME fetched COMMAND cat fetched)`),
  );
  const options = { env: { no_proxy: '127.0.0.1' } };
  t.is((await fetching.test(ARM, options)).result.stdout, '1');
  served = '2';
  t.is((await fetching.test(ARM, options)).result.stdout, '2');

  const sizing = project(
    t,
    cmakeProject(
      'file(SIZE ${CMAKE_SOURCE_DIR}/other.c size)\nadd_test(NAME size COMMAND echo ${size})',
      { 'other.c': '' },
    ),
  );
  t.is((await sizing.test(ARM)).result.stdout, '0\n');
  sizing.write('other.c', ';');
  t.is((await sizing.test(ARM)).result.stdout, '1\n');
});

test('a Meson tree follows what a command reads, and is not configured again for a source', async (t) => {
  const p = project(
    t,
    mesonProject(
      `
    made = custom_target(output: 'made', command: ['cat', meson.current_source_dir() / 'undeclared'], capture: true)
    test('both', actor, args: ['say', run_command('cat', 'asked', check: true).stdout(), 'shell', 'cat made'], depends: made)`,
      { undeclared: 'a', asked: 'b' },
    ),
  );
  const printed = async () => (await p.test(['--meson', '.', '--tuple', 'arm'])).result.stdout;
  t.is(await printed(), 'b\na');
  p.write('asked', 'c');
  t.is(await printed(), 'c\na');
  p.write('undeclared', 'd');
  p.write('actor.c', `${p.read('actor.c')}\n`);
  t.is(await printed(), 'c\nd');
  t.regex(p.read(`../cache/kit-rt-v1/${treesOf(p)[0]}/build.log`), /^\$ \S*ninja /);
});

test('a tree survives a kill and two runs at once, and obeys the size bound', async (t) => {
  const p = project(
    t,
    cmakeProject(`
      add_custom_command(OUTPUT slow.txt COMMAND sh \${CMAKE_SOURCE_DIR}/slow.sh)
      add_custom_target(slow ALL DEPENDS slow.txt)
      ${actorTest('whole', 'shell "grep end slow.txt" hold ${CMAKE_SOURCE_DIR}/taken')}`),
  );
  p.write(
    'slow.sh',
    `echo start >slow.txt; echo $$ >${p.tmp}/pid; until [ -e ${p.tmp}/go ]; do sleep 0.05; done; echo end >>slow.txt`,
  );
  const killed = p.kit(['test', ...ARM]);
  await until(() => existsSync(`${p.tmp}/pid`) && p.read('../tmp/pid'));
  const waiting = p.kit(['test', ...ARM, '--out', `${p.tmp}/second`]);
  let said = '';
  waiting.stderr.on('data', (chunk) => (said += chunk));
  await until(() => said.includes('waiting for another kit-rt'));
  await p.kit(['cache', 'clear']);
  t.is(treesOf(p).length, 1);

  const pid = Number(p.read('../tmp/pid'));
  killed.kill('SIGKILL');
  await until(() => !existsSync(`/proc/${pid}/cwd`));
  p.write('../tmp/go', '');
  const runs = await Promise.all([waiting, p.kit(['test', ...ARM])]);
  t.deepEqual(
    runs.map(({ exitCode }) => exitCode),
    [0, 0],
  );

  t.is((await p.kit(['test', ...ARM, '--cache-size', '20KB'])).exitCode, 0);
  t.deepEqual(treesOf(p), []);
});
