import test from 'ava';
import { byId } from '../helpers/build-systems.js';
import { EXECUTABLE } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { CLANG, CLANGS, majorOf, qemuFor } from '../helpers/tools.js';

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
  // `fault_cause` has no bug on x86, and `far_mappings` has one if the real qemu is old.
  const filter = 'syscalls/far_mappings|signals/fault_cause';
  for (const version of ['8.2.2', '11.0.0']) {
    const said = `qemu-i386 version ${version}`;
    const statuses = await statusesWith(t, 'x86', filter, 'qemu-i386', qemuFor('i386'), said);
    t.regex(statuses.join(' '), /^pass (?:pass|xfail)$/);
  }
});

test.serial('nor with such a clang, whether it has the bug or not', async (t) => {
  for (const clang of [CLANG, CLANGS.at(-1)])
    t.deepEqual(
      await statusesWith(
        t,
        'x86',
        'softfloat/quad_addition',
        'clang',
        clang,
        'clang version 20.1.0',
      ),
      [majorOf(clang) < 21 ? 'xfail' : 'pass'],
    );
});
