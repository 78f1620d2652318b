import test from 'ava';
import { EXECUTABLE, hosted, refused, returning, verdicts, X64 } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';
import { assertFound, faultyCase, faultyCases, FAULTS } from './faults.js';

const UNDEFINED = [...X64, '--sanitize', 'undefined'];
const OVERFLOW = 'volatile int a = 2147483647; a = a + argc;';
const FOUND = "fail: signed integer overflow: 2147483647 + 1 does not fit in 'int'";

test.serial(
  'a finding fails a case that passes without the sanitizer, cached or not',
  async (t) => {
    const p = project(t, {
      ...faultyCases(['misaligned']),
      'cases/allowed.c': `// kit: cflags -fno-sanitize=alignment\n${faultyCase(FAULTS.misaligned[0])}`,
    });
    t.is((await p.test(X64)).exitCode, 0);
    const { results, exitCode } = await p.test([...UNDEFINED, '--changed']);
    t.is(results[0].status, 'pass');
    assertFound(t, results[1]);
    t.is(exitCode, 1);
    assertFound(t, (await p.test(['--failed'])).result);
  },
);

test.serial('nothing that the case does next hides a finding', async (t) => {
  const p = project(t, {
    'cases/aborts.c': hosted(`${OVERFLOW} abort();`, '// kit: signal SIGABRT'),
    'cases/catches.c': hosted(
      `signal(SIGABRT, leave); ${OVERFLOW} return 0;`,
      'void _exit(int); static void leave(int signal) { _exit(0); }',
    ),
    'cases/forks.c': hosted(
      `if (fork() == 0) { ${OVERFLOW} } wait(0); return 77;`,
      '// kit: skip-exit 77\n#include <sys/wait.h>',
    ),
    'cases/traps.c': hosted(
      `if (fork() == 0) { ${OVERFLOW} } wait(0);`,
      '// kit: cflags -fsanitize-trap=undefined\n#include <sys/wait.h>',
    ),
  });
  const { results } = await p.test(UNDEFINED);
  t.deepEqual(verdicts(results), { aborts: FOUND, catches: FOUND, forks: FOUND, traps: FOUND });
});

test.serial('a compiler that adds no checks is refused, and so is an unknown name', async (t) => {
  const p = project(t, {
    'cases/a.c': returning(42),
    'kit-rt.json': JSON.stringify({
      toolchains: {
        deaf: { extends: 'x64', compile: './deaf {cflags} -I{include} -c {input} -o {output}' },
      },
    }),
  });
  p.write('deaf', '#!/bin/sh\nexec gcc "$@" -fno-sanitize=all\n', EXECUTABLE);
  const run = (...args) => p.kit(['test', '--sanitize', ...args]);
  refused(t, await run('undefined', '--tuple', 'deaf'), /on deaf: a planted fault went unnoticed/);
  refused(t, await run('thread'), /"thread" is not a sanitizer/);
  const { exitCode, stdout } = await run('address', ...X64);
  t.is(exitCode, 2);
  t.regex(stdout, /nothing ran: .* only hosted cases/);
});

test.serial("what the compiler's own runtime prints in a pass is shown, with a hint", async (t) => {
  const p = project(t, { 'cases/a.c': hosted(`${OVERFLOW} return 0;`), 'cases/b.c': hosted('') });
  const { results, stdout } = await p.test([
    ...X64,
    '--cc',
    'gcc',
    '--cflags=-fsanitize=undefined',
  ]);
  t.regex(stdout, /a\.c:8:\d+: runtime error: signed integer overflow/);
  t.regex(results[0].hint, /--sanitize undefined/);
  t.like(results[1], { status: 'pass', message: '', hint: undefined });
});
