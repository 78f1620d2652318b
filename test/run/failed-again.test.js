import test from 'ava';
import { existsSync } from 'node:fs';
import { EXECUTABLE, hosted, refused, returning, until, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const ran = ({ results }) => results.map((one) => `${one.case} ${one.tuple}`);

test.serial('--failed keeps the failures that a narrower --failed left out', async (t) => {
  const p = project(t, { 'cases/a.c': returning(1), 'cases/b.c': returning(2) });
  await p.test(['--tuple', 'x64,aa64']);
  for (const name of 'ab') p.write(`cases/${name}.c`, returning(42));
  t.is((await p.test(['--failed', '--filter', '/a'])).exitCode, 0);
  t.deepEqual(ran(await p.test(['--failed', ...X64])), ['cases/b x64']);
  t.deepEqual(ran(await p.test(['--failed'])), ['cases/b aa64']);
  refused(t, await p.kit(['test', '--failed']), /had no failures/);
});

test.serial('--failed keeps the failures of a run that was interrupted or killed', async (t) => {
  const p = project(t, { 'cases/a.c': returning(1) });
  const mark = p.path('reached');
  p.write('cc', `#!/bin/sh\n: > "${mark}.cc"\nexec sleep 60\n`, EXECUTABLE);
  const stop = async (args, file, signal) => {
    const run = p.kit(['test', '--failed', ...args]);
    await until(() => existsSync(file), file);
    process.kill(run.pid, signal);
    await run;
  };
  await p.test(X64);
  await stop(['--cc', './cc'], `${mark}.cc`, 'SIGINT');
  p.write('cases/a.c', hosted(`fopen("${mark}", "w"); pause();`));
  await stop([], mark, 'SIGKILL');
  p.write('cases/a.c', returning(42));
  t.deepEqual(ran(await p.test(['--failed'])), ['cases/a x64']);
});

test.serial("a project's failed build is forgotten only once all its tests have run", async (t) => {
  const p = project(t, {
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.16)
project(p C)
enable_testing()
add_executable(t t.c)
add_test(a t)
add_test(b t)`,
    't.c': 'broken',
  });
  await p.test([...X64, '--cmake', '.']);
  p.write('t.c', 'int main(void) { return 0; }');
  t.deepEqual(ran(await p.test(['--failed', '--filter', 'a'])), ['a x64']);
  t.true(ran(await p.test(['--failed'])).includes('b x64'));
  refused(t, await p.kit(['test', '--failed']), /had no failures/);
});
