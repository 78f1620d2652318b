import test from 'ava';
import { execa } from 'execa';
import { existsSync, readdirSync } from 'node:fs';
import { cmakeProject } from '../helpers/build-systems.js';
import {
  EXECUTABLE,
  hosted,
  processesNaming,
  refused,
  returning,
  until,
  verdicts,
  X64,
} from '../helpers/cases.js';
import { cli, project } from '../helpers/project.js';

function leftNothing(t, p) {
  t.deepEqual(processesNaming(p.tmp), []);
  t.deepEqual(readdirSync(p.tmp), []);
}

test.serial('forks, daemons, hangs and crashes leave no process, core or folder', async (t) => {
  const p = project(t, {
    'cases/forks.c': hosted('if (!fork()) sleep(600); return 0;'),
    'cases/daemon.c': hosted('if (!fork()) { setsid(); sleep(600); } usleep(200000); return 0;'),
    'cases/masked.c': hosted(
      'sigset_t all; sigfillset(&all); sigprocmask(SIG_BLOCK, &all, 0); fork(); for (;;) pause();',
      '// kit: timeout 1s',
    ),
    'cases/crashes.c': returning('*(volatile int *)0'),
    'cases/moves.c': hosted('if (chdir(argv[1])) return 1; abort();'),
  });
  p.write('cases/moves.c', `// kit: args ${p.root}\n${p.read('cases/moves.c')}`);
  const withCores = [
    '-c',
    'ulimit -c "$(ulimit -Hc)"; exec "$@"',
    'sh',
    process.execPath,
    cli,
    'test',
    '--tuple',
    'aa64',
  ];
  await execa('sh', withCores, { cwd: p.root, env: p.env, reject: false });
  t.deepEqual(verdicts(p.report().results), {
    forks: 'pass',
    daemon: 'pass',
    masked: 'timeout: timed out after 1s',
    crashes: 'crash: SIGSEGV',
    moves: 'crash: SIGABRT',
  });
  await until(() => processesNaming(p.tmp).length === 0, 'the killed daemon to go');
  leftNothing(t, p);
  t.deepEqual(readdirSync(p.root), ['cases', 'results']);
});

/** Starts a run in which one case has passed and another, with a fork, hangs. */
async function startHanging(t) {
  const p = project(t, { 'cases/a.c': hosted('return 0;') });
  p.write(
    'cases/b.c',
    hosted(`fork(); fopen("${p.path('hanging')}", "w"); for (;;) pause();`, '// kit: timeout 10m'),
  );
  const run = p.kit(['test', ...X64]);
  t.teardown(() => run.kill());
  let printed = '';
  run.stdout.on('data', (chunk) => (printed += chunk));
  await until(() => existsSync(p.path('hanging')) && printed.includes('PASS'), 'the cases');
  // `leftNothing` proves something only if a live run shows in both places where it looks.
  t.not(processesNaming(p.tmp).length, 0);
  t.not(readdirSync(p.tmp).length, 0);
  return { p, run };
}

for (const [signal, status] of [
  ['SIGINT', 130],
  ['SIGTERM', 143],
]) {
  test.serial(`${signal} keeps the finished results and leaves nothing`, async (t) => {
    const { p, run } = await startHanging(t);
    process.kill(run.pid, signal);
    t.is((await run).exitCode, status);
    t.like(p.report(), { complete: false, results: [{ status: 'pass' }, { status: 'cancelled' }] });
    t.regex(p.read('results/junit.xml'), /<error /);
    leftNothing(t, p);
  });
}

test.serial('an emulator does not outlive a killed runner', async (t) => {
  const { p, run } = await startHanging(t);
  process.kill(run.pid, 'SIGKILL');
  await run;
  await until(
    () => processesNaming(p.tmp).length + readdirSync(p.tmp).length === 0,
    'the supervisor',
  );
  t.false(p.report().complete);
});

test.serial('a hung compiler has a deadline', async (t) => {
  const p = project(t, { 'cases/hangs.c': returning(42), 'cases/fine.c': returning(42) });
  // The compiler's child has the scratch path as an argument, so that `leftNothing` can find it.
  const hang = `sh -c 'sleep 600; :' "${p.tmp}"`;
  p.write(
    'cc',
    `#!/bin/sh\ncase "$*" in *hangs.c*) ${hang};; esac\nexec clang-19 "$@"\n`,
    EXECUTABLE,
  );
  await p.test([...X64, '--cc', './cc', '--filter', 'fine']);
  const { results } = await p.test([...X64, '--cc', './cc', '--build-timeout', '3s']);
  t.deepEqual(verdicts(results), {
    fine: 'pass',
    hangs: 'build-error: cc did not finish in 3s (--build-timeout)',
  });
  leftNothing(t, p);
});

test.serial('a folder that cannot be written is a clear error', async (t) => {
  const p = project(t, { 'cases/a.c': returning(42), file: '' });
  refused(t, await p.kit(['test', ...X64, '--out', 'file/results']), /file\/results.*--out/);
  refused(
    t,
    await p.kit(['test', ...X64], { env: { TMPDIR: p.path('file') } }),
    /scratch folder.*TMPDIR/,
  );
  const { exitCode, stderr } = await p.kit(['test', ...X64, '--cache-dir', 'file/cache']);
  t.is(exitCode, 0);
  t.regex(stderr, /^kit-rt: warning: cannot write to the cache[^\n]*$/);
});

/**
 * A library to preload. Once the file `full` exists, any write of `LEAST` bytes or more to the
 * scratch folder fails with ENOSPC.
 */
const FULL_DISK = `#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
ssize_t write(int descriptor, const void *bytes, size_t size) {
  char link[40], file[4096] = "";
  sprintf(link, "/proc/self/fd/%d", descriptor);
  int isScratch = readlink(link, file, sizeof file - 1) > 0 && strstr(file, SCRATCH);
  if (isScratch && size >= LEAST && !access("full", F_OK))
    return errno = ENOSPC, -1;
  return syscall(SYS_write, descriptor, bytes, size);
}`;

async function fullDisk(p, least) {
  p.write('full-disk.c', FULL_DISK);
  const macros = [`-DSCRATCH="${p.tmp}"`, `-DLEAST=${least}`];
  await execa('gcc', ['-shared', '-fPIC', ...macros, 'full-disk.c'], { cwd: p.root });
  return { LD_PRELOAD: p.path('a.out') };
}

test.serial("a full disk is not the case's fault, whatever the compiler says", async (t) => {
  const p = project(t, { 'cases/known.c': returning(42, '// kit: xfail hides nothing') });
  const env = await fullDisk(p, 0);
  p.write(
    'cc',
    '#!/bin/sh\ncase "$*" in *known.c*) : > full; exit 1;; esac\nexec clang-19 "$@"\n',
    EXECUTABLE,
  );
  const { report, exitCode } = await p.test([...X64, '--cc', './cc'], { env });
  t.regex(report.problems[0], /disk is full.*TMPDIR/);
  t.like(report.results, [{ status: 'error' }]);
  t.is(exitCode, 2);
});

test.serial('a disk that is full from the start is named, with the way out', async (t) => {
  const p = project(t, { 'cases/a.c': returning(42), full: '' });
  // Small writes still succeed. The first write to fail
  // is then one made while probing the toolchain.
  const env = await fullDisk(p, 512);
  const { stderr, exitCode } = await p.kit(['test', ...X64], { env });
  t.regex(stderr, /scratch folder.*disk is full.*TMPDIR/);
  t.is(exitCode, 2);
});

test.serial('a limit on the size of files is no failure that an xfail can take', async (t) => {
  const head =
    '// kit: xfail known\n// kit: ldflags -Wl,-z,max-page-size=0x2000000,-z,separate-code';
  const p = project(t, { 'cases/large.c': returning(42, head), 'cases/small.c': returning(42) });
  await p.test([...X64, '--filter', 'small']);
  for (const kilobytes of [2000, 20_000]) {
    const limited = ['-c', `ulimit -f ${kilobytes}; exec "$@"`, 'bash', process.execPath, cli];
    const run = await execa('bash', [...limited, 'test', ...X64], {
      cwd: p.root,
      env: p.env,
      reject: false,
    });
    t.is(run.exitCode, 2);
    t.regex(p.report().problems[0], /file size limit.*ulimit -f/);
  }
});

test.serial("a limit on the size of files is not blamed on a project's build", async (t) => {
  const large = 'add_executable(large large.c)\nadd_test(NAME large COMMAND large)';
  const p = project(t, {
    ...cmakeProject(large),
    'large.c': 'char data[30 << 20] = {1};\nint main(void) { return data[9]; }',
  });
  const limited = ['-c', 'ulimit -f 20000; exec "$@"', 'bash', process.execPath, cli];
  for (const way of [[], ['--plain']]) {
    const args = [...limited, 'test', ...X64, '--cmake', '.', ...way];
    const { exitCode, stderr } = await execa('bash', args, {
      cwd: p.root,
      env: p.env,
      reject: false,
    });
    t.is(exitCode, 2);
    t.regex(stderr, /file size limit.*ulimit -f/);
  }
});

test.serial("a project's test or a compiler that kills its launcher is an error", async (t) => {
  const p = project(t, {
    ...cmakeProject('add_test(NAME kills COMMAND sh -c "kill -KILL $PPID; sleep 600")'),
    'cases/known.c': returning(42, '// kit: xfail known'),
  });
  p.write(
    'cc',
    '#!/bin/sh\ncase "$*" in *known.c*) kill -KILL $PPID;; esac\nexec clang-19 "$@"\n',
    EXECUTABLE,
  );
  for (const args of [
    ['--cmake', '.'],
    ['--cc', './cc'],
  ])
    t.like(await p.test([...X64, ...args]), { exitCode: 2, result: { status: 'error' } });
});

test.serial('a descendant that left the process group ends with its case', async (t) => {
  const p = project(t);
  const leaving = `int pid = fork();
    if (!pid) { setsid(); chdir("/"); execl("/bin/sleep", "sleep", "40", NULL); }
    FILE *file = fopen("${p.path('pid')}", "w"); fprintf(file, "%d", pid); usleep(300000); return 0;`;
  p.write('cases/a.c', hosted(leaving));
  p.write(
    'cases/b.c',
    hosted(`int pid; fscanf(fopen("${p.path('pid')}", "r"), "%d", &pid); return !kill(pid, 0);`),
  );
  t.deepEqual(verdicts((await p.test([...X64, '-j1'])).results), { a: 'pass', b: 'pass' });
});

const STOPS_LAUNCHER = 'for (int parent = getppid();;) kill(parent, SIGSTOP);';

test.serial('a case that stops its launcher ends at its deadline', async (t) => {
  const p = project(t, {
    'cases/a_once.c': hosted('kill(getppid(), SIGSTOP); pause();', '// kit: timeout 1s'),
    'cases/b_always.c': hosted(STOPS_LAUNCHER, '// kit: timeout 1s'),
    'cases/c_next.c': hosted('return 0;'),
  });
  const { results } = await p.test([...X64, '-j1'], { timeout: 120_000, killSignal: 'SIGKILL' });
  t.like(results, [{ status: 'timeout' }, { status: 'timeout' }, { status: 'pass' }]);
  leftNothing(t, p);
});

test.serial('SIGTERM ends a run whose launcher is stopped', async (t) => {
  const p = project(t);
  const body = `kill(getppid(), SIGSTOP); fopen("${p.path('stopped')}", "w"); ${STOPS_LAUNCHER}`;
  p.write('cases/a.c', hosted(body, '// kit: timeout 10m'));
  const run = p.kit(['test', ...X64], { timeout: 120_000, killSignal: 'SIGKILL' });
  await until(() => existsSync(p.path('stopped')), 'the case');
  process.kill(run.pid, 'SIGTERM');
  t.is((await run).exitCode, 143);
  t.like(p.report(), { complete: false, results: [{ status: 'cancelled' }] });
  leftNothing(t, p);
});

test.serial('runs at once share a cold cache and a results folder', async (t) => {
  const p = project(t, { 'cases/a.c': returning('CODE'), 'cases/b.c': returning('CODE + 0') });
  const start = (code, out) =>
    p.kit(['test', ...X64, `--cflags=-DCODE=${code}`, '--cache-dir', 'cache', '--out', out]);
  const runs = await Promise.all([start(42, 'results'), start(42, 'results'), start(7, 'other')]);
  t.deepEqual(
    runs.map((run) => run.exitCode),
    [0, 0, 1],
  );
  t.deepEqual(verdicts(p.report().results), { a: 'pass', b: 'pass' });
  leftNothing(t, p);
});
