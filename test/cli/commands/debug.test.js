import test from 'ava';
import { readdirSync, symlinkSync } from 'node:fs';
import { which } from '../../../runner/host/process/which.ts';
import {
  EXECUTABLE,
  hosted,
  processesNaming,
  refused,
  returning,
  until,
} from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';
import { linkCommandsExcept, qemuFor } from '../../helpers/tools.js';
import { sources } from '../../helpers/programs.js';

test.serial('gdb opens at the entry of the case, with its symbols and source', async (t) => {
  const p = project(t, sources('leaf.c'));
  const { exitCode, all } = await p.kit(['debug', 'leaf.c', '--tuple', 'rv64'], {
    stdin: 'pipe',
    input: 'continue\nbacktrace\nquit\n',
  });
  t.is(exitCode, 0, all);
  t.regex(all, /test_main \(\) at leaf\.c:5\n5\tint test_main/);
  t.regex(all, /SIGSEGV[^]*#0 .*poke [^]*#1 .* relay /);
  t.deepEqual([readdirSync(p.tmp), processesNaming(p.tmp)], [[], []]);
});

/** The escape keeps the word out of the source lines that gdb prints. */
const SPINS = hosted(
  'for (int round = 0; round < 2; round++) { waits = 1; write(1, "\\x73pinning\\n", 9); while (waits) {} } return 0;',
  'volatile int waits;',
);

test.serial('Ctrl-C stops the case, each time, and the case can go on', async (t) => {
  const p = project(t, { 'a.c': SPINS });
  // As on a terminal, the signal goes to a process group that holds both kit-rt and gdb.
  const run = p.kit(['debug', 'a.c', '--tuple', 'aa64'], { stdin: 'pipe', detached: true });
  t.teardown(() => run.kill());
  let text = '';
  run.all.on('data', (chunk) => (text += chunk));
  const hasSaid = (words, times) => until(() => text.split(words).length > times, words);
  run.stdin.write('continue\n');
  for (const round of [1, 2]) {
    await hasSaid('spinning\n', round);
    process.kill(-Number(run.pid), 'SIGINT');
    await hasSaid('received signal SIGINT', round);
    run.stdin.write('backtrace\nset variable waits = 0\ncontinue\n');
  }
  run.stdin.end();
  const { exitCode, all } = await run;
  t.is(exitCode, 0, all);
  t.regex(all, /SIGINT[^]* main \(.*\) at \S*a\.c:[^]*exited normally/);
});

test.serial('gdb stops for a signal that dumps no core, and calls it by its name', async (t) => {
  const p = project(t, sources('broken_pipe.c'));
  const { all } = await p.kit(['debug', 'broken_pipe.c', '--tuple', 'x64'], {
    stdin: 'pipe',
    input: 'continue\nbacktrace\ncontinue\n',
  });
  t.regex(all, /received signal SIGPIPE[^]* in writer [^]*terminated with signal SIGPIPE/);
});

test.serial('a plain gdb is used if it knows the architecture', async (t) => {
  const p = project(t, sources('leaf.c'));
  const bin = linkCommandsExcept(/gdb/, p.path('../bin'));
  const debug = () =>
    p.kit(['debug', 'leaf.c', '--tuple', 'rv64'], { stdin: 'pipe', input: '', env: { PATH: bin } });
  refused(t, await debug(), /needs a gdb that knows rv64's architecture, and none was found/);

  p.write(
    '../bin/gdb',
    `#!/bin/sh\nexec gdb-for-all -ex 'set architecture unknown' -batch\n`,
    EXECUTABLE,
  );
  symlinkSync(which('gdb-multiarch'), `${bin}/gdb-for-all`);
  refused(t, await debug(), /and \S+\/bin\/gdb does not\. Install gdb-multiarch/);

  p.write('../bin/gdb', '#!/bin/sh\nexec gdb-for-all "$@"\n');
  t.regex((await debug()).all, /test_main \(\) at leaf\.c:5/);
});

test.serial("a case that does not build gives the compiler's message", async (t) => {
  const p = project(t, { 'a.c': returning('missing') });
  refused(t, await p.kit(['debug', 'a.c', '--tuple', 'x64']), /undeclared identifier 'missing'/);
});

test.serial("--strace shows a case's system calls", async (t) => {
  const p = project(t, { 'a.c': returning(42) });
  const { stdout, result } = await p.test(['a.c', '--tuple', 'rv64', '--strace']);
  t.regex(stdout, /exit_group\(42\)/);
  t.regex(result.strace, /exit_group\(42\)/);
});

test.serial(
  'without a gdb stub, debug is refused and a crash says why it has no stack',
  async (t) => {
    const toolchains = { wrapped: { extends: 'x64', emulator: ['env', qemuFor('x86_64')] } };
    const p = project(t, { ...sources('leaf.c'), 'kit-rt.json': JSON.stringify({ toolchains }) });
    const args = ['leaf.c', '--tuple', 'wrapped'];
    refused(t, await p.kit(['debug', ...args]), /debug needs the gdb stub of qemu-user/);
    t.like((await p.test([...args, '--strace'])).result, {
      status: 'crash',
      stackNote: 'none, as the emulator is not qemu-user',
      strace: undefined,
    });
  },
);
