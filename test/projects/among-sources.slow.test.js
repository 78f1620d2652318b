// Builds and tests that write among the sources, where all variants meet.
import test from 'ava';
import { execa } from 'execa';
import { utimesSync } from 'node:fs';
import { byId, cmakeLists } from '../helpers/build-systems.js';
import { project } from '../helpers/project.js';

const ARM = ['--cmake', '.', '--tuple', 'arm'];
const LEVEL =
  '#ifdef __OPTIMIZE__\nint main(void) { return 2; }\n#else\nint main(void) {}\n#endif\n';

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
  'configuring, after it has read an archive,': `file(SHA256 @{CMAKE_SOURCE_DIR}/data.tar sum)
    if(NOT EXISTS @{CMAKE_SOURCE_DIR}/word.h)
      file(WRITE @{CMAKE_SOURCE_DIR}/word.h "#define WORD @{CMAKE_SIZEOF_VOID_P}")
    endif()
    add_executable(check check.c)
    add_test(NAME check COMMAND check)`,
  'configuring, as a link,': `if(NOT EXISTS @{CMAKE_SOURCE_DIR}/arch)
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
      'data.tar': '',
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
  'the program of its copy': ['test -f dep/size || (cp -r ../dep . && make -C dep)', [4, 8]],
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
