// Seccomp notices are a shortcut. They must give what ptrace stops give.
import test from 'ava';
import { execa } from 'execa';
import fc from 'fast-check';
import { readFileUses } from '../../runner/host/process/file-uses.ts';
import { Workspace } from '../../runner/host/process/workspace.ts';
import { SEEDED } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

async function traced(t, command, options) {
  const workspace = new Workspace();
  t.teardown(() => workspace.close());
  const [cwd, traceLog] = [workspace.newFolder(), workspace.newPath()];
  const env = { PATH: '/usr/bin:/bin' };
  const { ending, stdout } = await workspace.run(command, {
    cwd,
    env,
    traceLog,
    logsUses: true,
    ...options,
  });
  const uses = [];
  readFileUses(traceLog).forEach((task, kind, { name, wasThere }) =>
    uses.push(`${task.command} ${kind} ${name.replace(cwd, '.')} ${wasThere}`),
  );
  return { ending, printed: stdout.text(), uses };
}

test('a random script has the same uses and output either way', async (t) => {
  const cpuinfo = project(t, { cpuinfo: 'a processor\n' }).path('cpuinfo');
  const deeds = [
    'cat A',
    'echo x > A',
    'echo x >> A',
    'test -e A && echo there',
    'mkdir A',
    'cd A',
    'ls A',
    'mv A B',
    'ln -s A B',
    'readlink A',
    'rm -r A',
    'exec 5<> A',
    'cat /proc/cpuinfo',
  ];
  const name = fc.constantFrom('a', 'b', 'a/b');
  const line = fc
    .tuple(fc.constantFrom(...deeds), name, name)
    .map(([deed, a, b]) => deed.replace('A', a).replace('B', b));
  await fc.assert(
    fc.asyncProperty(fc.array(line, { minLength: 3, maxLength: 12 }), async (lines) => {
      const script = ['cat /proc/cpuinfo', ...lines.map((one) => `command ${one}`)].join('\n');
      const [quick, plain] = await Promise.all(
        [true, false].map((mayUseNotices) =>
          traced(t, ['sh', '-c', script], { cpuinfo, mayUseNotices }),
        ),
      );
      t.regex(plain.printed, /^a processor\n/);
      t.true(plain.uses.some((use) => / read \/usr\/bin\/cat /.test(use)));
      t.deepEqual(quick, plain);
    }),
    { ...SEEDED, numRuns: 30 },
  );
});

const UNDER_SIGNALS = `#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>
static volatile int signals;
static void count(int number) { signals++; }
int main(void) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = count}, 0);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, 0);
  while (signals < 500)
    if (access("/", F_OK) || close(open("/dev/null", O_RDONLY))) return 1;
  return mkfifo("pipe", 0600) || open("pipe", O_RDONLY) >= 0 || errno != EINTR ? 2 : 0;
}`;

test('a signal makes no look or open fail, but still ends the wait for a named pipe', async (t) => {
  const p = project(t, { 'a.c': UNDER_SIGNALS });
  await execa('gcc', ['a.c'], { cwd: p.root });
  const { ending } = await traced(t, [p.path('a.out')], {
    mayUseNotices: true,
    timeoutMs: 120_000,
  });
  t.deepEqual(ending, { kind: 'exited', code: 0 });
});
