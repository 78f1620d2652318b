import test from 'ava';
import { byId } from '../helpers/build-systems.js';
import { EXECUTABLE } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { CLANG, qemuFor } from '../helpers/tools.js';

/** Runs some bundled cases with a tool that gives another version than its own. */
async function statusesWith(t, tuple, filter, tool, real, version) {
  const p = project(t);
  const script = `#!/bin/sh\n[ "$1" = --version ] && echo "${version}" && exit\nexec ${real} "$@"\n`;
  p.write(`bin/${tool}`, script, EXECUTABLE);
  const env = { PATH: `${p.path('bin')}:${process.env.PATH}` };
  const { results, exitCode, all } = await p.test(
    ['--bundled', '--tuple', tuple, '--filter', filter],
    { env },
  );
  t.is(exitCode, 0, all);
  return Object.values(byId(results));
}

test.serial('a case that marks a bug fails no run under a qemu that nobody tried', async (t) => {
  // The bug that `fault_cause` marks is not one of x86, so that case still runs.
  const filter = 'syscalls/far_mappings|signals/fault_cause';
  for (const version of ['8.2.2', '11.0.0'])
    t.deepEqual(
      await statusesWith(
        t,
        'x86',
        filter,
        'qemu-i386',
        qemuFor('i386'),
        `qemu-i386 version ${version}`,
      ),
      ['pass', 'skip'],
    );
});

test.serial('nor with such a clang', async (t) => {
  t.deepEqual(
    await statusesWith(t, 'x86', 'softfloat/quad_addition', 'clang', CLANG, 'clang version 21.1.0'),
    ['skip'],
  );
});
