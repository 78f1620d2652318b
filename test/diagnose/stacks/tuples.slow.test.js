// What differs between machines and between versions of qemu, on each tuple.
import test from 'ava';
import { execa } from 'execa';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { hosted, refused } from '../../helpers/cases.js';
import { project, repoRoot } from '../../helpers/project.js';
import {
  build,
  namesOf,
  newReader,
  programs,
  runToDeath,
  sources,
  tupleNamed,
  TUPLES,
} from '../../helpers/programs.js';
import { qemuFor } from '../../helpers/tools.js';

const { stdout: version } = await execa(qemuFor('x86_64'), ['--version']);
const QEMU_MAJOR = Number(/version (\d+)/.exec(version)[1]);

const stackOf = (thread) => namesOf(thread).join(' ');

async function assertStacks(t, files, expected, ...args) {
  const { results } = await project(t, files).test(['.', ...args]);
  const ran = results.filter(({ status }) => status !== 'skip');
  t.not(ran.length, 0);
  for (const { case: name, tuple, threads, stackNote } of ran) {
    const label = `${name} on ${tuple}: ${stackNote}, ${threads[0]?.stop}`;
    t.regex(threads[0] ? stackOf(threads[0]) : '', expected[name], label);
  }
  return ran;
}

test.serial('a stack goes on through the return code that qemu gives a handler', async (t) => {
  const { workspace, reader } = newReader(t);
  for (const tuple of TUPLES.filter((name) => name !== 'x64')) {
    const folders = ['include', 'src', `arch/${tupleNamed(tuple).arch}`];
    const flags = folders.map((folder) => `-I${path.join(repoRoot, 'toolchains/runtime', folder)}`);
    // Only on these machines does a handler without SA_SIGINFO get a frame of another layout.
    for (const wantsDetails of ['arm', 'thumb', 'mips', 'x86', 's390x'].includes(tuple)
      ? [0, 1]
      : [1]) {
      // qemu 7.2 puts x86's code 8 bytes after the address that it gives, so no handler could return.
      if (tuple === 'x86' && wantsDetails && QEMU_MAJOR < 10) continue;
      const launch = await build(t, tuple, 'bare_handler.c', [
        ...flags,
        `-DWANTS_DETAILS=${wantsDetails}`,
      ]);
      const { death, coreFile } = await runToDeath(workspace, launch);
      const { threads, note } = await reader.read({ launch, ending: death, coreFile });
      t.regex(
        threads.map(stackOf).join(),
        /^handler <signal handler called> poke test_main$/,
        `${tuple} ${wantsDetails} ${note}`,
      );
    }
  }
});

test.serial("a stack goes on through glibc's signal frames and the vDSO", async (t) => {
  const expected = {
    in_handler: /^second .* first .* provoke main$/,
    polls_clock: /poll_clock main$/,
  };
  await assertStacks(t, sources('in_handler.c', 'polls_clock.c'), expected, '--tuple=all');
});

test.serial('a dynamic case has its stack and its unflushed output', async (t) => {
  const text = readFileSync(path.join(programs, 'asserts.c'), 'utf8');
  const prints =
    '#include <stdio.h>\n__attribute__((constructor)) void greet(void) { puts("hello"); }';
  const files = { ...sources(), 'asserts.c': `// kit: link dynamic\n${text}${prints}\n` };
  const results = await assertStacks(
    t,
    files,
    { asserts: /__assert_fail insist main$/ },
    '--tuple=all',
  );
  for (const { tuple, stdout, threads } of results) {
    t.is(stdout, 'hello\n', tuple);
    t.is(threads[0].frames.find((frame) => frame.function === 'abort').library, 'libc.so.6', tuple);
  }
});

test.serial('threads that take signals at once, or are many, are all read', async (t) => {
  const expected = { chatter: /^fatal main$/, crowd: /main$/ };
  const [, crowd] = await assertStacks(
    t,
    sources('chatter.c', 'crowd.c'),
    expected,
    '--tuple=rv64',
  );
  const count = (name) => crowd.threads.filter((thread) => namesOf(thread).includes(name)).length;
  t.deepEqual([count('spinner'), count('sleeper')], [3, 9]);
});

test.serial(
  'a hang that blocks every signal has a stack if qemu allows, or else the reason',
  async (t) => {
    const block =
      'long all = -1; syscall(SYS_rt_sigprocmask, SIG_SETMASK, &all, 0, 8); for (;;) {}';
    const p = project(t, { 'a.c': hosted(block, '// kit: timeout 1s\n#include <sys/syscall.h>') });
    const { result } = await p.test(['a.c', '--tuple=aa64']);
    if (QEMU_MAJOR >= 10) t.deepEqual(result.threads.map(stackOf), ['main']);
    else t.regex(result.stackNote, /hung with every signal blocked/);
  },
);

test.serial('samples in the vDSO count for its caller', async (t) => {
  const p = project(t, sources('polls_clock.c'));
  await p.kit(['profile', 'polls_clock.c', '--tuple=x64']);
  const { stacks, samples } = JSON.parse(p.read('results/profile.json'));
  const polling = samples.filter(({ stack }) => String(stacks[stack]).includes('poll_clock'));
  t.true(polling.length > 0.9 * samples.length, p.read('results/profile.folded'));
});

test.serial(
  'AddressSanitizer on 64 bits gives a stack, or is refused with the reason',
  async (t) => {
    const p = project(t, {
      'a.c': hosted('char *volatile at = malloc(4); free(at); return *at & 0;'),
    });
    const args = (tuples) => ['a.c', '--sanitize=address', `--tuple=${tuples}`];
    if (QEMU_MAJOR < 8)
      return refused(t, await p.kit(['test', ...args('x64')]), /x64: a qemu before 8 runs out/);
    const { results } = await p.test(args('aa64,rv64,x64'));
    t.deepEqual(
      results.map(({ message, threads }) => [message, threads.map(stackOf)]),
      Array.from({ length: 3 }, () => ['heap-use-after-free', ['main']]),
    );
    refused(t, await p.kit(['test', ...args('ppc64le')]), /does not work on ppc64le: \w/);
  },
);
