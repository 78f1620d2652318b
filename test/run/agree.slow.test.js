import test from 'ava';
import { execa } from 'execa';
import { cpSync } from 'node:fs';
import { refused, X64 } from '../helpers/cases.js';
import { AGREE, byLevel, printing, statuses } from '../helpers/levels.js';
import { project, repoRoot } from '../helpers/project.js';

test.serial('--changed trusts only a pass against the same variants', async (t) => {
  const p = project(t, { 'cases/a.c': printing('one', 'one', 'two') });
  await p.test([...X64, '--opt', '0,2', '--changed']);
  for (const level of ['0', '2']) {
    const { stdout } = await p.test([...X64, '--opt', level, '--agree', '--changed']);
    t.regex(stdout, /PASSED.*--agree compared nothing for 1 case/);
  }
  t.is(statuses(await p.test([...X64, '--opt', '0,2', '--agree', '--changed'])), 'fail fail');
  await p.test([...X64, '--opt', '0,1', '--agree', '--changed']);
  t.is((await p.test([...X64, '--opt', '0,1', '--agree', '--changed'])).report.unchanged, 2);
});

test.serial(
  'merge finds the majority of all the shards, and refuses to do without one',
  async (t) => {
    const p = project(t, { 'cases/a.c': printing('right', 'right', 'wrong') });
    const run = (out, args) => p.kit(['test', ...args, '--out', out]);
    const merge = (...folders) => p.kit(['merge', ...folders]);
    // The first shard has O0 and O2, and so no majority. The second has O1.
    for (const changed of [[], ['--changed']]) {
      t.is((await run('parts/1', [...AGREE, '--shard', '1/2', ...changed])).exitCode, 1);
      const { stdout } = await run('parts/2', [...AGREE, '--shard', '2/2', ...changed]);
      t.regex(stdout, /PASSED.*compared only this shard/);
      t.is((await merge('parts')).exitCode, 1);
      t.is(statuses(p.report()), 'pass pass fail');
      t.deepEqual(
        p.report().results.map(({ diff }) => diff?.includes('\n-right\n+wrong\n')),
        [undefined, undefined, true],
      );
    }

    const [o0, o2] = ['0', '2'].map((level) => [...X64, '--opt', level]);
    await run('o0', [...o0, '--agree']);
    await run('o2', [...o2, '--agree']);
    t.is((await merge('o0', 'o2')).exitCode, 1);
    await run('o2', [...o2, '--agree', '--changed']);
    t.like(await merge('o0', 'o2'), { exitCode: 2 });
    t.regex(p.report().problems[0], /^o2 left programs out/);
    await run('o2', o2);
    t.like(await merge('o0', 'o2'), { exitCode: 2 });
    t.regex(p.report().problems[0], /^o2 ran without --agree/);
  },
);

test.serial('a disagreement can be a known failure', async (t) => {
  const p = project(t, { 'cases/a.c': printing('right', 'right', 'wrong') });
  const known = [...AGREE, '--known', 'known.txt'];
  t.is(statuses(await p.test([...known, '--update-known'])), 'pass pass xfail');
  t.is(statuses(await p.test(known)), 'pass pass xfail');
  p.write('cases/a.c', printing('right', 'right', 'right'));
  t.is(statuses(await p.test(known)), 'pass pass xpass');
  refused(t, await p.kit(['test', ...known, '--update-known', '--shard', '1/2']), /Drop --shard/);
});

test.serial('all of the output counts, and only of programs that end well', async (t) => {
  const long = (middle) => `printf("%200000s\\n${middle}\\n%200000s\\n", "", "");`;
  const p = project(t, {
    'kit-rt.json': '{ "agree": true, "tuples": "x64", "opt": [0, 1, 2], "repeat": 2 }',
    'cases/bytes.c': byLevel('putchar(0xfe);', 'putchar(0xff);', 'putchar(0xfe);'),
    'cases/failing.c': byLevel('puts("x"); return 3;', 'puts("x"); return 3;', 'puts("y");'),
    'cases/long.c': byLevel(long('a'), long('a'), long('b')),
    'cases/own.c': printing('one', 'two', 'two'),
    'cases/own.expected': 'one\n',
    'cases/unsteady.c': byLevel('printf("%d", getpid());', '', ''),
  });
  const { results } = await p.test();
  const of = (name) => ({ results: results.filter((one) => one.case === `cases/${name}`) });
  t.deepEqual(['bytes', 'failing', 'long', 'own', 'unsteady'].map(of).map(statuses), [
    'pass fail pass',
    'fail fail pass',
    'pass pass fail',
    'pass fail fail',
    'fail pass pass',
  ]);
  t.regex(of('long').results[2].diff, /\n-a\n\+b\n/);
  t.regex(of('unsteady').results[0].message, /differs from the first run/);
});

test.serial("the docs' csmith recipe passes, and singles out other output", async (t) => {
  const p = project(t);
  cpSync(`${repoRoot}/docs/examples/csmith`, p.root, { recursive: true });
  await execa('./generate.sh', ['2', '3'], { cwd: p.root });
  // With this argument, a program of csmith's prints more than the checksum.
  p.write('cases/3.c', `// kit[s390x+O2]: args 1\n${p.read('cases/3.c')}`);
  const { results } = await p.test(['--tuple', 'x64,s390x']);
  t.is(statuses({ results }), `${'pass '.repeat(7)}fail`);
  t.regex(results[7].diff, /\n\+\.\.\.checksum after hashing/);
});
