import test from 'ava';
import { mkdirSync, utimesSync } from 'node:fs';
import { ACTOR, byId, cmakeProject, mesonProject } from '../helpers/build-systems.js';
import { hosted, refused, returning } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const ARM = ['--tuple', 'arm'];

test('any edit is seen, whatever the Makefile declares and whatever the times', async (t) => {
  const p = project(t, {
    'tests/Makefile':
      'a: a.c ; cc -I../src $(FLAGS) a.c -o a\ntest: a ; ./a && grep -q yes data && touch test\n',
    'tests/a.c': '#include "value.h"\nint main(void) { return VALUE; }\n',
    'tests/data': 'yes',
    'src/value.h': '#ifndef VALUE\n#define VALUE 0\n#endif\n',
  });
  const status = async (...more) => (await p.test([...ARM, ...more])).result.status;
  t.deepEqual([await status(), await status()], ['pass', 'pass']);
  t.is(await status('--define', 'FLAGS=-DVALUE=1'), 'fail');
  p.write('tests/data', 'no');
  t.is(await status(), 'fail');
  p.write('tests/data', 'yes');
  t.is(await status(), 'pass');
  p.write('src/value.h', '#define VALUE 1\n');
  utimesSync(p.path('src/value.h'), 1e9, 1e9);
  t.is(await status(), 'fail');
});

test('a target must run a program of the tuple, and a crash that it ignores is shown', async (t) => {
  const p = project(t, {
    'actor.c': ACTOR,
    'crash.c': 'int main(void) {\n  return *(volatile int *)0;\n}\n',
    'broken.c': 'int main(void) { return gone; }\n',
    Makefile: `all: actor crash
idle: ; echo fine
test: ; ./actor
ignores: ; -./crash
stops: ; ./crash
for-host: ; /usr/bin/gcc actor.c -o native && ./actor && ./native
unbuilt: broken ; ./broken\n`,
  });
  const targets = ['idle', 'ignores', 'stops', 'for-host', 'unbuilt'].flatMap((name) => [
    '--make-target',
    name,
  ]);
  const run = await p.test([...ARM, ...targets, '--make-command', './actor exit 3']);
  t.deepEqual(byId(run.results), {
    idle: 'error',
    ignores: 'pass',
    stops: 'fail',
    'for-host': 'error',
    unbuilt: 'build-error',
    './actor exit 3': 'fail',
  });
  t.regex(byId(run.results, 'message').idle, /Try --make-target test$/);
  t.regex(run.stdout, /ignores.*crash died of SIGSEGV, and that was ignored/);
  t.deepEqual(byId(run.results, 'location').stops, { file: 'crash.c', line: 2 });
  refused(
    t,
    await p.kit(['test', ...ARM, '--make-target', 'stop']),
    /no target "stop"\. Did you mean "stops"/,
  );
  refused(t, await p.kit(['test', ...ARM, '--make-target=-n']), /not the name of a target/);
});

test('a Makefile without the usual targets gets the command that runs its tests', async (t) => {
  const p = project(t, {
    'my-test.c': 'int main(void) {}\n',
    Makefile: '.PHONY: check\nmy-test: my-test.c\n',
    'test/data': '',
  });
  refused(
    t,
    await p.kit(['test', ...ARM]),
    /Try "kit-rt test --tuple arm --make-command \.\/my-test/,
  );
  p.write('Makefile', 'my-test: my-test.c\nrun_tests: my-test ; ./my-test\n');
  refused(t, await p.kit(['test', ...ARM]), /Try "kit-rt test --tuple arm --make-target run_tests/);
});

test("a failed build names the user's file, also from a subfolder", async (t) => {
  const p = project(t, {
    Makefile: 'all: ; $(MAKE) -C "sub dé"\ncheck: ; true\n',
    'sub dé/Makefile': 'a: a.c\n',
    'sub dé/a.c': '\n#include <zlib.h>\n',
  });
  const { result } = await p.test(ARM);
  t.like(result, {
    case: '(build)',
    message: "'zlib.h' file not found",
    location: { file: 'sub dé/a.c', line: 2 },
  });
  t.regex(result.hint, /zlib1g-dev/);
});

test('a retry or a repeat does all the work of a target again', async (t) => {
  const p = project(t, {
    'actor.c': ACTOR,
    Makefile: `all: actor ; touch -d 2001-01-01 kept.out
new.out: actor ; ./actor exit 1 > $@
kept.out: actor ; ./actor exit 1 > $@
new: new.out ; ./actor
kept: kept.out ; ./actor
good.out: actor ; ./actor > $@
good: good.out\n`,
  });
  const targets = (...names) => names.flatMap((name) => ['--make-target', name]);
  const retried = await p.test([...ARM, '--retries', '2', ...targets('new', 'kept')]);
  t.deepEqual(byId(retried.results), { new: 'fail', kept: 'fail' });
  const repeated = await p.test([...ARM, '--repeat', '3', ...targets('good')]);
  t.like(repeated.result, { status: 'pass', attempts: 3 });
});

test('with no flag, the project that has tests is taken, and the bundled suite only where there is none', async (t) => {
  const noteIn = async (files, ...more) =>
    (await project(t, files).kit(['test', '--tuple', 'rv32', ...more])).all;
  const meson = mesonProject("test('a', actor)");
  const withoutTests = cmakeProject('');
  t.regex(
    await noteIn({ ...withoutTests, 'build/meson/meson.build': meson['meson.build'] }),
    /this Meson project, as with --meson build\/meson/,
  );
  t.regex(await noteIn({ ...meson, ...cmakeProject('add_test(a actor)') }), /this CMake project/);
  t.regex(
    await noteIn({ ...withoutTests, GNUmakefile: 'check:\n', 'kit-rt.json': '{ "opt": 2 }' }),
    /this Make project/,
  );
  t.regex(await noteIn({ configure: '', Makefile: 'check:\n' }), /this Autotools project/);
  t.regex(await noteIn({ ...meson, Makefile: '' }, '--make-target', 'a'), /this Make project/);
  t.regex(
    await noteIn({ ...meson, 'cases/a.c': returning(42) }),
    /hint: this is a Meson project[^]*1 passed/,
  );
  t.regex(
    await noteIn({ 'a.c': hosted('') }, '--filter', 'backtrace_capture'),
    /this was the bundled suite/,
  );
  t.regex(await noteIn(meson, '--bundled', '--filter', 'backtrace_capture'), /^PASSED/m);
  t.regex(
    await noteIn(meson, '--meson', '.', '--configure-args=-x'),
    /--configure-args is for an Autotools project/,
  );
});

test('an empty submodule is named, with the command that fills it', async (t) => {
  const p = project(t, {
    Makefile: 'check:\n',
    '.git/HEAD': '',
    '.gitmodules': '[submodule "a"]\r\n\tpath = dé p\r\n[submodule "b"]\r\n\tpath = full\r\n',
    'full/a.c': '',
  });
  mkdirSync(p.path('dé p'));
  const { stderr } = await p.kit(['test', '--tuple', 'rv32']);
  t.regex(stderr, /submodules are empty, so tests may be missing: dé p\. Run "git submodule/);
});

test('init names the project, with the option that turns its tests on', async (t) => {
  const cmake =
    'option(A_FUZZ_TESTS "" OFF)\noption(A_BUILD_TESTS "Build them" OFF)\noption(TESTS "" ON)';
  for (const [files, config] of [
    [{ 'CMakeLists.txt': cmake }, { cmake: '.', define: { A_BUILD_TESTS: 'ON' } }],
    [
      {
        'build/meson/meson.build': '',
        'build/meson/meson_options.txt': "option('tests', type: 'boolean', value: false)",
      },
      { meson: 'build/meson', define: { tests: true } },
    ],
    [
      { 'configure.ac': 'AS_HELP_STRING([--enable-tests], [])', Makefile: '' },
      { autotools: '.', configureArgs: ['--enable-tests'] },
    ],
    [{ makefile: '' }, { make: '.' }],
  ]) {
    const p = project(t, files);
    await p.kit(['init']);
    const written = JSON.parse(p.read('kit-rt.json'));
    t.deepEqual(written, { $schema: written.$schema, tuples: written.tuples, ...config });
    t.is((await p.kit(['matrix'])).exitCode, 0);
  }
});
