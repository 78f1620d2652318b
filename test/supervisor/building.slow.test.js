import test from 'ava';
import { execa } from 'execa';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { refused, returning, X64 } from '../helpers/cases.js';
import { cli, copyKit, project } from '../helpers/project.js';
import { SUPERVISOR_SOURCES, STRICT_FLAGS } from '../helpers/supervisor.js';

// The last two stand for an Arm host, and for one on which nothing can be traced.
for (const compiler of [
  'gcc -O2',
  'clang-19',
  'clang-19 --target=aarch64-linux-gnu',
  'clang-19 --target=arm-linux-gnueabihf',
])
  test(`each file compiles without a warning under ${compiler}`, async (t) => {
    const [name, ...flags] = compiler.split(' ');
    const { stderr, exitCode } = await execa(
      name,
      [...flags, ...STRICT_FLAGS, '-c', ...SUPERVISOR_SOURCES],
      {
        cwd: project(t).root,
        reject: false,
      },
    );
    t.deepEqual({ stderr, exitCode }, { stderr: '', exitCode: 0 });
  });

test('it is built once and kept, unless the cache is off, and built again if damaged', async (t) => {
  const p = project(t, { 'cases/a.c': returning(42) });
  const [env, folder] = [{ XDG_CACHE_HOME: p.path('home') }, p.path('home/kit-rt-supervisor')];
  t.is((await p.test([...X64, '--no-cache'], { env })).exitCode, 0);
  t.false(existsSync(p.path('home')));

  await p.test(X64, { env });
  const kept = `${folder}/${readdirSync(folder).find((name) => !name.endsWith('.so'))}`;
  const { ino, size } = statSync(kept);
  await p.test(X64, { env });
  t.is(statSync(kept).ino, ino);
  for (const damage of ['', '\x7fELF broken']) {
    writeFileSync(kept, damage);
    t.is((await p.test(X64, { env })).exitCode, 0);
    t.is(statSync(kept).size, size);
  }
  t.is((await p.test(X64, { env: { XDG_CACHE_HOME: p.path('cases/a.c') } })).exitCode, 0);
});

test('where it cannot be built, a run says so, and setup names the compiler', async (t) => {
  const p = project(t, { 'cases/a.c': returning(42) });
  copyKit(p, ['dist', 'runner/supervisor', 'toolchains', 'package.json']);
  p.write('kit/runner/supervisor/main.c', '#include <absent.h>');
  // Without the other files, each compiler gives up at once.
  await execa('sh', ['-c', 'find . -name "*.c" ! -name main.c -delete'], {
    cwd: p.path('kit/runner'),
  });
  const kit = (...args) =>
    execa(
      process.execPath,
      [p.path(`kit/${cli.slice(cli.lastIndexOf('dist/'))}`), ...args, ...X64],
      {
        cwd: p.root,
        env: { ...p.env, KIT_RT_CACHE_DIR: p.path('cache') },
        all: true,
        reject: false,
      },
    );
  refused(t, await kit('test'), /absent\.h.*Run "kit-rt setup"/);
  const { exitCode, all } = await kit('setup', '--user', '--dry-run');
  t.is(exitCode, 0, all);
  t.regex(all, /clang 19/);
});
