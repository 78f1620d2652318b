import test from 'ava';
import { execa } from 'execa';
import { existsSync } from 'node:fs';
import { project } from '../../helpers/project.js';
import { abiIn, rerun } from './helpers.js';

const GCC_TWICE = ['--cc', 'gcc', '--cc', 'gcc', '--tuple', 'x64', '--count', '12'];

test.serial('a planted difference becomes one small case that fails for that reason', async (t) => {
  const p = project(t, {
    'results/abi/notes.c': 'mine',
    'results/abi/copy.c': '/* Found by kit-rt abi on x64 */',
    'results/abi/x64-enum-layout.c': '/* Found by kit-rt abi, and edited */',
  });
  const { exitCode, findings, stdout } = await abiIn(p, [
    ...GCC_TWICE,
    '--peer-cflags=-fshort-enums',
  ]);
  t.is(exitCode, 1);
  t.like(findings, [
    {
      case: 'abi/x64-enum-layout',
      status: 'fail',
      message: 'the size of enum small is 4 with gcc and 1 with gcc -fshort-enums',
    },
  ]);
  t.is(findings.length, 1);
  t.like(findings[0].pair, [
    { file: 'results/abi/x64-enum-layout.c', compiler: 'gcc' },
    { file: 'results/abi/x64-enum-layout.peer.c', compiler: 'gcc -fshort-enums' },
  ]);
  t.true(stdout.includes('compiled with gcc -fshort-enums: results/abi/x64-enum-layout.peer.c'));
  const asked = await execa('gcc', ['-fsyntax-only', '-xc', '-'], {
    input: '_BitInt(7) x;',
    reject: false,
  });
  t.is(stdout.includes('left out _BitInt, which gcc lacks'), asked.failed);
  t.regex(p.read('results/junit.xml'), /x64-enum-layout[^]*message="the size of enum/);
  t.is(p.read('results/abi/notes.c'), 'mine');
  t.true(existsSync(p.path('results/abi/copy.c')));
  t.is(p.read('results/abi/x64-enum-layout-kept-1.c'), '/* Found by kit-rt abi, and edited */');
  t.is((await rerun(p, findings[0])).exitCode, 1);
  p.write('cases/own.c', 'int test_main(void) { return 42; }');
  const listed = await p.kit(['list', '.', '--tuple', 'x64', '--exclude', 'notes']);
  t.regex(listed.stdout, /cases\/own/);
  t.notRegex(listed.stdout, /enum-layout/);
  const mended = await p.kit(['test', '--failed', '--peer-cflags=']);
  t.is(mended.exitCode, 0, mended.all);
  t.like(p.report().results, [{ case: 'abi/x64-enum-layout', status: 'pass' }]);
});

test.serial('a run that can check nothing exits 2, and says why', async (t) => {
  const p = project(t);
  const refusals = [
    [[], /abi crosses two compilers, and none are named/],
    [[...GCC_TWICE, '--count', '0'], /--count: /],
    [
      ['--cc', 'tcc', '--tuple', 'rv64'],
      /nothing can run: tcc does not target riscv64.*Choose a --tuple/,
    ],
  ];
  for (const [args, message] of refusals) {
    const { exitCode, stderr } = await p.kit(['abi', ...args]);
    t.regex(stderr, message);
    t.is(exitCode, 2);
  }
});
