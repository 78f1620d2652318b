// What goes into configuring a project, and what a run says of it.
import test from 'ava';
import { byId, cmakeLists, cmakeProject, mesonProject } from '../helpers/build-systems.js';
import { refused, returning } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const CMAKE = ['--cmake', '.', '--tuple', 'arm'];

const presets = (level) =>
  JSON.stringify({
    version: 3,
    configurePresets: [
      {
        name: 'base',
        hidden: true,
        generator: 'Unix Makefiles',
        binaryDir: '${sourceDir}/out',
        toolchainFile: 'absent.cmake',
        cacheVariables: {
          CMAKE_C_COMPILER: '/usr/bin/gcc',
          LEVEL: '1',
          GONE: 'yes',
          TEXT: 'a "b" $env{WORD}',
          OWN: 'preset',
        },
        environment: {
          CC: '/usr/bin/gcc',
          WORD: 'é',
          CFLAGS: '-DFROM_ENV',
          PATH: '/usr/bin:$penv{PATH}',
        },
      },
      {
        name: 'ci',
        inherits: 'base',
        cacheVariables: { LEVEL: level, GONE: null, CMAKE_BUILD_TYPE: 'Release' },
      },
    ],
  });

test('a preset gives its variables and environment, but not its tools or its folder', async (t) => {
  const p = project(t, {
    'CMakePresets.json': presets('2'),
    'a.c':
      '#if !defined FROM_ENV || !defined __arm__ || defined NDEBUG\n#error\n#endif\nint main(void) {}',
    'CMakeLists.txt': cmakeLists(`add_executable(a a.c)
add_test(NAME variables COMMAND echo "\${LEVEL}|\${GONE}|\${TEXT}|\${OWN}|\${CMAKE_BUILD_TYPE}")
add_test(NAME environment COMMAND sh -c "echo $WORD; cc -dumpmachine; $CC -dumpmachine")`),
  });
  const args = [...CMAKE, '--preset', 'ci', '--define', 'OWN=flag'];
  const run = await p.test(args);
  const printed = byId(run.results, 'stdout');
  t.is(printed.variables, '2||a "b" é|flag|Release\n', run.all);
  t.regex(printed.environment, /^é\narm.*\narm.*\n$/);
  t.regex(run.stderr, /takes the place of that of the preset "ci"/);
  t.throws(() => p.read('out/CMakeCache.txt'));
  t.true(run.report.suites[0].flags.includes('--preset'));

  p.write('CMakePresets.json', `\ufeff${presets('3')}\r\n`);
  t.regex(byId((await p.test(args)).results, 'stdout').variables, /^3\|/);
});

test("a preset's PKG_CONFIG_PATH holds, and its tokens stay out of the reports", async (t) => {
  const environment = { PKG_CONFIG_PATH: '${sourceDir}/pc', MY_TOKEN: 'hunter2hunter2' };
  const preset = { name: 'p', environment, cacheVariables: { KEY: '$env{MY_TOKEN}' } };
  const p = project(t, {
    'CMakePresets.json': JSON.stringify({ version: 3, configurePresets: [preset] }),
    'pc/mine.pc': 'Name: mine\nDescription: mine\nVersion: 1\n',
    'CMakeLists.txt': cmakeLists(
      'find_package(PkgConfig)\npkg_check_modules(MINE REQUIRED mine)\nadd_test(NAME a COMMAND false ${KEY})',
    ),
  });
  t.like((await p.test([...CMAKE, '--preset', 'p'])).result, { case: 'a', status: 'fail' });
  for (const file of ['results.json', 'index.html', 'logs/arm-O0.log']) {
    t.regex(p.read(`results/${file}`), /MY_TOKEN/);
    t.notRegex(p.read(`results/${file}`), /hunter2/);
  }
});

test('a preset that cannot be used is refused with the cause', async (t) => {
  const p = project(t, { ...cmakeProject(''), 'meson.build': '', 'cases/a.c': returning(42) });
  const withPreset = (name, args = CMAKE) => p.kit(['test', ...args, '--preset', name]);
  refused(t, await withPreset('ci'), /Could not read presets.*Mend CMakePresets\.json/);
  p.write('CMakePresets.json', presets('2'));
  refused(t, await withPreset('cj'), /No such .*preset.*Its presets are "ci"\./);
  refused(t, await withPreset('base'), /hidden .*preset/);
  for (const args of [['--meson', '.'], ['cases']])
    refused(t, await withPreset('ci', args), /--preset is for a CMake project/);
  p.write('kit-rt.json', '{ "cmake": ".", "preset": "ci", "tuples": "arm" }');
  t.is((await p.kit(['test', 'cases'])).exitCode, 0);
});

test("CMake's optional dependencies that were not found are listed, and its log is kept", async (t) => {
  const p = project(
    t,
    cmakeProject(`find_package(Threads)
find_package(ZLIB)
find_package(Absent QUIET)
find_package(PkgConfig)
pkg_check_modules(MODULE absent)
find_library(GONE_LIBRARY gone)
find_library(MATH_LIBRARY m)
include(CheckIncludeFile)
check_include_file(zlib.h HAVE_ZLIB_H)
check_include_file(windows.h HAVE_WINDOWS_H)
add_test(a actor)`),
  );
  // The second run does not configure.
  for (const args of [CMAKE, CMAKE]) {
    const run = await p.test(args, {
      env: { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: `${p.tmp}/summary` },
    });
    t.is(run.exitCode, 0);
    for (const text of [run.stdout, p.read('results/index.html'), p.read('../tmp/summary')])
      t.regex(
        text,
        /not found on arm, so tests may be missing.* ZLIB, Absent, GONE, MODULE, zlib\.h\./,
      );
    t.regex(p.read('results/logs/arm-O0.log'), /Could NOT find ZLIB/);
  }
  p.write(
    'CMakeLists.txt',
    cmakeLists('find_package(ZLIB)\nif(ZLIB_FOUND)\nadd_test(a true)\nendif()'),
  );
  refused(t, await p.kit(['test', ...CMAKE]), /no tests on arm.*they need ZLIB/);
});

test("Meson's are listed too, unless a subproject stands in", async (t) => {
  const p = project(
    t,
    mesonProject(
      `dependency('threads')
dependency('absent', required: false)
dependency('inner', fallback: ['inner', 'inner_dep'])
meson.get_compiler('c').find_library('gone', required: false)
test('a', actor)`,
      { 'subprojects/inner/meson.build': "project('inner')\ninner_dep = declare_dependency()" },
    ),
  );
  const { report } = await p.test(['--meson', '.', '--tuple', 'arm']);
  t.deepEqual(report.suites[0].notFound, ['absent', 'gone']);
});
