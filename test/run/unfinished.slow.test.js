import test from 'ava';
import { existsSync } from 'node:fs';
import { EXECUTABLE, hosted, refused, returning, until, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

function leftNoPass(t, p, what) {
  t.like(p.report(), { complete: false }, what);
  t.deepEqual(p.report().results, []);
  for (const name of ['junit.xml', 'index.html']) t.false(existsSync(p.path(`results/${name}`)));
}

test.serial("a run that is refused withdraws the last run's passing reports", async (t) => {
  const p = project(t, { 'cases/a.c': returning(42), 'other/a.c': '// kit: skipp x' });
  for (const args of [['other'], ['--tuple', 'nothing'], ['--no-such-flag'], ['--cc', './gone']]) {
    await p.test(X64);
    t.is((await p.kit(['test', ...args])).exitCode, 2);
    leftNoPass(t, p, args.join(' '));
  }
  await p.test(X64);
  p.write('kit-rt.json', '{');
  t.is((await p.kit(['test'])).exitCode, 2);
  leftNoPass(t, p, 'a broken config');
});

test.serial("a run that is killed while it plans withdraws the last run's reports", async (t) => {
  const p = project(t, { 'cases/a.c': returning(42) });
  p.write('cc', `#!/bin/sh\n: > "${p.path('asked')}"\nexec sleep 60\n`, EXECUTABLE);
  await p.test(X64);
  const run = p.kit(['test', ...X64, '--cc', './cc']);
  await until(() => existsSync(p.path('asked')), 'the compiler');
  process.kill(run.pid, 'SIGKILL');
  await run;
  leftNoPass(t, p);
});

test.serial('a refused shard or merge leaves nothing that reads as a pass', async (t) => {
  const p = project(t, { 'cases/a.c': returning(42) });
  await p.kit(['test', ...X64, '--out', 'in/x64']);
  t.is((await p.kit(['merge', 'in'])).exitCode, 0);
  await p.kit(['merge', 'in', '--no-such-flag']);
  leftNoPass(t, p);
  await p.kit(['test', '--tuple', 'nothing', '--out', 'in/other']);
  t.is((await p.kit(['merge', 'in'])).exitCode, 2);
});

test.serial('--failed still knows the failures after a run that was refused', async (t) => {
  const p = project(t, { 'cases/a.c': returning(3) });
  await p.test(X64);
  await p.kit(['test', '--tuple', 'nothing']);
  t.is((await p.kit(['test', '--failed'])).exitCode, 1);
  t.like(p.report().results, [{ exitCode: 3 }]);
});

test.serial('a run in which nothing could run exits 2, unless the user skipped it', async (t) => {
  const p = project(t, { 'cases/a.c': hosted('return 0;'), 'cases/b.c': hosted('return 0;') });
  const nothing = await p.test(['--tuple', 'aa64be']);
  t.is(nothing.exitCode, 2);
  t.regex(p.read('results/junit.xml'), /<error /);
  t.regex(nothing.report.problems.join('\n'), /^nothing ran: aa64be runs no hosted cases.*$/);

  for (const index of [1, 2]) {
    const args = ['--tuple', 'aa64be', '--shard', `${index}/2`, '--out', `in/${index}`];
    t.is((await p.kit(['test', ...args])).exitCode, 0);
  }
  t.is((await p.kit(['merge', 'in'])).exitCode, 2);
  t.deepEqual(p.report().problems, nothing.report.problems);

  const some = await p.test(['--tuple', 'aa64be,x64']);
  t.is(some.exitCode, 0);
  t.regex(some.stdout, /nothing ran on aa64be/);

  p.write('mine/a.c', returning(42, '// kit: skip not yet'));
  t.is((await p.test(['mine', ...X64])).exitCode, 0);
});

test.serial('the verdict says so when the bundled suite stood in for missing cases', async (t) => {
  const p = project(t);
  const verdictOf = async (...args) =>
    (await p.kit(['test', '-q', ...X64, '--filter', 'memmove', ...args])).stdout.split('\n').at(-1);
  t.regex(await verdictOf(), /^PASSED.*bundled suite.*your own code/);
  const whenAsked = await verdictOf('--bundled');
  t.regex(whenAsked, /^PASSED/);
  t.notRegex(whenAsked, /your own code/);
});

test.serial('several levels bring a warning if the compile command lacks {opt}', async (t) => {
  const p = project(t, { 'cases/a.c': returning(42) });
  const warningFor = async (level) => {
    const compile = `gcc ${level} -c {input} -o {output}`;
    p.write('kit-rt.json', JSON.stringify({ toolchains: { own: { extends: 'x64', compile } } }));
    return (await p.test(['--tuple', 'own', '--opt', '0,2'])).stderr;
  };
  t.regex(await warningFor(''), /warning: .*\{opt\}/);
  t.is(await warningFor('-O{opt}'), '');
});

test.serial('no case or expected file is dropped in silence', async (t) => {
  const naming = (peer) => returning(1, `// kit: sources ${peer}`);
  const p = project(t, {
    'mutual/a.c': naming('b.c'),
    'mutual/b.c': naming('a.c'),
    'mutual/fine.c': returning(42),
    'dangling/fine.c': returning(42),
    'double/a.c': returning(42),
    'double/a.expected': 'one',
    'double/a.c.expected': '',
  });
  p.link('dangling/more', '../gone');
  refused(t, await p.kit(['test', 'mutual']), /mutual\/a\.c, mutual\/b\.c name each other/);
  refused(t, await p.kit(['test', 'dangling']), /dangling\/more does not lead/);
  refused(t, await p.kit(['test', 'double']), /a\.c\.expected and double\/a\.expected/);
});
