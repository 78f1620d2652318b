import test from 'ava';
import { hosted } from '../helpers/cases.js';
import { namesOf } from '../helpers/programs.js';
import { MUSL, portProject, PORTS, verdictOf } from './helpers.js';

const NOINLINE = '__attribute__((noinline))';
const THREADS = `// kit: timeout 1s
#include <pthread.h>
#include <unistd.h>
static pthread_mutex_t held = PTHREAD_MUTEX_INITIALIZER;
static void *nap(void *unused) { for (;;) sleep(100); }
static void *lock(void *unused) { pthread_mutex_lock(&held); return 0; }
`;

/** Each case, with what the names in each of its threads' stacks must match. */
const CASES = {
  asserts: [
    hosted(
      'puts("one"); puts("two"); verify(argc);',
      `#include <assert.h>\n${NOINLINE} void verify(int n) { assert(n == 5); }`,
    ),
    [/raise abort .*verify main$/],
  ],
  prints: [
    hosted(
      'show((char *)16);',
      `#include <stdio.h>\n${NOINLINE} void show(char *text) { printf("%d %s.", 1, text); }`,
    ),
    [/printf show main$/],
  ],
  handles: [
    hosted(
      'signal(SIGUSR1, on_signal); raise(SIGUSR1);',
      '#include <stdlib.h>\nstatic void on_signal(int number) { abort(); }',
    ),
    [/abort on_signal <signal handler called> .*raise main$/],
  ],
  hangs: [
    hosted(
      `pthread_t a, b; pthread_mutex_lock(&held);
      pthread_create(&a, 0, nap, 0); pthread_create(&b, 0, lock, 0); pthread_join(a, 0);`,
      THREADS,
    ),
    [/ main$/, /sleep nap \w*$/, / lock \w*$/],
  ],
  overflows: [
    hosted(
      'return down(0);',
      'int down(int n) { volatile char pad[200]; pad[0] = n; return down(n + 1) + pad[0]; }',
    ),
    [/^(?:down ){63}down$/],
  ],
};

for (const [tuples, link] of [
  [['sparc64'], 'static'],
  [['sparc64'], 'dynamic'],
  [PORTS.filter((one) => one !== 'sparc64'), 'static'],
  [MUSL, 'static'],
  [MUSL, 'dynamic'],
]) {
  test.serial(`${link} programs have whole stacks and output on ${tuples}`, async (t) => {
    const cases = Object.entries(CASES).filter(([name]) => name !== 'overflows' || tuples !== MUSL);
    const p = portProject(
      t,
      Object.fromEntries(cases.map(([name, [text]]) => [`${name}.c`, text])),
    );
    const { results } = await p.test(['.', `--tuple=${tuples}`, `--link=${link}`]);
    t.is(results.length, cases.length * tuples.length);
    for (const { case: name, tuple, threads, stackNote, stdout, message } of results) {
      const [label, [, stacks]] = [`${name} on ${tuple}: ${stackNote}`, CASES[name]];
      t.deepEqual(
        threads.map(({ stop }) => stop),
        stacks.map(() => 'completed'),
        label,
      );
      for (const [at, thread] of threads.entries())
        t.regex(namesOf(thread).join(' '), stacks[at], label);
      if (name === 'asserts') t.is(stdout, 'one\ntwo\n', label);
      if (name === 'overflows') t.is(message, 'SIGSEGV: stack overflow', label);
    }
  });
}

const misaligned = (type, offset, access = '*at') => `static _Alignas(16) char bytes[32];
int test_main(void) {
  volatile ${type} *volatile at = (void *)(bytes + ${offset});
  return ${access} + 42;
}`;

test.serial(
  'an 8-byte read at a multiple of 4 crashes on sparc64 alone, and says why',
  async (t) => {
    const p = portProject(t, { 'a.c': misaligned('long long', 4) });
    const { results } = await p.test(['a.c', '--tuple=sparc64,x64']);
    const [crash, pass] = ['sparc64', 'x64'].map((name) =>
      results.find(({ tuple }) => tuple === name),
    );
    t.is(pass.status, 'pass');
    t.regex(
      verdictOf(crash),
      /^crash: SIGBUS: misaligned access at 0x\w+4, which is not a multiple of 8$/,
    );
    t.like(crash.location, { file: 'a.c', line: 4 });
    t.regex(crash.hint, /^sparc64 needs an alignment of 8 bytes here, which 0x\w+4 lacks/);
  },
);

test.serial('each machine names the address of a misaligned access', async (t) => {
  const p = portProject(t, {
    'atomic.c': misaligned('int', 2, '__atomic_fetch_add(at, 1, __ATOMIC_SEQ_CST)'),
    'double.c': misaligned('double', 6),
    'pair.c': misaligned('long long', 1),
  });
  const { results } = await p.test(['.', '--tuple=aa64,rv64,arm,thumb,mips,ppc64le,sparc64']);
  const seen = results
    .filter(({ status }) => status !== 'pass')
    .map((one) => `${one.case} ${one.tuple} ${one.message.replace(/.* at 0x\w+(\w),.* of/, '$1')}`);
  t.deepEqual(seen.toSorted(), [
    ...['aa64', 'arm', 'mips', 'ppc64le', 'rv64', 'sparc64', 'thumb'].map(
      (name) => `atomic ${name} 2 4`,
    ),
    ...['arm 6 4', 'mips 6 8', 'sparc64 6 8', 'thumb 6 4'].map((rest) => `double ${rest}`),
    ...['arm 1 4', 'mips 1 4', 'sparc64 1 8', 'thumb 1 4'].map((rest) => `pair ${rest}`),
  ]);
});
