import test from 'ava';
import { rmSync, utimesSync } from 'node:fs';
import { EXECUTABLE, hosted, refused, returning, verdicts, X64 } from '../helpers/cases.js';
import { archive } from '../helpers/libraries.js';
import { project } from '../helpers/project.js';
import { CLANG, majorOf, OTHER_CLANG } from '../helpers/tools.js';

const LEVELS = [...X64, '--opt', '0,2'];
const byLevel = (atO0, atO2) => hosted(`\n#ifdef __OPTIMIZE__\n${atO2}\n#else\n${atO0}\n#endif\n`);

test.serial(
  'a variant that a narrowed run leaves out must still agree to an --update',
  async (t) => {
    const p = project(t, {
      'cases/a.c': byLevel('puts("right");', 'puts("wrong");'),
      'cases/a.expected': 'right\n',
    });
    await p.test(LEVELS);
    for (const args of [['--failed'], [...LEVELS, '--changed'], [...LEVELS, '--shard', '2/2']]) {
      t.is((await p.kit(['test', ...args, '--update'])).exitCode, 1, args.join(' '));
      t.is(p.read('cases/a.expected'), 'right\n');
      t.like(p.report().results, [{ variant: 'O2', status: 'fail', updated: undefined }]);
    }

    p.write('cases/a.c', hosted('puts("new");'));
    t.is((await p.kit(['test', ...LEVELS, '--shard', '2/2', '--update'])).exitCode, 0);
    t.is(p.read('cases/a.expected'), 'new\n');
  },
);

test.serial('--update leaves a file alone when any variant does not end well', async (t) => {
  const endings = { fails: 'return 3;', crashes: 'abort();', broken: 'gone;' };
  const p = project(t);
  for (const [name, ending] of Object.entries(endings)) {
    p.write(`cases/${name}.c`, byLevel(`puts("new"); ${ending}`, 'puts("new");'));
    p.write(`cases/${name}.expected`, 'old\n');
  }
  const { exitCode, results } = await p.test([...LEVELS, '--update']);
  t.is(exitCode, 1);
  for (const name of Object.keys(endings)) {
    t.is(p.read(`cases/${name}.expected`), 'old\n');
    const atO2 = results.find((one) => one.case === `cases/${name}` && one.variant === 'O2');
    t.regex(atO2.hint, /not updated, because x64 O0 did not end well/);
  }
});

test.serial('--failed keeps the compiler and the flags, from any folder', async (t) => {
  const p = project(t, {
    'kit-rt.json': '{}',
    'cases/a.c': returning('FROM_CC + FROM_FLAG + FROM_HEADER', '#include <n.h>'),
    'inc/n.h': '#define FROM_HEADER 4',
  });
  p.write('mine/clang-19', '#!/bin/sh\nexec clang-19 -DFROM_CC=1 "$@"\n', EXECUTABLE);
  await p.test([...X64, '--cc', './mine/clang-19', '--cflags=-DFROM_FLAG=2', '-I', 'inc']);
  for (const cwd of [p.root, p.path('cases')]) {
    t.is((await p.kit(['test', '--failed'], { cwd })).exitCode, 1);
    t.deepEqual(verdicts(p.report().results), { a: 'fail: check 7' });
  }
});

test.serial('merge refuses shards of different sources, headers, flags or libraries', async (t) => {
  const files = {
    'cases/a.c': returning('A + n()', '#include "a.h"\nint n(void);'),
    'cases/a.h': '#define A 42',
    'cases/b.c': returning('42 + n()', `int n(void);\n/*${' '.repeat(2 ** 21)}*/`),
  };
  const p = project(t, files);
  const library = (body) => archive(p, 'libn.a', `int n(void) { ${body} }`);
  const shard = (index, ...args) =>
    p.kit([
      'test',
      ...X64,
      '--ldflags=-L. -ln',
      ...args,
      `--shard=${index}/2`,
      `--out=in/${index}`,
    ]);
  const merge = () => p.kit(['merge', 'in']);
  const isForeign = async (what) => {
    const { exitCode, all } = await merge();
    t.is(exitCode, 2, what);
    t.regex(all, /is foreign/);
  };
  await library('return 0;');
  await shard(1);

  for (const file of Object.keys(files)) utimesSync(p.path(file), 1, 1);
  await shard(2);
  t.is((await merge()).exitCode, 0);

  for (const file of ['cases/a.h', 'cases/b.c']) {
    p.write(file, `${files[file]}\n`);
    await shard(2);
    await isForeign(file);
    p.write(file, files[file]);
  }
  await shard(2, '--cflags=-DOTHER');
  await isForeign('flags');
  await library('volatile int zero = 0; return zero;');
  await shard(2);
  await isForeign('library');
});

test.serial('equal checkouts merge wherever they are, unless embedded bytes differ', async (t) => {
  const p = project(t);
  const embeds = 'extern char n; __asm__(".data\\nn: .incbin \\"cases/byte\\"\\n.text");';
  for (const checkout of ['1', '2']) {
    for (const folder of ['near', 'far']) p.write(`${checkout}/${folder}/${folder}.h`, '');
    p.write(`${checkout}/t/cases/a.c`, returning('n', embeds));
    p.write(`${checkout}/t/cases/b.c`, returning(42, '#include <near.h>\n#include <far.h>'));
    p.write(`${checkout}/t/cases/byte`, '*');
  }
  const shard = (index) => {
    const flags = ['-I', '../near', `--cflags=-I${p.path(`${index}/far`)}`];
    const args = [...X64, ...flags, `--shard=${index}/2`, `--out=${p.path(`in/${index}`)}`];
    return p.kit(['test', ...args], { cwd: p.path(`${index}/t`) });
  };
  await Promise.all([shard(1), shard(2)]);
  t.is((await p.kit(['merge', 'in'])).exitCode, 0);
  p.write('2/t/cases/byte', 'x');
  await shard(2);
  t.regex((await p.kit(['merge', 'in'])).all, /is foreign.*cases\/byte differs/);
});

test.serial('--failed after a merge takes the flags of the run that failed', async (t) => {
  const p = project(t, { 'cases/a.c': returning('N'), 'cases/b.c': returning('N') });
  const part = (name, n) =>
    p.kit(['test', `cases/${name}.c`, ...X64, `--cflags=-DN=${n}`, '--out', `in/${name}`]);
  const failedAfterMerge = async () => {
    await p.kit(['merge', 'in']);
    return p.kit(['test', '--failed']);
  };
  await part('a', 42);
  await part('b', 7);
  await failedAfterMerge();
  t.deepEqual(verdicts(p.report().results), { b: 'fail: check 7' });
  await part('a', 6);
  refused(t, await failedAfterMerge(), /runs with different flags/);
});

test.serial('--failed says when a failure has gone, or meets another compiler', async (t) => {
  const p = project(t, { 'cases/a.c': returning(1), 'cases/b.c': returning(1) });
  p.write('bin/clang', `#!/bin/sh\nexec ${OTHER_CLANG} "$@"\n`, EXECUTABLE);
  await p.test(X64, { env: { PATH: `${p.path('bin')}:${process.env.PATH}` } });
  rmSync(p.path('cases/b.c'));
  const { stderr } = await p.kit(['test', '--failed']);
  t.regex(stderr, /cases\/b\.c failed in the last run/);
  const [before, now] = [OTHER_CLANG, CLANG].map(majorOf);
  t.regex(stderr, new RegExp(`failed with .*version ${before}.*now built with .*version ${now}`));
});

test.serial('--update --retries writes only what every attempt prints', async (t) => {
  const p = project(t, { 'cases/steady.c': hosted('puts("new");') });
  const counting = (name, format) =>
    hosted(
      `FILE *log = fopen("${p.path(name)}", "a"); fputc(0, log); long run = ftell(log); printf(${format}, run);`,
    );
  p.write('cases/once.c', counting('once', 'run == 1 ? "%ld\\n" : "old\\n"'));
  p.write('cases/varies.c', counting('varies', '"%ld\\n"'));
  const names = ['once', 'steady', 'varies'];
  for (const name of names) p.write(`cases/${name}.expected`, 'old\n');
  const { results } = await p.test([...X64, '--update', '--retries', '2']);
  t.like(results, [{ status: 'flaky' }, { status: 'pass' }, { status: 'fail' }]);
  t.regex(results[2].hint, /from one run to the next/);
  t.deepEqual(
    names.map((name) => p.read(`cases/${name}.expected`)),
    ['old\n', 'new\n', 'old\n'],
  );
});
