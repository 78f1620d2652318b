import test from 'ava';
import { execa } from 'execa';
import {
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
} from 'node:fs';
import path from 'node:path';
import { which } from '../../runner/host/process/which.ts';
import { EXECUTABLE, returning, X64 } from '../helpers/cases.js';
import { archive } from '../helpers/libraries.js';
import { cli, project } from '../helpers/project.js';

const codeOf = async (p, ...args) => (await p.test([...X64, ...args])).result.exitCode;

test.serial(
  'a change to any header rebuilds, and so does a new header that shadows it',
  async (t) => {
    const p = project(t, {
      'cases/a.c': returning(
        'N',
        '#include "outer.h"\n#if __has_include(<extra.h>)\n#undef N\n#define N 5\n#endif',
      ),
      'late/outer.h': '#include <inner.h>',
      'late/inner.h': '#define N 1',
      'early/keep': '',
    });
    const code = () => codeOf(p, '-I', 'early', '-I', 'late');
    t.is(await code(), 1);
    const { atime, mtime } = statSync(p.path('late/inner.h'));
    p.write('late/inner.h', '#define N 2');
    utimesSync(p.path('late/inner.h'), atime, mtime);
    t.is(await code(), 2);
    for (const [file, value] of [
      ['early/inner.h', 3],
      ['cases/outer.h', 4],
      ['early/extra.h', 5],
    ]) {
      p.write(file, `#define N ${value}`);
      t.is(await code(), value);
    }
  },
);

test.serial('inputs that hide behind macros, flags and assembly are never stale', async (t) => {
  const p = project(t, {
    'cases/computed.c': returning('N', '#define HEADER "n.h"\n#include HEADER'),
    'cases/forced.c': returning('N', '// kit: cflags -include n.h'),
    'cases/response.c': returning('N', '// kit: cflags @flags'),
    'cases/spliced.c': returning('N', '/* */ # inc\\\nlude /* */ "n.h"'),
    'cases/with_bytes.c': returning('n', 'extern char n; __asm__("n: .incbin \\"cases/byte\\"");'),
  });
  for (const n of [1, 2]) {
    p.write('cases/n.h', `#define N ${n}`);
    p.write('cases/flags', `-DN=${n}`);
    p.write('cases/byte', Buffer.from([n]));
    t.deepEqual(
      (await p.test(X64)).results.map((one) => one.exitCode),
      [n, n, n, n, n],
    );
  }
});

test.serial('a changed library is linked again, however it is named', async (t) => {
  const p = project(t, { 'cases/a.c': returning('n()', 'int n(void);') });
  for (const n of [1, 2]) {
    await archive(p, 'libn.a', `int n(void) { return ${n}; }`);
    t.is(await codeOf(p, '--ldflags', '-L. -ln'), n);
    t.is(await codeOf(p, '--sources', 'libn.a'), n);
    await archive(p, 'thin.a', `int n(void) { return ${n}; }`, { mode: 'rcsT' });
    t.is(await codeOf(p, '--sources', 'thin.a'), n);
  }
});

test.serial(
  "an archive's routine overrides the runtime's, even one that only the runtime calls",
  async (t) => {
    const p = project(t, { 'cases/a.c': returning(42, '#include <kit/io.h>') });
    await archive(
      p,
      'lib.a',
      'int __kit_backtrace(void **b, int m, int s) { return 0; }\n__attribute__((constructor)) void die(void) { __builtin_trap(); }',
    );
    t.is((await p.test([...X64, '--sources', 'lib.a'])).result.signal, 'SIGILL');
  },
);

test.serial(
  'a warm run compiles nothing; a changed compiler or a damaged cache rebuilds',
  async (t) => {
    const p = project(t, { 'cases/a.c': returning(1) });
    const installed = realpathSync(which('clang-19'));
    p.write('llvm/bin/clang', readFileSync(installed), EXECUTABLE);
    p.link('llvm/lib', path.join(installed, '../../lib'));
    // The loader's log shows whether clang has started.
    const env = { LD_DEBUG: 'files', LD_DEBUG_OUTPUT: p.path('../loaded/log') };
    const run = async () => {
      rmSync(p.path('../loaded'), { recursive: true, force: true });
      p.write('../loaded/empty', '');
      const args = [...X64, '--cc', 'llvm/bin/clang', '--cache-dir', 'cache'];
      const { result } = await p.test(args, { env });
      const logs = readdirSync(p.path('../loaded')).map((name) => p.read(`../loaded/${name}`));
      return [result.exitCode, logs.some((log) => log.includes('libclang-cpp'))];
    };
    t.deepEqual(
      [await run(), await run()],
      [
        [1, true],
        [1, false],
      ],
    );
    p.write('llvm/bin/clang', 'rebuilt', { flag: 'a' });
    t.deepEqual(await run(), [1, true]);
    for (const name of readdirSync(p.path('cache/kit-rt-v1')))
      truncateSync(p.path(`cache/kit-rt-v1/${name}`), 70);
    t.deepEqual(
      [await run(), await run()],
      [
        [1, true],
        [1, false],
      ],
    );

    p.write('cache/mine.txt', 'kept');
    t.regex(
      (await p.kit(['cache', 'clear', '--cache-dir', 'cache'])).stdout,
      /^Removed [1-9]\d* entries/,
    );
    t.deepEqual(readdirSync(p.path('cache')), ['mine.txt']);
  },
);

test.serial(
  'a source that is saved during its build is not cached under its old text',
  async (t) => {
    const p = project(t, { 'cases/a.c': returning(1), 'next.c': returning(42) });
    const input = `#include <stdio.h>\n#include <string.h>
      __attribute__((constructor)) static void save(int argc, char **argv) {
        while (*argv && strcmp(*argv, "cases/a.c")) argv++;
        if (*argv) rename("next.c", "cases/a.c");
      }`;
    await execa('gcc', ['-shared', '-xc', '-', '-o', p.path('save.so')], { input });
    const env = { LD_PRELOAD: p.path('save.so') };
    t.is((await p.test(X64, { env })).result.exitCode, 42);
    p.write('cases/a.c', returning(1));
    t.is(await codeOf(p, '--changed'), 1);
  },
);

test.serial('the default folder stays empty when the cache is elsewhere or off', async (t) => {
  const p = project(t, { 'cases/a.c': returning(42) });
  const env = { KIT_RT_CACHE_DIR: undefined, XDG_CACHE_HOME: p.path('default') };
  // kit-rt saves V8's compiled code only into a cache folder that exists, so make one.
  p.write('default/kit-rt/kit-rt-v1/.keep', '');
  const { stdout } = await p.kit(['cache', 'info'], { env });
  t.true(stdout.startsWith(`${p.path('default/kit-rt')}: `), stdout);
  for (const [config, ...args] of [
    [{ cacheDir: 'mine' }],
    [{ cache: false }],
    [{}, '--cache-dir=mine'],
  ]) {
    p.write('kit-rt.json', JSON.stringify(config));
    for (let run = 0; run < 2; run++) await p.test([...X64, ...args], { env });
    t.deepEqual(readdirSync(p.path('default/kit-rt/kit-rt-v1')), ['.keep'], JSON.stringify(config));
  }
});

test("V8's cached code keeps the start of a run that collects much garbage, and is used", async (t) => {
  const p = project(t, {
    'cases/a.c': returning(42),
    'collect.cjs': "process.prependListener('exit', () => gc());",
  });
  const savedCode = async (...nodeArgs) => {
    const args = ['--expose-gc', '--stress-flush-code', ...nodeArgs, cli, 'test', ...X64];
    await execa(process.execPath, args, { cwd: p.root, env: p.env });
    const names = readdirSync(p.env.KIT_RT_CACHE_DIR, { recursive: true });
    const name = names.find((one) => one.includes('/code-'));
    const { size, ino } = statSync(`${p.env.KIT_RT_CACHE_DIR}/${name}`);
    return { size, ino };
  };
  const plain = await savedCode();
  t.deepEqual(await savedCode(), plain);
  rmSync(p.env.KIT_RT_CACHE_DIR, { recursive: true });
  t.true((await savedCode('--require', './collect.cjs')).size > 0.95 * plain.size);
});
