import test from 'ava';
import { execa } from 'execa';
import { copyFileSync, mkdirSync, realpathSync, rmSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { EXECUTABLE, hosted, returning, verdicts, X64 } from '../helpers/cases.js';
import { archive } from '../helpers/libraries.js';
import { project } from '../helpers/project.js';

const codesOf = async (p, ...args) =>
  (await p.test([...X64, ...args])).results.map((one) => one.exitCode);

/**
 * Names the cases that `--changed` runs again. It leaves a passing case out only if all of that
 * case's inputs are known.
 */
const rerunOf = async (p, ...args) =>
  Object.keys(verdicts((await p.test([...args, '--changed'])).results));

test.serial('a library is tracked however the linker finds it', async (t) => {
  const using = (ldflags) => returning('n()', `// kit: ldflags ${ldflags}\nint n(void);`);
  const p = project(t, {
    'cases/long_option.c': using('-Wl,--library-path=lib -ln'),
    'cases/passed_on.c': using('-Xlinker -L -Xlinker lib -Xlinker --library=n'),
    'cases/script.c': using('-Llib -lscript'),
    'cases/search_dir.c': using('-Llib -lsearching'),
    'cases/response.c': using('-Wl,@link.rsp'),
    'lib/libscript.a': 'GROUP(libn.a)',
    'lib/libsearching.a': 'SEARCH_DIR(hidden) INPUT(-lhidden)',
    'link.rsp': '-Llib -ln',
  });
  for (const n of [1, 2]) {
    await archive(p, 'lib/libn.a', `int n(void) { return ${n}; }`);
    await archive(p, 'hidden/libhidden.a', `int n(void) { return ${n}; }`);
    t.deepEqual(await codesOf(p), [n, n, n, n, n]);
  }
});

test.serial("a library in the linker's own default folders is tracked", async (t) => {
  const p = project(t, { 'cases/a.c': returning('n()', 'int n(void);') });
  const ldflags = `--ldflags=-fuse-ld=bfd -Wl,--sysroot=${p.path('root')} -lonly_here`;
  await archive(p, 'root/usr/lib/libonly_here.a', 'int n(void) { return 1; }');
  t.deepEqual(await codesOf(p, ldflags), [1]);
  await archive(p, 'root/usr/lib/libonly_here.a', 'int n(void) { return 2; }');
  t.deepEqual(await codesOf(p, ldflags), [2]);
  await archive(p, 'root/usr/local/lib/libonly_here.a', 'int n(void) { return 3; }');
  t.deepEqual(await codesOf(p, ldflags), [3]);
});

test.serial('a new library that shadows an old one is linked', async (t) => {
  const p = project(t, { 'cases/a.c': returning('n()', 'int n(void);') });
  for (const [folder, n] of [
    ['late', 1],
    ['early', 2],
  ]) {
    await archive(p, `${folder}/libn.a`, `int n(void) { return ${n}; }`);
    t.deepEqual(await codesOf(p, '--ldflags=-Learly -Llate -ln'), [n]);
  }
});

for (const cc of ['clang-19', 'gcc']) {
  test.serial(`with ${cc}, a header beside a link is tracked, and so is the link`, async (t) => {
    const p = project(t, {
      'cases/a.c': returning('N', '#include "../inc/api.h"'),
      'real/api.h': '#include "value.h"',
      'real/other.h': '#define N 3',
      'real/value.h': '#define N 99',
    });
    p.link('inc/api.h', '../real/api.h');
    for (const n of [1, 2]) {
      p.write('inc/value.h', `#define N ${n}`);
      t.deepEqual(await codesOf(p, '--cc', cc), [n]);
    }
    p.link('inc/api.h', '../real/other.h');
    t.deepEqual(await codesOf(p, '--cc', cc), [3]);
  });
}

test.serial('a config file that appears beside clang is noticed', async (t) => {
  const p = project(t, {
    'cases/a.c': returning('N', '#ifndef N\n#define N 42\n#endif'),
  });
  const installed = realpathSync((await execa('which', ['clang-19'])).stdout);
  mkdirSync(p.path('llvm/bin'), { recursive: true });
  copyFileSync(installed, p.path('llvm/bin/clang'));
  p.link('llvm/lib', path.join(installed, '../../lib'));
  const codes = () => codesOf(p, '--cc', 'llvm/bin/clang');
  t.deepEqual(await codes(), [42]);
  for (const n of [1, 2]) {
    p.write('llvm/bin/x86_64-unknown-linux-gnu.cfg', `-DN=${n}`);
    t.deepEqual(await codes(), [n]);
  }
});

test.serial('a build is cached if its inputs are known, and only then', async (t) => {
  const p = project(t, {
    'cases/untaken.c': returning(42, '#ifdef X\n#include X\n#endif'),
    'cases/macro.c': returning(42, '#define X "naïve $1 #2.h"\n#include X'),
    'cases/naïve $1 #2.h': '',
    'cases/glibc.c': hosted('return 0;'),
    'cases/streams.cpp': '// kit: hosted\n#include <cstdio>\n#include <new>\nint main() {}',
    'cases/bytes.c': returning(42, '__asm__(".data\\n.incbin \\"cases/bytes.c\\"\\n.text");'),
    'cases/clock.c': returning('sizeof __TIME__ ? 42 : 1'),
  });
  for (const cc of ['clang-19', 'gcc']) {
    t.is((await p.test([...X64, '--cc', cc])).exitCode, 0);
    t.deepEqual(await rerunOf(p, ...X64, '--cc', cc), ['bytes', 'clock'], cc);
  }
});

test.serial(
  "a build by a tuple's own command is never cached, whatever it reports or lists",
  async (t) => {
    const compile = './cc -Iinc -c {input} -o {output}';
    const toolchains = {
      silent: { extends: 'x64', compile },
      unlisted: { extends: 'x64', compile, tools: [] },
      listed: { extends: 'x64', compile, tools: ['inc/n.h'] },
      reporting: { extends: 'x64', compile: `${compile} -MD -MF {depfile}` },
    };
    const p = project(t, {
      'cases/a.c': returning('N', '#include <n.h>'),
      'inc/n.h': '#define N 42',
      'kit-rt.json': JSON.stringify({ tuples: Object.keys(toolchains), toolchains }),
    });
    p.write('cc', '#!/bin/sh\nexec clang-19 "$@"\n', EXECUTABLE);
    t.is((await p.test()).exitCode, 0);
    const changed = async () => (await p.test(['--changed'])).results;
    t.deepEqual((await changed()).length, 4);
    p.write('inc/n.h', '#define N 5');
    t.deepEqual(
      (await changed()).map(({ exitCode }) => exitCode),
      [5, 5, 5, 5],
    );
  },
);

test.serial('what another build of kit-rt cached is not reused', async (t) => {
  const p = project(t, { 'cases/a.c': returning(42) });
  await p.test(X64);
  t.deepEqual(await rerunOf(p, ...X64), []);
  // When it runs from source, kit-rt counts as a different build from the bundle in dist/.
  const api = new URL('../../runner/api.ts', import.meta.url).href;
  const script = `import { run } from '${api}';
    for await (const { type } of run({ tuples: 'x64', changed: true })) console.log(type);`;
  const { stdout } = await execa(
    process.execPath,
    [`--import=${import.meta.resolve('tsx')}`, '--input-type=module', '-e', script],
    { cwd: p.root, env: p.env },
  );
  t.regex(stdout, /case-finished/);
});

for (const cc of ['clang-19', 'gcc']) {
  test.serial(`with ${cc}, a header that was skipped as a repeat is tracked`, async (t) => {
    const once = '#pragma once\n';
    const p = project(t, {
      'cases/copy.c': returning(42, '#include "../inc/v.h"\n#include "../vendor/v.h"'),
      'cases/link.c': returning(42, '#include "real.h"\n#include "alias.h"'),
      'cases/real.h': once,
      'inc/v.h': once,
      'vendor/v.h': once,
    });
    for (const file of ['inc/v.h', 'vendor/v.h']) utimesSync(p.path(file), 1, 1);
    p.link('cases/alias.h', 'real.h');
    t.deepEqual(await codesOf(p, '--cc', cc), [42, 42]);
    p.write('vendor/v.h', '#error broken');
    rmSync(p.path('cases/alias.h'));
    t.deepEqual(await codesOf(p, '--cc', cc), [null, null]);
  });
}

test.serial('a precompiled header that GCC uses is tracked', async (t) => {
  const p = project(t, { 'cases/a.c': returning('N', '#include "n.h"') });
  for (const n of [1, 2]) {
    p.write('cases/n.h', `#define N ${n}`);
    await execa('gcc', ['-g', '-ffreestanding', '-fno-pic', 'cases/n.h'], { cwd: p.root });
    // The header's own text is the same in both runs, so only n.h.gch can give N.
    p.write('cases/n.h', '#define N 99');
    t.deepEqual(await codesOf(p, '--cc', 'gcc'), [n]);
  }
});

test.serial(
  'the last file in a chain of compiler wrappers or response files is tracked',
  async (t) => {
    const compile = 'gcc @outer.rsp -MD -MF {depfile} -c {input} -o {output}';
    const p = project(t, {
      'cases/a.c': returning('N'),
      'outer.rsp': '@inner.rsp',
      'kit-rt.json': JSON.stringify({ toolchains: { own: { extends: 'x64', compile } } }),
    });
    const wrap = (name, command) => p.write(name, `#!/bin/sh\nexec ${command} "$@"\n`, EXECUTABLE);
    wrap('first', p.path('second'));
    wrap('second', './third');
    for (const n of [1, 2]) {
      wrap('third', `clang-19 -DN=${n}`);
      p.write('inner.rsp', `-DN=${n}`);
      t.deepEqual(await codesOf(p, '--tuple', 'own', '--cc', './first'), [n, n]);
    }
  },
);

test.serial('in a flag, .. after a link leads where it does for the linker', async (t) => {
  const p = project(t, { 'cases/a.c': returning('n()', 'int n(void);'), 'far/in/.keep': '' });
  p.link('link', 'far/in');
  await archive(p, 'libn.a', 'int n(void) { return 42; }');
  await archive(p, 'far/libn.a', 'int n(void) { return 1; }');
  t.deepEqual(await codesOf(p, '--ldflags=-Llink/.. -ln'), [1]);
});
