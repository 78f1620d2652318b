// A fork of a waiting clang or lld must give, and be seen to use, what a new process would.
import test from 'ava';
import fc from 'fast-check';
import { cpSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { readFileUses } from '../../runner/host/process/file-uses.ts';
import { forkLibraryOf } from '../../runner/host/process/supervisor-program.ts';
import { which } from '../../runner/host/process/which.ts';
import { Workspace } from '../../runner/host/process/workspace.ts';
import { processesNaming, SEEDED, until } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const FILES = {
  'a.c': '#include "value.h"\nint value(void) { return VALUE; }',
  'value.h': '#define VALUE 1',
  'warns.c': 'int warns(void) { int unused; }',
  'crashes.c': '#pragma clang __debug crash',
  'inner/b.c': '#include <other.h>',
  'elsewhere/other.h': 'int other;',
};

const DEEDS = [
  'clang-19 -c a.c && cksum a.o',
  'clang-19 -Wall -c warns.c',
  'clang-19 -c absent.c',
  'clang-19 -fno-crash-diagnostics -c crashes.c 2>/dev/null',
  'clang-19 -fuse-ld=lld -shared -nostdlib a.c -o a.so && cksum a.so',
  'clang-19 -fuse-ld=lld -nostdlib absent.o /dev/null',
  'clang++-19 -x c++ -S a.c -o - | cksum',
  'echo "int piped;" | clang-19 -E -',
  'echo before > out; clang-19 -E a.c >> out; cat out',
  'clang-19 -E a.c -o /dev/fd/7 7> seven; cat seven',
  'clang-19 -E a.c <&-',
  'cd inner && CPATH=../elsewhere clang-19 -E b.c',
  'cd inner && clang-19 -E b.c',
  'umask 077; clang-19 -c a.c -o private.o; stat -c %a private.o',
  'ulimit -f 0; clang-19 -fno-crash-diagnostics -fno-temp-file -c a.c -o limited.o 2>/dev/null',
  'LD_LIBRARY_PATH=inner clang-19 -E a.c',
  'echo "#define VALUE $((1 + $(wc -c < value.h)))" > value.h; clang-19 -E a.c',
];

const STARTS_SERVERS = Array(3).fill(DEEDS[4]);
/** A process's children's page faults show that a server's workers have done something. */
const COUNT_BUSY_SERVERS = `for pid in $(cat /proc/$PPID/task/*/children); do cut -d ' ' -f 11 /proc/$pid/stat; done | grep -c '....'`;

function start(t, p, script, isForked) {
  const workspace = new Workspace();
  t.teardown(() => workspace.close());
  const [cwd, traceLog] = [workspace.newPath(), workspace.newPath()];
  cpSync(p.root, cwd, { recursive: true });
  const child = workspace.launch(['bash', '-c', script], {
    cwd,
    env: { PATH: '/usr/bin:/bin', TMPDIR: cwd, LLVM_DISABLE_SYMBOLIZATION: '1' },
    joinsOutput: true,
    traceLog,
    logsUses: true,
    mayUseNotices: true,
    forkedTools: ['clang-19', 'ld.lld-19'].map((name) => realpathSync(which(name))),
    forkLibrary: isForked ? forkLibraryOf(workspace.supervisor.program) : undefined,
  });
  return { child, cwd, traceLog };
}

async function outcomeOf(t, p, lines, isForked) {
  const script = [
    ...lines.map((line) => `(${line}) 2>&1; echo "status $?"`),
    COUNT_BUSY_SERVERS,
  ].join('\n');
  const { child, cwd, traceLog } = start(t, p, script, isForked);
  const printed = (await child.finished).stdout.text().trim().split('\n');
  const plain = (text) =>
    text
      .replaceAll(cwd, '.')
      .replaceAll(path.dirname(cwd), '..')
      .replace(/-[\da-f]{6,8}(?=[-.])|\.tmp\w+|\b\d{3,} (?=File|Ill|Trace)/g, '');
  const uses = new Map();
  readFileUses(traceLog).forEach((task, kind, { name }) =>
    uses.set(task, (uses.get(task) ?? new Set()).add(plain(`${kind} ${name}`))),
  );
  const tasks = [...uses].slice(0, 1 + lines.length);
  return {
    busyServers: Number(printed.pop()),
    seen: { printed: printed.map(plain), uses: tasks.map(([, own]) => [...own].toSorted()) },
  };
}

test('a random build prints, makes and uses the same either way', async (t) => {
  const p = project(t, FILES);
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(DEEDS, { minLength: 8 }), async (deeds) => {
      const lines = [...STARTS_SERVERS, ...deeds];
      const [forked, plain] = await Promise.all(
        [true, false].map((isOn) => outcomeOf(t, p, lines, isOn)),
      );
      t.true(forked.busyServers >= plain.busyServers + 2);
      t.deepEqual(forked.seen, plain.seen);
    }),
    { ...SEEDED, numRuns: 3, examples: [[DEEDS]] },
  );
});

test('a worker ends with the relay that a build kills', async (t) => {
  const mark = `never-${process.pid}`;
  const script = `${STARTS_SERVERS.join('\n')}
mkfifo ${mark}.c
clang-19 -c ${mark}.c &
exec 5> ${mark}.c
kill -KILL $!
while (trap '' PIPE; printf ' ' >&5) 2>/dev/null; do sleep 0.1; done`;
  const { child } = start(t, project(t, FILES), script, true);
  t.like(await child.finished, { ending: { kind: 'exited' } });
  await until(() => processesNaming(mark).length === 0, 'the end of the relay');
});
