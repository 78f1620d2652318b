import test from 'ava';
import { execa } from 'execa';
import { existsSync } from 'node:fs';
import { refused, returning } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { checkAnswers, coverageIn, lcovCounts, PORTABLE, USES_PORTABLE } from './helpers.js';

const WITH_LIBRARY = { 'src/lib.c': PORTABLE, 'cases/a.c': USES_PORTABLE };
const COVER = ['--coverage', '--sources', 'src/lib.c'];

test('each line gets one of four answers, on every tuple', async (t) => {
  const p = project(t, WITH_LIBRARY);
  const run = await p.test([...COVER, '--tuple', 'all']);
  t.is(run.exitCode, 0, run.all);
  checkAnswers(t, p, Object.keys(WITH_LIBRARY));
  const { tuples, files } = coverageIn(p);
  t.is(tuples.length, 14);
  t.deepEqual(
    files.map(({ path }) => path),
    ['cases/a.c', 'src/lib.c'],
  );
  t.is(lcovCounts(p.read('results/coverage/lcov.info'))['src/lib.c:20'], 14);
  t.like(lcovCounts(p.read('results/coverage/s390x.info')), {
    'src/lib.c:9': 1,
    'src/lib.c:16': undefined,
    'src/lib.c:25': 0,
  });
  t.regex(run.stdout, /^coverage: lines \d+\.\d% \(\d+ of \d+\), functions 100\.0%/m);
  t.regex(run.stdout, /ran nowhere {2}not compiled\n +3 +4 {2}src\/lib\.c/);
});

test('the oldest and the newest clang, and the plain way, give the same lines', async (t) => {
  const p = project(t, WITH_LIBRARY);
  const { stdout } = await execa('sh', ['-c', 'ls /usr/bin/clang-[0-9]* | sort -V']);
  const clangs = stdout.split('\n');
  const traces = [];
  for (const more of [
    [],
    ['--plain'],
    ['--cc', clangs[0]],
    ['--cc', clangs.at(-1), '--opt', '2'],
  ]) {
    await p.test([...COVER, '--tuple', 'arm,s390x', ...more]);
    checkAnswers(t, p, Object.keys(WITH_LIBRARY));
    traces.push(p.read('results/coverage/lcov.info'));
  }
  t.is(traces[1], traces[0]);
});

const hosted = (body, directives = '') => `// kit: hosted
${directives}
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
static volatile int yes = 1, sink;
${body}`;

const FORKS = `static void child(void) {
  sink++; // everywhere
  _exit(0);
}
static int spawn(void) {
  int status, pid = fork();
  if (pid == 0)
    child(); // everywhere
  return waitpid(pid, &status, 0) == pid && status == 0;
}
int main(void) {
  if (spawn())
    sink++; // everywhere
  else
    return 1; // nowhere
  if (fork() == 0)
    sink++; // everywhere
  if (yes)
    wait(0); // everywhere
  else
    return 2; // nowhere
  return 0;
}`;

const TRAPS = {
  'cases/crashes.c': hosted(`int main(void) {
  if (yes) sink = *(volatile int *)(long)sink;
  if (yes)
    return 0; // nowhere
  else
    return 1; // nowhere
}`),
  'cases/handles.c': hosted(`static void leave(int signal) { _exit(0); }
int main(void) {
  signal(SIGSEGV, leave);
  sink = *(volatile int *)(long)sink;
  return 1; // nowhere
}`),
  'cases/forks.c': hosted(FORKS),
  'cases/forks_dynamic.c': hosted(FORKS, '// kit: link dynamic'),
  'cases/threads.c': hosted(`static void step(void) {
  if (yes)
    sink = 1; // everywhere
  else
    sink = 2; // nowhere
}
static void tick(int signal) { step(); }
static void *work(void *unused) {
  for (int left = 100000; left > 0; left--) step();
  return unused;
}
int main(void) {
  pthread_t other;
  signal(SIGALRM, tick);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, 0);
  pthread_create(&other, 0, work, 0);
  work(0);
  pthread_join(other, 0);
  return signal(SIGALRM, SIG_IGN) == SIG_ERR;
}`),
  'cases/jumps.c': hosted(`int main(void) {
  jmp_buf place;
  int pass = setjmp(place);
  if (yes)
    sink++; // everywhere
  else
    sink--; // nowhere
  if (!pass) longjmp(place, 1);
}`),
  'cases/checks.c': `#include <kit/check.h>
static volatile int no;
static void verify(void) { KIT_CHECK(1, no); }
int test_main(void) {
  verify();
  return 42; // nowhere
}`,
  'cases/fails.c': `#include <kit/check.h>
static volatile int no;
int test_main(void) {
  no = 0; // everywhere
  if (!no) return 3;
  return 42; // nowhere
}`,
  'cases/lambda.cpp': `static volatile int no;
int test_main() {
  auto later = [] {
    no = 1; // nowhere
  };
  if (no) later();
  return 42; // everywhere
}`,
  'cases/weak.c': `// kit: sources ../strong.c
__attribute__((weak)) int hook(void) {
  return 1; // nowhere
}
int test_main(void) { return hook(); }`,
};

test('no crash, fork, thread, jump or name makes a line count that did not run', async (t) => {
  const p = project(t, { ...TRAPS, 'strong.c': 'int hook(void) { return 42; }\n' });
  const run = await p.test(['--coverage', '--tuple', 'aa64,mips', '--ldflags=-Wl,--gc-sections']);
  const failing = run.results.filter(({ status }) => status !== 'pass');
  t.deepEqual(
    new Set(failing.map((one) => one.case)),
    new Set(['cases/checks', 'cases/crashes', 'cases/fails']),
  );
  checkAnswers(t, p, Object.keys(TRAPS));
  t.regex(run.stdout, /6 runs added nothing to coverage: cases\/checks on aa64 O0 \(a check ended/);
  t.like(coverageIn(p).uncounted[2], {
    case: 'cases/crashes',
    reason: 'it did not run to its end',
  });
});

/** Each case takes its own way through one line, so the line's count is no sum of the shards' largest. */
const MANY = {
  'src/lib.c': 'int pick(int x) { for (int i = 0; i < x; i++) if (i & 1) x--; return x; }\n',
  ...Object.fromEntries(
    Array.from({ length: 18 }, (_, n) => [
      `cases/c${n}.c`,
      returning(`pick(${n}) < 0 ? 1 : 42`, 'int pick(int);'),
    ]),
  ),
};

test('shards and series give exactly what one plain run gives', async (t) => {
  const p = project(t, MANY);
  const args = [...COVER, '--tuple', 'rv64'];
  const filesOf = (out) =>
    ['coverage.json', 'lcov.info', 'rv64.info'].map((name) => p.read(`${out}/coverage/${name}`));
  await p.test(args);
  const whole = filesOf('results');
  await p.test(args);
  t.deepEqual(filesOf('results'), whole);

  for (const index of [1, 2]) {
    const shard = ['--shard', `${index}/2`, '--out', `parts/${index}`];
    const run = await p.kit(['test', ...args, ...shard]);
    t.regex(run.stdout, /coverage is partial: this is one shard/);
  }
  const merge = (...more) => p.kit(['merge', 'parts', '--out', 'merged', ...more]);
  t.is((await merge()).exitCode, 0);
  t.deepEqual(filesOf('merged'), whole);
  t.is((await merge('--coverage-min', '100')).exitCode, 0);
  const lacking = await p.kit(['merge', 'parts/1', '--out', 'merged', '--coverage-min', '1']);
  t.regex(lacking.stdout, /partial coverage cannot satisfy/);
  t.is(lacking.exitCode, 2);
  p.write('parts/2/coverage/coverage.json', p.read('results/coverage/coverage.json'));
  t.regex((await merge()).stdout, /has the coverage of another run/);
  p.write('parts/2/coverage/coverage.json', '{');
  t.like(await merge(), { exitCode: 2 });
  t.false(existsSync(p.path('merged/coverage')));
});

test('only a whole run can satisfy the least percentage', async (t) => {
  const p = project(t, { ...WITH_LIBRARY, 'cases/b.c': returning(42) });
  const args = ['--sources', 'src/lib.c', '--tuple', 'arm'];
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: p.path('summary.md') };
  const low = await p.test([...args, '--coverage-min', '99.5%'], { env });
  t.is(low.exitCode, 1);
  t.regex(low.stdout, /^FAILED .* of the lines ran, which is below --coverage-min 99\.5$/m);
  t.regex(p.read('results/junit.xml'), /name="coverage"[^>]*>\s*<failure /);
  t.regex(p.read('summary.md'), /\*\*Coverage:\*\* lines [^]*\| <code>src\/lib\.c<\/code> \| 3 \|/);

  p.write('cases/b.c', returning('41 + 1'));
  const narrowed = await p.test([...args, '--coverage-min', '1', '--changed']);
  t.is(narrowed.exitCode, 1);
  t.regex(narrowed.stdout, /coverage is partial: --changed ran only some tests/);
  t.is((await p.test([...args, '--coverage-min', '50'])).exitCode, 0);
  p.write('kit-rt.json', JSON.stringify({ coverageMin: 99 }));
  t.is((await p.kit(['merge', 'results', '--out', 'merged'])).exitCode, 1);

  p.write('kit-rt.json', JSON.stringify({ coverageMin: 100, coverageExclude: ['src', '**/a.c'] }));
  t.is((await p.test(args)).exitCode, 0);
  t.deepEqual(
    coverageIn(p).files.map(({ path }) => path),
    ['cases/b.c'],
  );
  t.is((await p.test([...args, '--no-coverage'])).report.coverage, undefined);
  t.false(existsSync(p.path('results/coverage')));
});

test("another compiler, a wrong percentage and a user's file are refused", async (t) => {
  const p = project(t, { 'cases/a.c': returning(42), 'results/coverage/lcov.info': 'TN:\n' });
  const cover = (...more) => p.kit(['test', '--coverage', '--tuple', 'x64', ...more]);
  refused(t, await cover('--cc', 'gcc'), /--coverage does not work on x64: .* clang/);
  refused(t, await cover('--no-coverage', '--coverage-min', '1'), /cannot go with --no-coverage/);
  refused(t, await cover('--coverage-min', '101'), /"101" is not a percentage/);
  refused(t, await cover(), /would replace .*lcov\.info, which kit-rt did not write/);
  t.is(p.read('results/coverage/lcov.info'), 'TN:\n');
});

test('a file that is saved during the run has no counts, and one macro may make two functions', async (t) => {
  const p = project(t, { 'part.h': '#define F(n) int n(void) { return 0; }\rF(used) F(idle)\r' });
  const source = `#include <stdio.h>
#include "part.h"
int main(void) { return used() + (fputs("\\n", fopen("${p.path('a.c')}", "a")) < 0); }
`;
  p.write('a.c', source);
  const run = await p.test(['a.c', '--hosted', '--tuple', 'arm', '--coverage-min', '1']);
  t.is(run.exitCode, 1, run.all);
  t.like(run.report.coverage, {
    partial: 'a.c changed during the run',
    functions: { ran: 1, total: 2 },
  });
  t.notRegex(p.read('results/coverage/lcov.info'), /SF:a\.c/);
});

test('counting leaves enough registers for a realigned frame on arm', async (t) => {
  const run = await project(t).test([
    '--bundled',
    '--filter',
    'realigned_frames',
    '--coverage',
    '--tuple',
    'arm,thumb',
  ]);
  t.is(run.exitCode, 0, run.all);
  t.true(run.report.coverage.lines.ran > 0);
});
