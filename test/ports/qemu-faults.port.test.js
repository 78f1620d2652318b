// qemu 7.2 gets each of these wrong by itself. They must come out as they do under a newer one.
import test from 'ava';
import { cmakeLists } from '../helpers/build-systems.js';
import { hosted, verdicts } from '../helpers/cases.js';
import { cli } from '../helpers/project.js';
import { portProject, verdictOf } from './helpers.js';

const DIVIDES = 'volatile int zero = 0; return 7 / zero;';
const childDiesOf = (signal, action) =>
  `int status;\nif (fork() == 0) { ${action} }\nwait(&status);\nreturn WTERMSIG(status) != ${signal};`;
const WAITS = '#include <signal.h>\n#include <sys/wait.h>\n#include <unistd.h>\n';

test.serial('a trap on sparc64 is a crash, and never exit 1', async (t) => {
  const p = portProject(t, {
    'bare.c': `// kit: exit 1\nint test_main(void) { ${DIVIDES} }`,
    'traps.c': hosted('__builtin_trap();', '// kit: exit 1'),
    'muted.c': hosted(
      `sigset_t all; sigfillset(&all); sigprocmask(SIG_BLOCK, &all, 0); close(2); ${DIVIDES}`,
      '// kit: exit 1',
    ),
    'expected.c': hosted(DIVIDES, '// kit: signal SIGFPE'),
    'child.c': hosted(childDiesOf('SIGFPE', DIVIDES), WAITS),
    'prints.c': hosted('return write(2, "twenty-one bytes here", 21) != 21;'),
  });
  const { results } = await p.test(['.', '--tuple=sparc64']);
  t.deepEqual(verdicts(results), {
    bare: 'crash: SIGFPE, expected exit 1',
    child: 'pass',
    expected: 'pass',
    muted: 'crash: SIGFPE, expected exit 1',
    prints: 'pass',
    traps: 'crash: SIGILL, expected exit 1',
  });
  const { threads, hint } = results.find((one) => one.case === 'bare');
  t.true(threads.length > 0 || hint.startsWith('qemu 7.2 cannot deliver a trap'));
});

test.serial("a trap on sparc64 does not pass a project's test that is to fail", async (t) => {
  const p = portProject(t, {
    'a.c': `int main(void) { ${DIVIDES} }`,
    'CMakeLists.txt': cmakeLists(`add_executable(a a.c)
add_test(a a)
set_tests_properties(a PROPERTIES WILL_FAIL ON)`),
  });
  t.regex(verdictOf((await p.test(['--cmake=.', '--tuple=sparc64'])).result), /^crash: SIGFPE/);
});

test.serial('a trap on sparc64 does not pass without ptrace either', async (t) => {
  const p = portProject(t, {
    'a.c': hosted(DIVIDES, '// kit: exit 1'),
    'muted.c': hosted(`close(2); ${DIVIDES}`, '// kit: exit 1'),
    'returns.c': hosted('return 1;', '// kit: exit 1'),
    'shared.c': hosted('exit(1);', '// kit: exit 1\n// kit: link dynamic'),
    'bare.c': '// kit: exit 1\nint test_main(void) { return 1; }',
  });
  // A process can have only one tracer, and here that is the one of `exec`.
  const inner = [process.execPath, cli, 'test', '.', '--tuple=sparc64'];
  const { stdout } = await p.kit(['exec', '--tuple=rv64', '/usr/bin/env', ...inner]);
  t.regex(stdout, /^(?:ERROR .* the emulator failed: Unhandled trap|CRASH .* SIGFPE)/m);
  t.regex(stdout, /^(?:ERROR .* muted +the emulator exited 1|CRASH .* muted +SIGFPE)/m);
  for (const name of ['returns', 'shared', 'bare'])
    t.regex(stdout, RegExp(`^PASS .* ${name} `, 'm'));
});

test.serial("a project's crash keeps its signal if a mapping goes past its file", async (t) => {
  const p = portProject(t, {
    'part.c': '#include <stdlib.h>\nvoid part(void) { abort(); }',
    'aborts.c': 'void part(void);\nint main(void) { part(); }',
    'forks.c': `${WAITS}void part(void);\nint main(void) { ${childDiesOf('SIGABRT', 'part();')} }`,
    'CMakeLists.txt': cmakeLists(`add_library(part SHARED part.c)
foreach(name aborts forks)
  add_executable(\${name} \${name}.c)
  target_link_libraries(\${name} part)
  add_test(\${name} \${name})
endforeach()`),
  });
  const { results } = await p.test(['--cmake=.', '--tuple=aa64-musl']);
  t.deepEqual(verdicts(results), { aborts: 'crash: SIGABRT', forks: 'pass' });
  t.like(results.find((one) => one.case === 'aborts').location, { file: 'part.c', line: 2 });
});

test.serial("a case's crash does too", async (t) => {
  const maps = `int file = open("short", O_RDWR | O_CREAT, 0600);
write(file, "a", 1);
char *start = mmap(0, 1 << 16, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);`;
  const headers = '#include <fcntl.h>\n#include <sys/mman.h>';
  const p = portProject(t, {
    'aborts.c': hosted(`${maps}\nabort();`, headers),
    'reads.c': hosted(`${maps}\nreturn start[1 << 15];`, headers),
  });
  const { results } = await p.test(['.', '--tuple=aa64', '--strace']);
  for (const { strace } of results) t.regex(strace, /mmap/);
  t.deepEqual(verdicts(results), { aborts: 'crash: SIGABRT', reads: 'crash: SIGBUS' });
});

const SINE = `#include <fenv.h>
#include <math.h>
int main(void) {
  volatile double x = 0.5;
  fesetround(FE_UPWARD);
  return fabs(sin(x) - 0.479425538604203) > 1e-15 || fegetround() != FE_UPWARD;
}`;

test.serial('libm works on ppc, however it is linked', async (t) => {
  const p = portProject(t, {
    'static.c': `// kit: hosted\n${SINE}`,
    'dynamic.c': `// kit: hosted\n// kit: link dynamic\n${SINE}`,
    Makefile: `all:
check:
\t$(CC) -static static.c -o static -lm && ./static
\t$(CC) dynamic.c -o dynamic -lm && ./dynamic && ldd dynamic | grep libm.so
`,
  });
  const cases = await p.test(['static.c', 'dynamic.c', '--tuple=ppc']);
  t.deepEqual(verdicts(cases.results), { dynamic: 'pass', static: 'pass' });
  t.is(verdictOf((await p.test(['--make=.', '--tuple=ppc'])).result), 'pass');
});
