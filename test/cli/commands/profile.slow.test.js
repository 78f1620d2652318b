import test from 'ava';
import fc from 'fast-check';
import { FormatError } from '../../../runner/binary/cursor.ts';
import { RecordReader } from '../../../runner/platforms/sampling/records.ts';
import { hosted, refused, returning, SEEDED } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';
import { sources } from '../../helpers/programs.js';

for (const tuple of ['aa64', 'x64', 'rv64', 'mips']) {
  test.serial(`a function that takes 90% of the time gets that share on ${tuple}`, async (t) => {
    const p = project(t, sources('nine_tenths.c'));
    const { exitCode, all } = await p.kit(['profile', 'nine_tenths.c', '--tuple', tuple]);
    t.is(exitCode, 0, all);
    t.regex(all, /function\n +[\d.]+% +[\d.]+% +heavy\n/);

    const lines = p.read('results/profile.folded').trim().split('\n');
    const counts = new Map(lines.map((line) => [line.split(' ')[0], Number(line.split(' ')[1])]));
    const total = [...counts.values()].reduce((sum, count) => sum + count);
    const share = counts.get('test_main;one_round;heavy') / total;
    t.true(share > 0.8 && share < 0.98, lines.join('\n'));

    const times = JSON.parse(p.read('results/profile.json')).samples.map(({ timeMs }) => timeMs);
    t.is(times.length, total);
    t.true(times.at(-1) > times[0]);
    t.regex(p.read('results/profile.html'), />heavy [\d.]+%</);
    t.notRegex(p.read('results/profile.html'), /(src|href)=|url\(/);
  });
}

test.serial('a case that hangs is profiled until its deadline, and exits 1', async (t) => {
  const p = project(t, sources('spin.c'));
  const { exitCode, stdout } = await p.kit(['profile', 'spin.c', '--tuple', 'x64']);
  t.is(exitCode, 1);
  t.regex(stdout, /^TIMEOUT /);
  t.regex(p.read('results/profile.folded'), /^test_main;prepare;await_flag \d+$/m);
});

test.serial('a profile without samples exits 2', async (t) => {
  const block = 'sigset_t all; sigfillset(&all); sigprocmask(SIG_BLOCK, &all, 0);';
  const early = `#include <signal.h>\n__attribute__((constructor(1))) void early(void) { ${block} }`;
  const p = project(t, { 'a.c': hosted('return 0;', early) });
  refused(t, await p.kit(['profile', 'a.c', '--tuple', 'x64']), /no samples/);
});

/**
 * C code that blocks the sampler's first write with a full pipe, and sends the first SIGPROF while
 * that write waits.
 */
const EARLY_SIGNAL = `#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>
static int real;
static void *interrupt(void *first) {
  usleep(200000);
  dup2(real, 9);
  pthread_kill((pthread_t)first, SIGPROF);
  return 0;
}
__attribute__((constructor(1))) static void early(void) {
  static char filler[1 << 20];
  int ends[2];
  pthread_t thread;
  if ((real = dup(9)) < 0) return;
  pipe(ends);
  write(ends[1], filler, fcntl(ends[1], 1032 /* F_GETPIPE_SZ */));
  dup2(ends[1], 9);
  pthread_create(&thread, 0, interrupt, (void *)pthread_self());
}`;

test.serial('a signal that comes while the sampler starts does not hang it', async (t) => {
  const body = 'for (volatile int at = 0; at < 100000000; at++); return 0;';
  const p = project(t, { 'a.c': hosted(body, EARLY_SIGNAL) });
  const { exitCode, all } = await p.kit(['profile', 'a.c', '--tuple', 'x64']);
  t.is(exitCode, 0, all);
  t.regex(p.read('results/profile.folded'), /main \d+$/m);
});

test.serial('a profile says so if the case has cut its samples off', async (t) => {
  const spin = 'for (clock_t end = clock() + CLOCKS_PER_SEC; clock() < end;);';
  const p = project(t, { 'a.c': hosted(`${spin} close(9); ${spin}`, '#include <time.h>') });
  const { all } = await p.kit(['profile', 'a.c', '--tuple', 'x64']);
  t.regex(all, /the last \d+% of the run has no samples/);
});

test('profile takes one tuple', async (t) => {
  const p = project(t, sources('spin.c'));
  const run = await p.kit(['profile', 'spin.c', '--tuple', 'x64,rv64']);
  refused(t, run, /one variant, and 2 are selected.*--tuple/);
});

test('any bytes give samples or a clean error, however they are cut', (t) => {
  const read = (chunks) => {
    const reader = new RecordReader({ wordSize: 4, isLittleEndian: true });
    try {
      return chunks.flatMap((chunk) => reader.push(Buffer.from(chunk))).map(({ tid }) => tid);
    } catch (error) {
      return error instanceof FormatError ? 'refused' : t.fail(error.message);
    }
  };
  const header = (length) => new Uint8Array(Uint32Array.of(7, 0, length).buffer);
  t.deepEqual([read([header(0)]), read([header(2 ** 30)])], [[7], 'refused']);
  const byte = fc.oneof({ arbitrary: fc.constant(0), weight: 9 }, fc.nat(9));
  fc.assert(
    fc.property(fc.array(byte, { size: 'large', maxLength: 200 }), fc.nat(200), (bytes, cut) => {
      t.deepEqual(read([bytes.slice(0, cut), bytes.slice(cut)]), read([bytes]));
    }),
    SEEDED,
  );
});

test.serial(
  'with one worker, profile warns once and reports a case that does not build',
  async (t) => {
    const p = project(t, {
      'kit-rt.json': '{ "jobs": 1 }',
      'a.c': returning('missing', '// kit skip'),
    });
    const run = await p.kit(['profile', 'a.c', '--tuple', 'x64']);
    refused(t, run, /a does not build: use of undeclared identifier 'missing'/);
    t.is(run.stderr.match(/warning: a\.c:1: this comment is not a directive/g).length, 1);
  },
);
