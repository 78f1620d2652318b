import test from 'ava';
import { execa } from 'execa';
import { readdirSync, readFileSync } from 'node:fs';
import { ACTOR, cmakeProject, mesonProject } from '../../helpers/build-systems.js';
import { EXECUTABLE } from '../../helpers/cases.js';
import { cli, project, repoRoot } from '../../helpers/project.js';

/** Gives a project a `shell` that runs a script with `kit-rt` on its path. */
function projectWithShell(t, files) {
  const p = project(t, files);
  p.write('../bin/kit-rt', `#!/bin/sh\nexec '${process.execPath}' '${cli}' "$@"\n`, EXECUTABLE);
  const env = { ...p.env, PATH: `${p.path('../bin')}:${process.env.PATH}` };
  p.shell = (script) =>
    execa('bash', ['-ec', script], { cwd: p.root, env, all: true, reject: false });
  return p;
}

const buildActor = (p, tuple) =>
  p.shell(`eval "$(kit-rt toolchain --tuple ${tuple} --format env)"; $CC -g actor.c -o ${tuple}`);

test('exec passes arguments, streams and the status through, and finds the tuple itself', async (t) => {
  const p = projectWithShell(t, { 'actor.c': ACTOR, 'script.sh': 'exit 0' });
  await Promise.all(['arm', 'x64'].map((tuple) => buildActor(p, tuple)));
  const words = [
    'name',
    'width',
    'say',
    '--version',
    'say',
    '--tuple',
    'warn',
    '--',
    'env',
    'WORD',
    'shell',
    'cat',
    'exit',
    '3',
  ];
  const run = await p.kit(['exec', './arm', ...words], {
    stdin: undefined,
    input: 'typed\n',
    env: { WORD: 'é' },
  });
  t.like(run, { exitCode: 3, stdout: './arm\n32-bit\n--version\n--tuple\né\ntyped', stderr: '--' });

  const bytes = await p.shell(
    String.raw`X=$'\xe9' kit-rt exec arm say $'\xff' env X | od -An -tx1`,
  );
  t.is(bytes.stdout.trim(), 'ff 0a e9 0a');

  p.write(
    'kit-rt.json',
    JSON.stringify({ toolchains: { niced: { extends: 'x64', emulator: 'env WRAPPED=yes' } } }),
  );
  t.is((await p.kit(['exec', '--tuple', 'niced', 'x64', 'env', 'WRAPPED'])).stdout, 'yes');

  const killed = await p.kit(['exec', 'x64', 'start', 'sh', '-c', 'kill -40 $$']);
  t.is(killed.exitCode, 128 + 40);

  const mistakes = [
    [['--tuple', 'arm', './x64'], /built for x64, not arm/],
    [['./script.sh'], /not executable/],
    [['./none'], /there is no program/],
  ];
  for (const [args, message] of mistakes) {
    const { exitCode, stderr } = await p.kit(['exec', ...args]);
    t.is(exitCode, 2);
    t.regex(stderr, message);
  }
  t.regex((await p.kit(['exec', '--tuple', 'arm', 'true'])).stderr, /started no program for arm/);

  const waiting = p.kit(['exec', './arm', 'say', 'ready', 'spin']);
  waiting.stdout.once('data', () => waiting.kill('SIGTERM'));
  t.like(await waiting, { exitCode: 143, stderr: '' });
});

test('exec shows the stack of a crash or a hang, and leaves no core', async (t) => {
  const p = projectWithShell(t, { 'actor.c': ACTOR });
  for (const tuple of ['ppc64le', 'rv64']) {
    await buildActor(p, tuple);
    const crash = await p.kit(['exec', tuple, 'say', 'once', 'crash']);
    t.like(crash, { exitCode: 139, stdout: 'once' });
    t.regex(crash.stderr, /died of SIGSEGV\n.*crashed.*\n +#0 main\S+ +actor\.c:\d+/);
  }
  const hang = await p.kit(['exec', '--timeout', '1s', 'ppc64le', 'spin']);
  t.is(hang.exitCode, 124);
  t.regex(hang.stderr, /#0 spin[^]*#1 main/);
  t.deepEqual(readdirSync(p.root).toSorted(), ['actor.c', 'ppc64le', 'rv64']);
});

const recipeFor = (heading) =>
  new RegExp(`^## ${heading}\n\n\`\`\`sh\n([^]*?)\`\`\``, 'm').exec(
    readFileSync(`${repoRoot}/docs/other-builds.md`, 'utf8'),
  )[1];

const LIBRARY = {
  'low.c': 'int low(void) { int one = 1; return *(char *)&one; }\n',
  'big.c': 'int low(void);\nint main(void) { return low(); }\n',
  'little.c': '#include <assert.h>\nint low(void);\nint main(void) { assert(low()); }\n',
};

test('the recipe for Make runs the tests on the tuple', async (t) => {
  const p = projectWithShell(t, {
    ...LIBRARY,
    Makefile:
      'check: big little\n\t./big && echo big passed\n\t./little\nliblow.a: low.o\n\t$(AR) rcs $@ $^\nbig little: liblow.a\n',
  });
  const { exitCode, all } = await p.shell(recipeFor('Make'));
  t.is(exitCode, 2, all);
  t.regex(all, /^big passed$[^]*little died of SIGABRT[^]* main\+/m);
});

test('the recipe for Autotools runs the tests of a libtool library on the tuple', async (t) => {
  const p = projectWithShell(t, {
    ...LIBRARY,
    'configure.ac':
      'AC_INIT([low], [1])\nAM_INIT_AUTOMAKE([foreign no-dependencies])\nLT_INIT([disable-static])\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n',
    'Makefile.am':
      'lib_LTLIBRARIES = liblow.la\nliblow_la_SOURCES = low.c\ncheck_PROGRAMS = big little\nLDADD = liblow.la\nTESTS = big little refuses.test\n',
  });
  p.write('refuses.test', '#!/bin/sh\n! ./big\n', EXECUTABLE);
  const { all } = await p.shell(`autoreconf -i\n${recipeFor('Autotools')}`);
  t.deepEqual(all.match(/^(?:PASS|FAIL): .*/gm), [
    'PASS: big',
    'FAIL: little',
    'FAIL: refuses.test',
  ]);
  t.regex(all, /little died of SIGABRT[^]* main\S+ +little\.c:3/);
  t.regex(all, /whether to build shared libraries... yes/);
});

test('CMake and Meson build and test with the printed files', async (t) => {
  const p = projectWithShell(t, {
    ...cmakeProject('add_test(NAME width COMMAND actor width)'),
    ...mesonProject("test('width', actor, args: 'width')"),
  });
  const runs = await Promise.all([
    p.shell(`kit-rt toolchain --tuple arm --format cmake > arm.cmake
      cmake -B one -G Ninja --toolchain "$PWD/arm.cmake"; ninja -C one; ctest --test-dir one -V`),
    p.shell(`kit-rt toolchain --tuple arm --format meson > arm.ini
      meson setup --cross-file arm.ini two; meson test -C two -v`),
  ]);
  for (const { exitCode, all } of runs) {
    t.is(exitCode, 0, all);
    t.regex(all, /32-bit/);
  }
  t.regex((await p.kit(['toolchain'])).stderr, /takes one tuple/);
});

test("exec does not pass on a program of the project's that was built for the host", async (t) => {
  const p = projectWithShell(t, {
    ...LIBRARY,
    Makefile: `check: little\n\t./little\nlittle: low.o
by-gcc:\n\tgcc little.c low.c -o $(TMPDIR)/own && $(TMPDIR)/own; rm $(TMPDIR)/own
elsewhere:\n\t! ../other/big\n`,
  });
  await p.shell('make little; mkdir ../other; aarch64-linux-gnu-gcc big.c low.c -o ../other/big');
  for (const [target, program] of Object.entries({
    check: 'little',
    'by-gcc': 'own',
    elsewhere: 'big',
  })) {
    const { exitCode, stderr } = await p.kit(['exec', '--tuple', 's390x', 'make', target]);
    t.is(exitCode, 2, target);
    t.regex(stderr, new RegExp(`${program}, which was not built for s390x`));
  }
  await p.shell('mkdir -p ../out ../tools/bin; cp little ../out; cp little ../tools/bin');
  const inShell = (file) => p.kit(['exec', '--tuple', 's390x', 'sh', '-c', p.path(file)]);
  t.is((await inShell('../out/little')).exitCode, 2);
  t.is((await inShell('../tools/bin/little')).exitCode, 0);
  p.write('tests/Makefile', 'check:\n\t$(abspath ../little)\n');
  const below = await p.kit(['exec', '--tuple', 's390x', 'make'], { cwd: p.path('tests') });
  t.regex(below.stderr, /little, which was not built for s390x/);
  t.is((await p.kit(['exec', '--tuple', 'x64', 'make', 'check'])).exitCode, 0);
  t.is((await p.kit(['exec', '--tuple', 's390x', 'uname', '-m'])).stdout, 's390x');
});

test('exec refuses a CPU that the emulator does not have', async (t) => {
  const p = projectWithShell(t, { 'actor.c': ACTOR });
  await buildActor(p, 'arm');
  const { exitCode, stderr } = await p.kit(['exec', '--cpu', 'nope', './arm']);
  t.is(exitCode, 2);
  t.regex(stderr, /arm has no CPU nope/);
});
