import test from 'ava';
import fc from 'fast-check';
import { existsSync, readdirSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { actorTest, byId, cmakeLists, cmakeProject } from '../helpers/build-systems.js';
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
      add_executable(one one.c two.c)
      add_test(NAME one COMMAND sh -c "date +%N >\${CMAKE_SOURCE_DIR}/output; ./one")
      execute_process(COMMAND sh -c "echo configured >>$ENV{TMPDIR}/compiled")`),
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
  t.false(existsSync(p.path('results/logs/arm-O0.log')));

  const lists = p.read('CMakeLists.txt');
  p.write('CMakeLists.txt', `${lists}\nmessage(FATAL_ERROR "no ${'good '.repeat(20)}here")`);
  t.like((await run()).result, {
    status: 'build-error',
    message: `no ${'good '.repeat(20)}here`,
    location: { file: 'CMakeLists.txt', line: 9 },
  });
  p.write('CMakeLists.txt', lists);
  const again = await run();
  t.deepEqual([again.compiled, again.result.message], [['configured'], 'exit 3']);
});

const EDITED = {
  'CMakeLists.txt': (value) =>
    cmakeLists(`
      set(CACHED ${value} CACHE STRING "")
      file(GLOB sources main.c extra*.c)
      file(STRINGS setting.txt setting)
      include(CheckSymbolExists)
      check_symbol_exists(ODD \${CMAKE_SOURCE_DIR}/second/value.h HAS_ODD)
      add_executable(main \${sources})
      add_custom_command(TARGET main POST_BUILD COMMAND cp -r \${CMAKE_SOURCE_DIR}/data .)
      target_include_directories(main PRIVATE first second)
      target_compile_definitions(main PRIVATE CACHED=\${CACHED} SETTING=\${setting}\${HAS_ODD})
      add_test(NAME main COMMAND main)
      add_test(NAME data COMMAND sh -c "cat data/*; ls left; touch left; [ ${value} -lt 5 ] || echo more >>data/a")`),
  'main.c': (value) =>
    `#include <stdio.h>\n#include <value.h>\nint main(void) { printf("${value} %d %d %d", VALUE, CACHED, SETTING); }\n`,
  'second/value.h': (value) => `#define VALUE ${value}\n#define ${value % 2 ? 'ODD' : 'EVEN'} 1\n`,
  'setting.txt': (value) => `${value}\n`,
  'data/a': (value) => `a${value}\n`,
};
const OPTIONAL = {
  'first/value.h': (value) => `#define VALUE 1${value}\n`,
  'extra.c': (value) =>
    `#include <stdio.h>\n__attribute__((constructor)) static void extra(void) { puts("${value}"); }\n`,
  'data/b': (value) => `b${value}\n`,
};

const editArbitrary = fc.record({
  file: fc.constantFrom(...Object.keys({ ...EDITED, ...OPTIONAL })),
  value: fc.integer({ min: 1, max: 9 }),
  way: fc.constantFrom('save', 'save', 'move an older copy', 'remove'),
});

// Each of these would go unnoticed by Ninja alone.
const KNOWN_TRAPS = [
  { file: 'second/value.h', value: 2, way: 'move an older copy' },
  { file: 'second/value.h', value: 5, way: 'save' },
  { file: 'first/value.h', value: 3, way: 'save' },
  { file: 'data/a', value: 7, way: 'save' },
  { file: 'extra.c', value: 4, way: 'save' },
  { file: 'CMakeLists.txt', value: 6, way: 'save' },
];

test('a kept tree gives what a fresh one gives, after any edits', async (t) => {
  const seed = Number(process.env.KIT_RT_TEST_SEED ?? 1);
  const numRuns = Number(process.env.KIT_RT_TEST_EDITS ?? 2);
  const p = project(
    t,
    Object.fromEntries(Object.entries(EDITED).map(([file, make]) => [file, make(0)])),
  );
  const outcome = async (...flags) =>
    (await p.test([...ARM, ...flags])).results.map(({ status, stdout }) => [status, stdout]);
  await outcome();
  for (const edit of [...KNOWN_TRAPS, ...fc.sample(editArbitrary, { seed, numRuns })]) {
    const { file, value, way } = edit;
    const content = (EDITED[file] ?? OPTIONAL[file])(value);
    if (way === 'remove' && OPTIONAL[file]) rmSync(p.path(file), { force: true });
    else if (way !== 'move an older copy') p.write(file, content);
    else {
      p.write(`${file}.old`, content);
      utimesSync(p.path(`${file}.old`), 1e9, 1e9);
      renameSync(p.path(`${file}.old`), p.path(file));
    }
    t.deepEqual(await outcome(), await outcome('--no-cache'), JSON.stringify(edit));
  }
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

test('variants that build into the source folder each run their own programs', async (t) => {
  const p = project(t, {
    'CMakeLists.txt': cmakeLists(`
      file(WRITE \${CMAKE_SOURCE_DIR}/size.h "#define SIZE \${CMAKE_SIZEOF_VOID_P}")
      add_executable(size size.c)
      add_custom_command(TARGET size POST_BUILD COMMAND cp size \${CMAKE_SOURCE_DIR}/program)
      add_test(NAME size COMMAND sh -c ./program WORKING_DIRECTORY \${CMAKE_SOURCE_DIR})`),
    'size.c':
      '#include <stdio.h>\n#include "size.h"\nint main(void) { printf("%d %d", SIZE, (int)sizeof(long)); }',
  });
  for (const round of ['cold', 'kept']) {
    const { results } = await p.test(['--cmake', '.', '--tuple', 'arm,aa64']);
    t.deepEqual(
      results.map(({ stdout }) => stdout),
      ['4 4', '8 8'],
      round,
    );
  }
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
