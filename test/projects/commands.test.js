import test from 'ava';
import { execa, execaNode } from 'execa';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { actorTest, byId, cmakeLists, cmakeProject } from '../helpers/build-systems.js';
import { cli, copyKit, project } from '../helpers/project.js';

const SUITE = [
  actorTest('prepare', 'write ready', 'FIXTURES_SETUP files'),
  actorTest('tidy', 'need ready', 'FIXTURES_CLEANUP files'),
  actorTest('a', 'need ready', 'FIXTURES_REQUIRED files LABELS quick'),
  actorTest('b', 'need ready', 'FIXTURES_REQUIRED files'),
  actorTest('writer', 'write out'),
  actorTest('"reader[1]"', 'need out exit ${CODE}', 'DEPENDS writer'),
].join('');

const ids = (results) => results.map((result) => result.case).toSorted();

test('selecting, rerunning and sharding a test bring along what it needs', async (t) => {
  const p = project(t, cmakeProject(SUITE, { 'data.txt': 'one' }));
  const flags = ['--cmake', '.', '--tuple', 's390x', '--define', 'CODE=3'];
  const whole = await p.test(flags);
  t.deepEqual(byId(whole.results), {
    prepare: 'pass',
    tidy: 'pass',
    a: 'pass',
    b: 'pass',
    writer: 'pass',
    'reader[1]': 'fail',
  });

  const failed = await p.kit(['test', '--failed']);
  t.deepEqual(
    byId(p.report().results, 'message'),
    { writer: '', 'reader[1]': 'exit 3' },
    failed.all,
  );
  const rerun = byId(whole.results, 'rerun')['reader[1]'].replace(
    /^kit-rt/,
    `"${process.execPath}" "${cli}"`,
  );
  await execa('bash', ['-c', rerun], { cwd: p.root, env: p.env, reject: false });
  t.deepEqual(byId(p.report().results, 'message'), { writer: '', 'reader[1]': 'exit 3' });

  t.deepEqual(ids((await p.test([...flags, '--tag', 'quick'])).results), ['a', 'prepare', 'tidy']);
  const listed = await p.kit(['list', ...flags, '--filter', '^b', '--json']);
  t.deepEqual(ids(JSON.parse(listed.stdout)), ['b', 'prepare', 'tidy']);

  const shard = (index) =>
    p.kit(['test', ...flags, '--shard', `${index}/4`, '--out', `parts/${index}`]);
  for (const index of [1, 2, 3, 4]) await shard(index);
  t.deepEqual(ids(p.report('parts/2').results), ['b', 'prepare', 'tidy']);
  const merged = await p.kit(['merge', 'parts', '--out', 'merged']);
  t.is(merged.exitCode, 1, merged.all);
  t.deepEqual(byId(p.report('merged').results), byId(whole.results));
  t.false(p.report('merged').results.some(({ borrowed }) => borrowed));

  p.write('data.txt', 'two');
  await shard(2);
  t.regex(
    (await p.kit(['merge', 'parts', '--out', 'merged'])).stdout,
    /foreign.*data\.txt differs/,
  );

  p.write('actor.c', 'broken');
  for (const index of [1, 2, 3, 4]) t.is((await shard(index)).exitCode, 1);
  t.is((await p.kit(['merge', 'parts', '--out', 'merged'])).exitCode, 1);
  t.deepEqual(byId(p.report('merged').results), { '(build)': 'build-error' });
});

test('a bare run hints at the whole command, init writes the config, and overrides apply', async (t) => {
  const p = project(
    t,
    cmakeProject(`
    option(DEMO_BUILD_TESTS "" OFF)
    if(DEMO_BUILD_TESTS)
      ${actorTest('known', 'exit 1')}${actorTest('slow/one', 'spin')}${actorTest('talks', '')}
      ${actorTest('naps', 'shell "sleep 0.4"', 'TIMEOUT 0.2')}
    endif()`),
  );
  const bare = await p.kit(['test', '--tuple', 'x64']);
  t.is(bare.exitCode, 2);
  t.regex(bare.stderr, /testing this CMake project/);
  t.regex(bare.stderr, /kit-rt test .*--define DEMO_BUILD_TESTS=ON/);

  await p.kit(['init']);
  t.false(existsSync(p.path('cases')));
  t.true(existsSync(p.path('.github/workflows/kit-rt.yml')));
  const { define, ...withoutTests } = JSON.parse(p.read('kit-rt.json'));
  t.deepEqual(Object.keys(define), ['DEMO_BUILD_TESTS']);
  p.write('kit-rt.json', JSON.stringify(withoutTests));
  const none = await p.kit(['test', '--tuple', 'arm', '--define', 'DEMO_BULD_TESTS=ON']);
  t.regex(none.stderr, /no use for --define DEMO_BULD_TESTS/);
  t.is(none.exitCode, 2);
  t.regex(none.stderr, /no tests on arm.*--define DEMO_BUILD_TESTS=ON/);

  const overrides = [
    { match: 'known', when: '32bit', xfail: 'not ported' },
    { match: 'slow/*', skip: true },
    { match: 'talks', args: ['env', 'WORD'], env: { WORD: 'a b' } },
    { match: 'gone', skip: true },
  ];
  const config = {
    ...withoutTests,
    define,
    timeoutFactor: 100,
    overrides,
  };
  p.write('kit-rt.json', JSON.stringify(config));
  const { results, stderr, exitCode } = await p.test(['--tuple', 'arm,rv32']);
  t.deepEqual(byId(results), {
    known: 'xfail',
    'slow/one': 'skip',
    talks: 'pass',
    naps: 'pass',
    '(build)': 'skip',
  });
  t.is(byId(results, 'stdout').talks, 'a b\n');
  t.regex(stderr, /"overrides.3.match": gone matches no test/);
  t.is(exitCode, 0);

  p.write(
    'kit-rt.json',
    JSON.stringify({ ...config, overrides: [{ match: '**', cflags: '-DX' }] }),
  );
  t.regex((await p.kit(['test'])).stderr, /"overrides.0.cflags" is for cases/);
});

test('a tuple on which the project has no tests is an error, even if another has some', async (t) => {
  const p = project(
    t,
    cmakeProject(`if(CMAKE_SIZEOF_VOID_P EQUAL 8)\n${actorTest('wide', '')}endif()`),
  );
  const { results, exitCode } = await p.test(['--cmake', '.', '--tuple', 'arm,aa64']);
  t.deepEqual(byId(results), { '(build)': 'error', wide: 'pass' });
  t.is(exitCode, 2);
});

test("testing may be turned on in the folder of tests alone, but a vendored library's does not count", async (t) => {
  const withTests = (body) => `enable_testing()\n${body}`;
  const top = (folders) =>
    `cmake_minimum_required(VERSION 3.22)\nproject(demo C)\nadd_executable(actor actor.c)\n${folders.map((name) => `add_subdirectory(${name})\n`).join('')}`;
  const p = project(t, {
    ...cmakeProject(''),
    'CMakeLists.txt': top(['vendor', 'tests']),
    'vendor/CMakeLists.txt': withTests(actorTest('theirs', '')),
    'tests/CMakeLists.txt': withTests(actorTest('good', '') + actorTest('bad', 'exit 3')),
  });
  const run = () => p.test(['--cmake', '.', '--tuple', 'arm']);
  t.deepEqual(byId((await run()).results), { good: 'pass', bad: 'fail' });
  p.write('CMakeLists.txt', top(['vendor']));
  const { exitCode, stderr } = await run();
  t.is(exitCode, 2);
  t.regex(stderr, /the project has no tests on arm/);
});

test('mistakes in naming a project say how to mend them', async (t) => {
  const p = project(t, { 'CMakeLists.txt': cmakeLists(''), 'a.c': '' });
  const mistakes = [
    [['--meson', '.'], /no meson\.build in .*Use --cmake/],
    [['--cmake', 'nowhere'], /--cmake: there is no folder nowhere/],
    [['--cmake', '.', '--meson', '.'], /Keep one/],
    [['--cmake', '.', 'a.c'], /cannot go with cases/],
    [['--define', 'A=1', 'a.c'], /Add --cmake/],
    [['--cmake', '.', '--define', 'A'], /like BUILD_TESTS=ON/],
    [['--cmake', '.', '--tuple', 'rv32'], /rv32 builds no projects/],
  ];
  for (const [flags, message] of mistakes) {
    const { exitCode, all } = await p.kit(['test', ...flags]);
    t.is(exitCode, 2, all);
    t.regex(all, message);
  }
});

test("debug opens gdb on a test's program, with its fixture set up", async (t) => {
  const p = project(
    t,
    cmakeProject(`${actorTest('prepare', 'write ready', 'FIXTURES_SETUP files')}
      add_test(NAME script COMMAND sh -c "WORD=hello ./actor need ready env WORD crash")
      set_tests_properties(script PROPERTIES FIXTURES_REQUIRED files)
      ${actorTest('direct', 'need ready env WORD crash', 'FIXTURES_REQUIRED files ENVIRONMENT WORD=hello')}`),
  );
  for (const id of ['direct', 'script']) {
    const { all } = await p.kit(['debug', id, '--cmake', '.', '--tuple', 'aa64'], {
      stdin: undefined,
      input: 'continue\nbt\nquit\n',
    });
    t.regex(all, /breakpoint 1, main/, id);
    t.regex(all, /hello[^]*SIGSEGV[^]*#0 [^]*main [^]*actor\.c:\d+/, id);
  }
});

test("--watch reruns on a save, above the project's folder too, and not on the tests' own output", async (t) => {
  const p = project(t, {
    'tests/CMakeLists.txt': cmakeLists(`
      add_executable(main ../main.c)
      add_test(NAME main COMMAND main)
      add_test(NAME data COMMAND sh -c "date +%N >log; grep good data" WORKING_DIRECTORY \${CMAKE_SOURCE_DIR})`),
    'tests/data': 'good',
    'main.c': 'int main(void) { return 0; }',
  });
  const watching = p.kit(['test', '--cmake', 'tests', '--tuple', 'arm', '--watch']);
  t.teardown(() => watching.kill('SIGKILL'));
  let output = '';
  watching.stdout.on('data', (chunk) => (output += chunk));
  async function run(count) {
    while (output.split('Watching for changes').length <= count) await sleep(20);
    return byId(p.report().results);
  }
  t.deepEqual(await run(1), { main: 'pass', data: 'pass' });
  p.write('main.c', 'int main(void) { return 1; }');
  t.deepEqual(await run(2), { main: 'fail', data: 'pass' });
  p.write('tests/data', 'poor');
  t.deepEqual(await run(3), { main: 'fail', data: 'fail' });
  await sleep(700);
  t.is(output.match(/^(?:PASSED|FAILED)/gm).length, 3);
  watching.kill('SIGINT');
  t.is((await watching).exitCode, 130);
});

const OWN = ['a.c', 'data.txt', 'meson.build'];
for (const [layout, marks, expected] of [
  ['a repository', { 'top/.git/HEAD': '' }, [...OWN, '../vectors.txt']],
  ['a folder with a config', { 'top/kit-rt.json': '{}' }, OWN],
  ['a plain folder', {}, OWN],
])
  test(`a shard's record of ${layout} holds no hidden file, and none of kit-rt's or of a neighbour's`, async (t) => {
    const p = project(t, {
      ...marks,
      'top/vectors.txt': '',
      'top/source/data.txt': '',
      'top/source/.env': 'TOKEN=1',
      'top/source/a.c': '#include "../../tool/zero.h"\nint main(void) { return ZERO; }',
      'top/source/meson.build': "project('p', 'c')\ntest('a', executable('a', 'a.c'))",
      'tool/zero.h': '#define ZERO 0',
      'tool/secret.txt': '',
      'neighbour/notes.txt': '',
    });
    copyKit(p, ['dist', 'runner', 'toolchains', 'package.json']);
    const flags = ['--meson', 'source', '--tuple', 'x64', '--shard', '1/1', '--out', '../results'];
    await execaNode(p.path('kit/dist/bin/kit-rt.js'), ['test', ...flags], {
      cwd: p.path('top'),
      env: p.env,
      nodeOptions: [],
    });
    t.deepEqual(
      Object.keys(p.report().shard.otherInputs).toSorted(),
      [...expected, '../../tool/zero.h'].toSorted(),
    );
  });

const SHARDED = {
  'common/v.h': '#define V 0',
  'common/check.sh': 'exit 0',
  'override/.keep': '',
  'source/t.c': '#include "v.h"\n#include "made.h"\nint main(void) { return V; }',
  'source/CMakeLists.txt': `cmake_minimum_required(VERSION 3.16)
project(p C)
enable_testing()
include(../common/extra.cmake OPTIONAL)
string(RANDOM noise)
file(WRITE \${CMAKE_SOURCE_DIR}/made.h "// \${noise}")
add_executable(t t.c)
target_include_directories(t PRIVATE ../override ../common)
add_test(NAME a COMMAND t)
add_test(NAME b COMMAND t)
add_test(NAME c COMMAND sh \${CMAKE_SOURCE_DIR}/../common/check.sh)`,
};

test('merge refuses shards between which code appeared, or a script that a test names changed', async (t) => {
  const p = project(t, SHARDED);
  const shard = (index, ...more) =>
    p.kit([
      'test',
      '--cmake',
      'source',
      '--tuple',
      'x64',
      '--shard',
      `${index}/2`,
      '--out',
      `parts/${index}`,
      ...more,
    ]);
  const merge = () => p.kit(['merge', 'parts', '--out', 'merged']);
  await shard(1);
  for (const flags of [[], ['--no-cache']]) {
    await shard(2, ...flags);
    t.is((await merge()).exitCode, 0, flags.join());
  }
  for (const [file, content] of [
    ['override/v.h', '#define V (1 - 1)'],
    ['common/extra.cmake', 'add_compile_definitions(EXTRA)'],
    ['common/check.sh', 'exit 1'],
  ]) {
    await shard(1);
    p.write(file, content);
    t.is((await shard(2)).exitCode, 0);
    t.like(await merge(), { exitCode: 2 }, file);
    t.regex(p.report('merged').problems.join(), /is foreign/);
  }
});

test("a shard's record holds a hidden file only if git tracks it", async (t) => {
  const p = project(t, {
    ...cmakeProject(actorTest('a', 'exit 0')),
    '.vectors': '1',
    '.env': 'TOKEN=1',
  });
  await execa('git', ['init', '-q'], { cwd: p.root });
  await execa('git', ['add', '.vectors'], { cwd: p.root });
  const { report } = await p.test(['--cmake', '.', '--tuple', 'x64', '--shard', '1/1']);
  // A path that starts with `../` is not hidden. CMake's own sources may be listed by one.
  const hidden = Object.keys(report.shard.otherInputs).filter((file) => /^\.[^.]/.test(file));
  t.deepEqual(hidden, ['.vectors']);
});
