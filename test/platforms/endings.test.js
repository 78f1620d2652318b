import test from 'ava';
import { byName, EXECUTABLE, hosted, returning, verdicts, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const ENDINGS = {
  passes: [returning(42), 'pass'],
  one: [returning(1), 'fail: check 1'],
  zero: [returning(0), 'fail: returned 0, expected 42'],
  like_a_signal: [returning(139), 'fail: check 139'],
  wraps: [returning(42 + 256), 'fail: returned 298, expected 42'],
  wraps_down: [returning(42 - 256), 'fail: returned -214, expected 42'],
  exit_wraps: [
    returning('(kit_exit(554), 42)', '#include <kit/exit.h>'),
    'fail: returned 554, expected 42',
  ],
  hosted_passes: [hosted('return 0;'), 'pass'],
  hosted_42: [hosted('return 42;'), 'fail: check 42'],
  hosted_wraps: [hosted('return 256;'), 'fail: returned 256, expected 0'],
  hosted_exit_wraps: [hosted('exit(512);'), 'fail: returned 512, expected 0'],
  hosted_quick_wraps: [hosted('_exit(-256);'), 'fail: returned -256, expected 0'],
  closes_everything: [
    hosted('for (int fd = 0; fd < 1024; fd++) close(fd); return 256;'),
    'fail: returned 256, expected 0',
  ],
  raw_exit: [hosted('syscall(SYS_exit_group, 0); return 1;', '#include <sys/syscall.h>'), 'pass'],
  child_fails_first: [
    hosted('if (!fork()) exit(9); wait(0); return 0;', '#include <sys/wait.h>'),
    'pass',
  ],
  real_time: [hosted('raise(SIGRTMIN + 3); return 0;'), 'crash: a real-time signal'],
  real_time_at_exit: [
    hosted('atexit(die); return 0;', 'int raise(int); static void die(void) { raise(40); }'),
    'crash: a real-time signal',
  ],
};

for (const tuple of ['aa64', 'x64', 'rv64']) {
  test.serial(`every ending gets its verdict on ${tuple}`, async (t) => {
    const entries = Object.entries(ENDINGS);
    const p = project(
      t,
      Object.fromEntries(entries.map(([name, [source]]) => [`cases/${name}.c`, source])),
    );
    const { results, exitCode } = await p.test(['--tuple', tuple]);
    t.deepEqual(
      verdicts(results),
      Object.fromEntries(entries.map(([name, [, verdict]]) => [name, verdict])),
    );
    t.is(byName(results, 'wraps').exitCode, 298);
    t.is(exitCode, 1);
  });
}

test.serial(
  'a case gets a clean environment, closed input and an empty folder of its own',
  async (t) => {
    const body = `extern char **environ;
    if (environ[0]) return 1;
    if (getchar() != EOF) return 2;
    if (access("litter", F_OK) == 0) return 3;
    return fopen("litter", "w") ? 0 : 4;`;
    const p = project(t, {
      'cases/a.c': hosted(body),
      'cases/b.c': hosted(body),
      'cases/c.c': hosted('return 5;'),
      'trap/stdio.h': '#error CPATH reached the compiler',
    });
    const env = { QEMU_VERSION: '1', QEMU_GDB: 'socket', CPATH: p.path('trap') };
    const { results } = await p.test([...X64, '--repeat', '2'], {
      env,
      stdin: 'pipe',
      input: 'typed',
    });
    t.deepEqual(verdicts(results), { a: 'pass', b: 'pass', c: 'fail: check 5 on run 1 of 2' });
  },
);

test.serial("a failure of the emulator is an error, not the case's check", async (t) => {
  const p = project(t, {
    'cases/one.c': returning(1, '// kit: exit 1'),
    'cases/known.c': returning(1, '// kit: xfail known'),
    'cases/hosted.c': hosted('return 0;'),
  });
  for (const script of ['exit 1', 'exit 0', 'exit 42']) {
    p.write('bin/qemu-x86_64', `#!/bin/sh\n${script}\n`, EXECUTABLE);
    const { results, exitCode } = await p.test(X64, {
      env: { PATH: `${p.path('bin')}:${process.env.PATH}` },
    });
    t.deepEqual(
      results.map((one) => one.status),
      ['error', 'error', 'error'],
      script,
    );
    t.is(exitCode, 2);
  }
  const { result, exitCode } = await p.test([...X64, '--cpu', 'no-such-cpu']);
  t.regex(`${result.status}: ${result.message}`, /^error: .*unable to find CPU model/);
  t.is(exitCode, 2);
});

test.serial('a flood keeps its start and its end, in little memory', async (t) => {
  const flood =
    'static char page[65536]; memset(page, 46, sizeof page); puts("first"); fflush(stdout);';
  const p = project(t, {
    'cases/ends.c': hosted(
      `${flood} for (int i = 0; i < 4000; i++) write(1, page, sizeof page); puts("last"); return 3;`,
    ),
    'cases/endless.c': hosted(
      `${flood} for (;;) write(1 + (page[0]++ & 1), page, sizeof page);`,
      '// kit: timeout 2s',
    ),
    'peak.cjs':
      "process.on('exit', () => require('fs').writeFileSync('peak', `${process.resourceUsage().maxRSS}`));",
  });
  const { results } = await p.test(X64, {
    env: { NODE_OPTIONS: `--require ${p.path('peak.cjs')}` },
  });
  t.deepEqual(verdicts(results), { ends: 'fail: check 3', endless: 'timeout: timed out after 2s' });
  t.regex(
    byName(results, 'ends').stdout,
    /^first\n\.+\n\[\.\.\. \d{9} bytes cut \.\.\.\]\n\.+last\n$/,
  );
  t.true(Number(p.read('peak')) < 200 * 1024, `${p.read('peak')} KB`);
});

test.serial('a case that kills its launcher is an error, and the next one runs', async (t) => {
  const p = project(t, {
    'cases/a.c': hosted('kill(getppid(), SIGKILL); return pause();'),
    'cases/b.c': hosted('return 0;'),
  });
  const { results, exitCode } = await p.test([...X64, '-j1']);
  t.like(results, [{ status: 'error' }, { status: 'pass' }]);
  t.is(exitCode, 2);
});

test.serial('a case gets four descriptors, default signals and its own input', async (t) => {
  const body = `for (int fd = 4; fd < 64; fd++) if (fcntl(fd, F_GETFD) >= 0) return 1;
    for (int number = 1; number < 32; number++) if (signal(number, SIG_DFL) == SIG_IGN) return 2;
    return fopen("/dev/stdout", "w") && getchar() == EOF && !getenv("A") ? 0 : 3;`;
  const p = project(t, {
    'cases/a.c': hosted('return 0;', '// kit: stdin "unread"\n// kit: env A=1'),
    'cases/b.c': hosted(body, '#include <fcntl.h>'),
  });
  t.deepEqual(verdicts((await p.test([...X64, '-j1'])).results), { a: 'pass', b: 'pass' });
});
