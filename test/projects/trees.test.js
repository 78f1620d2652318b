import test from 'ava';
import { execa } from 'execa';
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
const LEVEL =
  '#ifdef __OPTIMIZE__\nint main(void) { return 2; }\n#else\nint main(void) {}\n#endif\n';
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
  t.false(existsSync(p.path('results/logs/arm-O0.log')));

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

test('a program outside "all" that is linked among the sources is built for each variant', async (t) => {
  const p = project(t, {
    'CMakeLists.txt': cmakeLists(`add_executable(level EXCLUDE_FROM_ALL level.c)
      set_target_properties(level PROPERTIES RUNTIME_OUTPUT_DIRECTORY \${CMAKE_SOURCE_DIR})
      add_test(NAME level COMMAND level)`),
    'level.c': LEVEL,
  });
  const statuses = async () =>
    (await p.test([...ARM, '--opt', '0,2'])).results.map(({ status }) => status);
  t.deepEqual(await statuses(), ['pass', 'fail']);
  p.write('level.c', 'int main(void) { return 0 }');
  t.deepEqual(await statuses(), ['build-error', 'build-error']);
});

test("a sub-build among the sources does not take another variant's program for its own", async (t) => {
  const p = project(t, {
    'CMakeLists.txt':
      cmakeLists(`add_custom_target(made ALL COMMAND make -C \${CMAKE_SOURCE_DIR} level)
      add_custom_target(marked ALL COMMAND chmod +x \${CMAKE_SOURCE_DIR}/mine.a)
      add_test(NAME level COMMAND \${CMAKE_SOURCE_DIR}/level)`),
    'level.c': LEVEL,
    'mine.a': '!<arch>\n',
  });
  const statuses = async (...flags) =>
    (await p.test([...ARM, ...flags])).results.map(({ status }) => status);
  t.deepEqual(await statuses('--opt', '2,0'), ['fail', 'pass']);
  t.deepEqual(await statuses('--opt', '2', '--no-cache'), ['fail']);
  t.deepEqual(await statuses('--opt', '2'), ['fail']);
  p.write('level.c', 'int main(void) {}');
  utimesSync(p.path('level.c'), 1e9, 1e9);
  t.deepEqual(await statuses('--opt', '2'), ['pass']);
  t.is(p.read('mine.a'), '!<arch>\n');
});

const WORD = '#include <stdio.h>\nint main(void) { printf("#define WORD %d", (int)sizeof(long)); }';
const CHECKS_WORD = '#include "word.h"\nint main(void) { return WORD; }';
const MAKES_WORD =
  'check: check.c word.h\n\t$(CC) $< -o $@\nword.h: word.c\n\t$(CC) $< -o word && ./word > $@\n';

const HEADER_MAKERS = {
  'a sub-build': `add_custom_target(made ALL COMMAND make -C @{CMAKE_SOURCE_DIR})
    add_test(NAME check COMMAND @{CMAKE_SOURCE_DIR}/check)`,
  'a test': `add_test(NAME check COMMAND sh -c "make && ./check" WORKING_DIRECTORY @{CMAKE_SOURCE_DIR})`,
  configuring: `if(NOT EXISTS @{CMAKE_SOURCE_DIR}/word.h)
      file(WRITE @{CMAKE_SOURCE_DIR}/word.h "#define WORD @{CMAKE_SIZEOF_VOID_P}")
    endif()
    add_executable(check check.c)
    add_test(NAME check COMMAND check)`,
  'configuring, beside another file,': `if(NOT EXISTS @{CMAKE_SOURCE_DIR}/word.pc)
      file(WRITE @{CMAKE_SOURCE_DIR}/word.h "#define WORD @{CMAKE_SIZEOF_VOID_P}")
      file(WRITE @{CMAKE_SOURCE_DIR}/word.pc "")
    endif()
    add_executable(check check.c)
    add_test(NAME check COMMAND check)`,
  'a link': `if(NOT EXISTS @{CMAKE_SOURCE_DIR}/arch)
      file(CREATE_LINK bytes@{CMAKE_SIZEOF_VOID_P} @{CMAKE_SOURCE_DIR}/arch SYMBOLIC)
    endif()
    include_directories(arch)
    add_executable(check check.c)
    add_test(NAME check COMMAND check)`,
  'a script with no compiler': `execute_process(WORKING_DIRECTORY @{CMAKE_SOURCE_DIR}
      COMMAND sh -c "test -f word.h || echo '#define WORD @{CMAKE_SIZEOF_VOID_P}' > word.h")
    add_executable(check check.c)
    add_test(NAME check COMMAND check)`,
  'a script with a cache': `execute_process(WORKING_DIRECTORY @{CMAKE_SOURCE_DIR}
      COMMAND sh -c "test -f cache || (: > cache; make -sB word.h; cp word.h ./cache); cp cache word.h")
    add_executable(check check.c)
    add_test(NAME check COMMAND check)`,
};

for (const [maker, lists] of Object.entries(HEADER_MAKERS))
  test(`a header that ${maker} makes among the sources is not reused by another tuple`, async (t) => {
    const p = project(t, {
      'CMakeLists.txt': cmakeLists(lists.replaceAll('@{', '${')),
      Makefile: MAKES_WORD,
      'word.c': WORD,
      'check.c': CHECKS_WORD,
      'bytes4/word.h': '#define WORD 4',
      'bytes8/word.h': '#define WORD 8',
    });
    const words = async (...flags) =>
      (await p.test(['--cmake', '.', ...flags])).results.map(({ exitCode }) => exitCode);
    t.deepEqual(await words('--tuple', 'arm,aa64'), [4, 8]);
    t.deepEqual(await words('--tuple', 'arm', '--no-cache'), [4]);
    t.deepEqual(await words('--tuple', 'aa64'), [8]);
  });

test('an unchanged project that builds among the sources is not configured again', async (t) => {
  const p = project(t, {
    'CMakeLists.txt': cmakeLists(
      `string(RANDOM LENGTH 20 token)
      add_test(NAME @{token} COMMAND true)
      configure_file(word.c @{CMAKE_SOURCE_DIR}/copy.c COPYONLY)
      add_executable(word copy.c)
      set_target_properties(word PROPERTIES RUNTIME_OUTPUT_DIRECTORY @{CMAKE_SOURCE_DIR})
      add_test(NAME word COMMAND word)
      if(EXISTS @{CMAKE_SOURCE_DIR}/word)
        add_test(NAME found COMMAND true)
      endif()`.replaceAll('@{', '${'),
    ),
    'word.c': WORD,
  });
  const first = byId((await p.test(ARM)).results);
  t.like(first, { word: 'pass', found: undefined });
  for (const round of ['kept', 'again'])
    t.deepEqual(byId((await p.test(ARM)).results), first, round);
  p.write('word', 'my own');
  t.true('found' in byId((await p.test(ARM)).results));
});

test('what a build has unpacked, renamed or patched among the sources stays there', async (t) => {
  const p = project(t, {
    'CMakeLists.txt': cmakeLists(
      `set(S @{CMAKE_SOURCE_DIR})
      if(NOT EXISTS @{S}/corpus)
        file(ARCHIVE_EXTRACT INPUT @{S}/corpus.tar DESTINATION @{S})
        file(RENAME @{S}/old.a @{S}/new.a)
      endif()
      add_custom_target(made ALL COMMAND make -C @{S})
      add_custom_target(cloned ALL COMMAND make -C @{S} clone/word)
      add_test(NAME there COMMAND cat corpus/sample.a new.a renamed.a clone/sample.a patched WORKING_DIRECTORY @{S})`.replaceAll(
        '@{',
        '${',
      ),
    ),
    Makefile: `word: word.c stamp\n\t$(CC) $< -o $@\nstamp:\n\tmv other.a renamed.a && sed -i s/x/xy/ patched && touch $@
clone/word: clone/sample.a\n\t$(CC) word.c -o $@\nclone/sample.a:\n\tgit clone -q ../corpus clone\n`,
    'word.c': WORD,
    patched: 'x',
    ...Object.fromEntries(
      ['old.a', 'other.a', '../corpus/sample.a'].map((one) => [one, '!<arch>']),
    ),
  });
  await execa('tar', ['cf', p.path('corpus.tar'), 'corpus'], { cwd: p.path('..') });
  const commit =
    'git init && git add . && git -c user.name=a -c user.email=a@example.org commit -m a';
  await execa('sh', ['-c', commit], { cwd: p.path('../corpus') });
  const { results, all } = await p.test(['--cmake', '.', '--tuple', 'arm,aa64']);
  const whole = `${'!<arch>'.repeat(4)}xy`;
  t.deepEqual(
    results.map(({ stdout }) => stdout),
    [whole, whole],
    all,
  );
});

const UNPACKERS = {
  'a file of the archive': ['test -f dep/Makefile || tar xf dep.tar; make -C dep', [14, 18]],
  'its folder': ['test -d dep || tar xf dep.tar; make -C dep', [14, 18]],
  'its program': ['test -f dep/size || (tar xf dep.tar && make -C dep)', [4, 8]],
};

for (const [sought, [script, afterEdit]] of Object.entries(UNPACKERS))
  test(`an edit survives a step that unpacks unless it finds ${sought}`, async (t) => {
    const p = project(t, {
      'CMakeLists.txt':
        cmakeLists(`add_custom_target(dep ALL COMMAND sh dep.sh WORKING_DIRECTORY \${CMAKE_SOURCE_DIR})
        add_test(NAME size COMMAND \${CMAKE_SOURCE_DIR}/dep/size)`),
      'dep.sh': script,
      '../dep/Makefile': 'size:',
      '../dep/size.c': 'int main(void) { return sizeof(long); }',
    });
    await execa('tar', ['cf', p.path('dep.tar'), 'dep'], { cwd: p.path('..') });
    const sizes = async () =>
      (await p.test(['--cmake', '.', '--tuple', 'arm,aa64'])).results.map((one) => one.exitCode);
    t.deepEqual(await sizes(), [4, 8]);
    const edit = 'int main(void) { return 10 + sizeof(long); }';
    p.write('dep/size.c', edit);
    for (const round of ['edited', 'again']) {
      t.deepEqual(await sizes(), afterEdit, round);
      t.is(p.read('dep/size.c'), edit, round);
    }
  });

test("a generated file that becomes a source is put back, and is then the user's", async (t) => {
  const builds = 'add_executable(check check.c)\nadd_test(NAME check COMMAND check)\n';
  const p = project(t, {
    'CMakeLists.txt': cmakeLists(
      `file(WRITE \${CMAKE_SOURCE_DIR}/word.h "#define WORD 0")\n${builds}`,
    ),
    'check.c': CHECKS_WORD,
  });
  t.is((await p.test(ARM)).result.status, 'pass');
  p.write('CMakeLists.txt', cmakeLists(builds));
  const { result, all } = await p.test(ARM);
  t.is(result.status, 'build-error');
  t.regex(all, /word\.h was set aside.* edit it or add it to git/);
  t.is(p.read('word.h'), '#define WORD 0');
  await execa('sh', ['-c', 'git init && git add word.h'], { cwd: p.root });
  t.is((await p.test(ARM)).result.status, 'pass');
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
