// What a fetched sysroot serves. Its folder has a space and accents in its name.
import test from 'ava';
import { execa } from 'execa';
import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { byId, cmakeLists } from '../../helpers/build-systems.js';
import { byName, hosted, refused, returning, verdicts } from '../../helpers/cases.js';
import { addDemo, armSourceIn, demoCase } from '../../helpers/packages.js';
import { cli, project } from '../../helpers/project.js';

const shared = realpathSync(mkdtempSync(`${tmpdir()}/kit-packages-`));
const DATA = `${shared}/dé jà`;
const CONFIG = { packages: ['libdemo-dev'], tuples: 'arm' };

test.before(async () => {
  const env = { ...(await armSourceIn(`${shared}/apt`)), XDG_DATA_HOME: DATA };
  await execa('node', [cli, 'setup', '--tuple', 'arm', '--packages', 'libdemo-dev'], {
    cwd: shared,
    env,
  });
});
test.after.always(() => rmSync(shared, { recursive: true, force: true }));

function withDemo(t, files, config = {}) {
  const p = project(t, { ...files, 'kit-rt.json': JSON.stringify({ ...CONFIG, ...config }) });
  p.env.XDG_DATA_HOME = DATA;
  return p;
}

const MAIN = `#include <stdio.h>
#include <demo.h>
int main(int argc, char **argv) { printf("%d", demo_version()); return argc > 1 && demo_read(0); }`;

const CMAKE_FILES = {
  'main.c': MAIN,
  'CMakeLists.txt': cmakeLists(`find_package(Demo REQUIRED)
add_executable(by_config main.c)
target_include_directories(by_config PRIVATE \${DEMO_INCLUDE})
target_link_libraries(by_config \${DEMO_LIBRARY})
add_test(NAME by_config COMMAND by_config)
find_package(PkgConfig)
pkg_check_modules(PC REQUIRED IMPORTED_TARGET demo)
add_executable(by_pkg_config main.c)
target_link_libraries(by_pkg_config PkgConfig::PC)
add_test(NAME by_pkg_config COMMAND by_pkg_config)
add_test(crash by_config crash)`),
};

test('cases link and load the packages, with stacks through them', async (t) => {
  const dynamic = '// kit: link dynamic';
  const p = withDemo(t, {
    'cases/static.c': demoCase(),
    'cases/dynamic.c': demoCase(dynamic),
    'cases/crash.c': hosted(
      'return demo_read(0);',
      `${dynamic}\n// kit: ldflags -ldemo\n#include <demo/demo.h>`,
    ),
  });
  const { results, report } = await p.test();
  t.deepEqual(verdicts(results), { crash: 'crash: SIGSEGV', dynamic: 'pass', static: 'pass' });
  t.like(byName(results, 'crash').threads[0].frames, [
    { function: 'demo_read' },
    { function: 'main' },
  ]);
  t.deepEqual(report.suites[0].packages.versions, {
    'libc6-dev': '1',
    'libdemo-dev': '1:1',
    libdemo1: '1:1',
  });
  t.regex(p.read('results/index.html'), /libdemo1<\/th><td>1:1/);

  const input = 'continue\nbacktrace\nquit\n';
  const debugged = await p.kit(['debug', 'cases/crash.c'], { stdin: undefined, input });
  t.regex(debugged.all, /#0 .* demo_read \(\)\s.*libdemo\.so\.1\n#1 .* main /);
});

test('a program has the same bytes wherever the sysroot is, and a freestanding one ignores it', async (t) => {
  const p = withDemo(t, { 'cases/demo.c': demoCase(), 'cases/bare.c': returning(42) });
  const hashes = async (args, env) => byId((await p.test(args, { env })).results, 'binaryHash');
  const here = await hashes([]);
  cpSync(DATA, `${p.tmp}/moved`, { recursive: true, verbatimSymlinks: true });
  t.deepEqual(await hashes([], { XDG_DATA_HOME: `${p.tmp}/moved` }), here);
  t.regex(here['cases/demo'], /^[\da-f]{64}$/);
  t.is((await hashes(['--packages', '']))['cases/bare'], here['cases/bare']);
});

test("CMake finds the packages by config and by pkg-config, and none of the host's", async (t) => {
  const p = withDemo(t, CMAKE_FILES, { cmake: '.' });
  p.write('CMakeLists.txt', `${CMAKE_FILES['CMakeLists.txt']}\nfind_package(ZLIB)`);
  const { results, report } = await p.test();
  t.deepEqual(byId(results), { by_config: 'pass', by_pkg_config: 'pass', crash: 'crash' });
  t.deepEqual(report.suites[0].notFound, ['ZLIB']);
  const crash = results.find(({ status }) => status === 'crash');
  t.like(crash.threads[0].frames, [{ function: 'demo_read' }, { function: 'main' }]);
  t.regex(crash.commands.at(-1), /exec --tuple arm --packages libdemo-dev /);
});

test('Meson finds them by pkg-config', async (t) => {
  const build =
    "project('a', 'c')\ntest('a', executable('a', 'main.c', dependencies: dependency('demo')))";
  const p = withDemo(t, { 'main.c': MAIN, 'meson.build': build }, { meson: '.' });
  const run = await p.test();
  t.like(run.result, { status: 'pass', stdout: '1' }, run.all);
});

test("toolchain and exec serve a build of the user's own", async (t) => {
  const p = withDemo(t, CMAKE_FILES);
  p.write('arm.cmake', (await p.kit(['toolchain', '--format', 'cmake'])).stdout);
  const run = (file, args) => execa(file, args, { cwd: p.root, env: p.env });
  // No config is found from there.
  const build = `${p.tmp}/build`;
  await run('cmake', ['-B', build, '-G', 'Ninja', '--toolchain', p.path('arm.cmake')]);
  await run('ninja', ['-C', build]);
  await run('ctest', ['--test-dir', build, '--no-tests=error', '-R', 'by_']);
  t.like(await p.kit(['exec', `${build}/by_config`]), { exitCode: 0, stdout: '1' });
  refused(
    t,
    await p.kit(['exec', '--packages', 'other', `${build}/by_config`]),
    /not been fetched/,
  );
});

test('a changed sysroot rebuilds, compare lists it, and merge refuses the mix', async (t) => {
  const files = { ...CMAKE_FILES, 'cases/a.c': demoCase(), 'cases/b.c': demoCase() };
  const p = withDemo(t, files);
  p.env.XDG_DATA_HOME = `${p.tmp}/data`;
  Object.assign(p.env, await armSourceIn(`${p.tmp}/apt`));
  const printed = async (...args) => (await p.test(args)).results.map(({ stdout }) => stdout);
  const both = async () => [
    await printed('--changed'),
    await printed('--cmake', '.', '--filter', 'by_config'),
  ];
  await p.kit(['setup']);
  t.deepEqual(await both(), [['1', '1'], ['1']]);
  await p.kit(['test', '--shard', '1/2', '--out', 'old']);
  await p.kit(['test', '--shard', '2/2', '--out', 'same']);

  await addDemo(`${p.tmp}/apt`, 2);
  await p.kit(['setup', '--upgrade']);
  t.deepEqual(await both(), [['2', '2'], ['2']]);
  await p.kit(['test', '--shard', '2/2', '--out', 'new']);
  t.regex(
    (await p.kit(['compare', 'same', 'new'])).stdout,
    /packages differ:\n {2}libdemo-dev: 1:1 -> 1:2 .*\n {2}libdemo1: .*\n\n/,
  );
  t.is((await p.kit(['merge', 'old', 'same'])).exitCode, 0);
  t.is(p.report().suites[0].packages.versions.libdemo1, '1:1');
  const merged = await p.kit(['merge', 'old', 'new']);
  t.is(merged.exitCode, 2);
  t.regex(merged.stdout, /had other packages on arm .*libdemo-dev: 1:1 -> 1:2/);
});

test("hints name a package from the source's list of files, beside those that the run has", async (t) => {
  const p = withDemo(t, {
    'cases/header.c': hosted('', '#include <oddly-named.h>'),
    'cases/library.c': hosted('', '// kit: ldflags -lodd'),
    'cases/shared.c': hosted('', '// kit: ldflags -lsharedonly'),
    'cases/unknown.c': hosted('', '// kit: ldflags -lnowhere'),
  });
  const advice =
    'in the Debian package libother-dev; put "packages": ["libdemo-dev", "libother-dev"] in kit-rt.json, and run "kit-rt setup --tuple arm"';
  const hints = byId((await p.test()).results, 'hint');
  t.is(hints['cases/header'], `oddly-named.h may be ${advice}`);
  t.is(hints['cases/library'], `libodd is ${advice}`);
  t.regex(hints['cases/shared'], /only as a shared library; add "\/\/ kit: link dynamic"/);
  t.is(hints['cases/unknown'], undefined);
  const { result } = await p.test(['cases/header.c', '--packages', 'libdemo-dev']);
  t.regex(result.hint, /pass --packages libdemo-dev,libother-dev, first to "kit-rt setup/);
});
