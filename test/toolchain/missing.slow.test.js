import test from 'ava';
import { cpSync } from 'node:fs';
import { cmakeProject, actorTest } from '../helpers/build-systems.js';
import { hosted, refused, returning, verdicts } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { linkCommandsExcept } from '../helpers/tools.js';

const PROJECT = cmakeProject(actorTest('a', 'exit 0'));

test.serial('a GCC that is not installed stops the run, and names its package', async (t) => {
  const p = project(t, {
    ...PROJECT,
    'cases/a.c': returning(42),
    'pair/a.c': returning(42),
    'pair/a.peer.c': '',
  });
  const env = { PATH: linkCommandsExcept(/^s390x-linux-gnu-g/, p.path('../bin')) };
  for (const args of [
    ['cases', '--cc', 'gcc'],
    ['--cmake', '.', '--cc', 'gcc'],
    ['pair', '--peer-cc', 'gcc'],
  ])
    refused(
      t,
      await p.kit(['test', '--tuple', 's390x,x64', ...args], { env }),
      /package gcc-s390x-linux-gnu/,
    );
  // Debian has no GCC for rv32.
  const { results, exitCode } = await p.test(['cases', '--tuple', 'x64,rv32', '--cc', 'gcc']);
  t.deepEqual([exitCode, ...results.map(({ status }) => status)], [0, 'pass', 'skip']);
});

const withSysroot = (t, files) =>
  project(t, {
    'kit-rt.json': JSON.stringify({
      tuples: 'mine',
      toolchains: { mine: { extends: 'aa64', sysroot: 'røt 1' } },
    }),
    ...files,
  });

test.serial("the system's glibc never stands in for that of a sysroot", async (t) => {
  const p = withSysroot(t, { ...PROJECT, 'røt 1/README': '', 'a.c': hosted('') });
  for (const args of [
    ['test', 'a.c'],
    ['test', 'a.c', '--cc', 'gcc'],
    ['test', '--cmake', '.'],
    ['toolchain', '--format', 'env'],
  ])
    refused(t, await p.kit(args), /The sysroot .*røt 1 must hold a static C library/);
});

test.serial('a sysroot with a C library and a GCC folder is used alone', async (t) => {
  const p = withSysroot(t, { 'cases/a.c': hosted('return IN_SYSROOT;') });
  const copy = (from, to) =>
    cpSync(from, p.path(`røt 1/${to}`), { recursive: true, verbatimSymlinks: true });
  copy('/usr/aarch64-linux-gnu/include', 'usr/include');
  copy('/usr/aarch64-linux-gnu/lib', 'usr/lib');
  copy('/usr/lib/gcc-cross/aarch64-linux-gnu', 'usr/lib/gcc/aarch64-linux-gnu');
  p.write('røt 1/usr/include/stdio.h', '#define IN_SYSROOT 0\n', { flag: 'a' });
  t.deepEqual(verdicts((await p.test()).results), { a: 'pass' });
});
