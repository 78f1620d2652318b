// Tools and libraries that are not where Debian puts them, or not there at all.
import test from 'ava';
import { resolveSettings } from '../../runner/config/resolve.ts';
import { which } from '../../runner/host/process/which.ts';
import { tupleFlagsOf } from '../../runner/model/tuple.ts';
import { linkersFor } from '../../runner/toolchain/candidates.ts';
import { EXECUTABLE, hosted, returning, verdicts } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { CLANG, linkCommandsExcept, llvm, majorOf, qemuFor } from '../helpers/tools.js';

/** Gives the options of a run whose only clang is a script that adds these flags to the real one. */
function withClang(p, flags, hidden = /^clang/) {
  p.write('bin/clang', `#!/bin/sh\nexec ${which(CLANG)} ${flags} "$@"\n`, EXECUTABLE);
  return { env: { PATH: linkCommandsExcept(hidden, p.path('bin')) } };
}

test.serial('tools of any name and place need no package, and doctor says only that', async (t) => {
  const p = project(t);
  for (const tool of ['ld.lld', 'llvm-symbolizer']) p.link(`bin/${tool}`, which(llvm(tool)));
  p.link('bin/qemu-riscv32', qemuFor('riscv32'));
  const options = withClang(p, '', /^(clang|llvm-|ld\.lld|qemu-|apt|dpkg)/);
  const doctor = await p.kit(['doctor', '--tuple', 'rv32'], options);
  t.regex(doctor.stdout, /qemu-riscv32 version.*\n\nEvery probe passed/);
  t.is((await p.kit(['setup', '--tuple', 'rv32'], options)).all, 'Nothing to install for rv32.');
});

test.serial("a clang whose own sysroot is broken builds with the system's", async (t) => {
  const p = project(t, {
    'cases/a.c': hosted(''),
    'root/usr/lib/libc.a': 'GROUP ( /missing/libc.a )',
  });
  const options = withClang(p, `--sysroot=${p.path('root')}`);
  const { result, all } = await p.test(['--tuple', 'x64'], options);
  t.is(result.status, 'pass', all);
  t.regex(result.commands[0], / --sysroot=\/ /);
});

test.serial('without an optional glibc or its linker, hosted cases skip', async (t) => {
  const p = project(t, {
    'kit-rt.json': JSON.stringify({
      toolchains: { bare: { extends: 'ppc64', flags: '--gcc-toolchain=empty' } },
    }),
    'empty/README': '',
    'cases/free.c': returning(42),
    'cases/hosted.c': hosted(''),
  });
  const env = { PATH: linkCommandsExcept(/^powerpc64-/, p.path('bin')) };
  for (const tuple of ['bare', 'ppc64']) {
    const { results, exitCode } = await p.test(['--tuple', tuple], { env });
    t.is(verdicts(results).free, 'pass');
    t.regex(verdicts(results).hosted, new RegExp(`^skip: .*"kit-rt setup --tuple ${tuple}"`));
    t.is(exitCode, 0);
  }
  const doctor = await p.kit(['doctor', '--tuple', 'ppc64'], { env });
  t.regex(doctor.stdout, /Optional extras:\n {2}GNU ld for powerpc64-linux-gnu: for hosted cases/);
  t.is(doctor.exitCode, 0);
});

test('a tuple that brings its own C library keeps ELFv2 and lld on ppc64', async (t) => {
  const toolchains = { mine: { extends: 'ppc64', traits: 'libc' }, plain: { extends: 'ppc64' } };
  const p = project(t, { 'kit-rt.json': JSON.stringify({ toolchains }) });
  const { tuples } = resolveSettings({ config: p.path('kit-rt.json'), tuples: 'mine,plain' });
  t.deepEqual(
    tuples.map((tuple) => {
      const [linker] = linkersFor({ major: majorOf(CLANG) }, tuple, 'hosted', true);
      return [tupleFlagsOf(tuple, 'hosted').at(-1), linker.kind];
    }),
    [
      ['-mabi=elfv2', 'lld'],
      ['-mabi=elfv1', 'bfd'],
    ],
  );
});
