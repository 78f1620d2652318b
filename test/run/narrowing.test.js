import test from 'ava';
import { utimesSync } from 'node:fs';
import { EXECUTABLE, hosted, returning, verdicts, X64 } from '../helpers/cases.js';
import { archive } from '../helpers/libraries.js';
import { project } from '../helpers/project.js';

const LEVELS = [...X64, '--opt', '0,2'];
const byLevel = (atO0, atO2) => hosted(`\n#ifdef __OPTIMIZE__\n${atO2}\n#else\n${atO0}\n#endif\n`);

test.serial('a variant that a narrowed run leaves out keeps its vote in --update', async (t) => {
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
});

test.serial('--update leaves a file alone when any variant does not end well', async (t) => {
  const endings = { fails: 'return 3;', crashes: 'abort();', broken: 'gone;' };
  const p = project(t);
  for (const [name, ending] of Object.entries(endings)) {
    p.write(`cases/${name}.c`, byLevel(`puts("new"); ${ending}`, 'puts("new");'));
    p.write(`cases/${name}.expected`, 'old\n');
  }
  t.is((await p.test([...LEVELS, '--update'])).exitCode, 1);
  for (const name of Object.keys(endings)) t.is(p.read(`cases/${name}.expected`), 'old\n');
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
