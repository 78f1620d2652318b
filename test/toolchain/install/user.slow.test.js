// Installs a real toolchain from the system's apt sources, and uses it with the system's own hidden.
import test from 'ava';
import { installedFolder } from '../../../runner/host/user-packages.ts';
import { installForUser } from '../../../runner/toolchain/install/user-install.ts';
import { systemWithout } from '../../helpers/apt.js';
import { hosted, verdicts } from '../../helpers/cases.js';
import { SHARED_LIBRARY_PROJECT } from '../../helpers/hosted.js';
import { project } from '../../helpers/project.js';

test("a toolchain in the user's folder builds cases and projects, with stacks", async (t) => {
  const p = project(t, {
    'cases/crash.c': hosted('return *(volatile int *)0;'),
    'cases/strings.cpp': '// kit: hosted\n#include <string>\nint main() { return std::stoi("0"); }',
    ...SHARED_LIBRARY_PROJECT,
  });
  const hidden = /^(clang|llvm-|ld\.lld|qemu-|aarch64-)/;
  const env = { ...systemWithout(hidden, `${p.tmp}/bin`), XDG_DATA_HOME: `${p.tmp}/dé jà` };
  // A compiler always finds the system's libraries, so `setup` would not ask for these.
  const librarySet = ['libgcc-*-dev', 'libc6-dev', 'libstdc++-*-dev'].map(
    (name) => `${name}-arm64-cross`,
  );
  Object.assign(process.env, env);
  await installForUser([{ what: 'glibc', choices: ['libc6-dev-arm64-cross'], librarySet }], {
    yes: true,
    say() {},
  });
  const setup = await p.kit(['setup', '--user', '--tuple', 'aa64'], { env });
  t.is(setup.exitCode, 0, setup.all);

  const { results, result } = await p.test(['cases', '--tuple', 'aa64'], { env });
  t.deepEqual(verdicts(results), { crash: 'crash: SIGSEGV', strings: 'pass' });
  t.like(result.threads[0].frames[0], { function: 'main', file: 'cases/crash.c' });
  t.true(result.commands[0].includes(`--gcc-toolchain=${installedFolder()}/libraries/usr`));

  const built = await p.test(['--cmake', 'project', '--tuple', 'aa64'], { env });
  t.like(built.result, { threads: [{ frames: [{ function: 'length_plus' }] }] }, built.all);
});
