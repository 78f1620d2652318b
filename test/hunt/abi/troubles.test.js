import test from 'ava';
import { readdirSync } from 'node:fs';
import { writeRecorded } from '../../../runner/host/files/written.ts';
import { isOrdinaryRejection } from '../../../runner/hunt/abi/check/rejection.ts';
import { removeOldFindings } from '../../../runner/hunt/abi/findings/pair-files.ts';
import { project } from '../../helpers/project.js';
import { abiIn, isLeftOut } from './helpers.js';

/** Crosses GCC with a GCC that first runs these shell commands on each `$source`. */
function crossWith(p, commands, ...args) {
  const script = `#!/bin/sh\nfor source; do case $source in *.c) ${commands} ;; esac; done\nexec gcc "$@"\n`;
  p.write('odd', script, { mode: 0o755 });
  return abiIn(p, ['--cc', 'gcc', '--cc', './odd', '--tuple', 'x64', '--count', '2', ...args]);
}

test.serial(
  'a crash on a probe, or on a batch alone, fails the run unless it is known',
  async (t) => {
    const p = project(t);
    const commands = `grep -q __int128 "$source" && kill -SEGV $$
    grep -q callee1 "$source" && ! grep -q 'callee0(int a1, double a2' "$source" && exit 4`;
    const { exitCode, findings, report, stdout } = await crossWith(p, commands, '--shard', '1/2');
    t.deepEqual(
      findings.map((one) => [one.case, one.status, one.message]),
      [
        [
          'abi/x64-odd-alone-int128-probe',
          'build-error',
          'the probe for __int128 does not compile with odd: odd was killed by SIGSEGV',
        ],
        [
          'abi/x64-odd-alone-batch-build',
          'build-error',
          'a batch of 2 signatures fails though its parts build: it does not compile with odd: odd crashed',
        ],
      ],
    );
    t.false(report.results.filter(isLeftOut).some((one) => one.case.endsWith('int128')));
    t.regex(stdout, /shard 1\/2 holds 1 of 1 result/);
    t.is(exitCode, 1);
    p.write('known.txt', 'abi/x64-odd-alone-int128-probe\n');
    const known = await crossWith(p, commands, '--known', 'known.txt', '--update-known');
    t.like(known.findings, [{ status: 'xfail' }, { status: 'xfail' }]);
    t.regex(p.read('known.txt'), /^abi\/x64-odd-alone-batch-build /m);
    t.is(known.exitCode, 0);
  },
);

test.serial('a compiler that meets a full disk is an error', async (t) => {
  const commands = `grep -q __int128 "$source" && echo 'cc1: No space left on device' >&2 && exit 1`;
  const { exitCode, checked } = await crossWith(project(t), commands);
  t.regex(checked[0].message, /^a compiler met a full disk/);
  t.is(exitCode, 2);
});

test('only an error about the code is an ordinary rejection', (t) => {
  const isOrdinary = (diagnostics, step = 'peer') =>
    isOrdinaryRejection({ wasRejected: true, diagnostics, step });
  t.true(isOrdinary("a.c:3:1: error: '__int128' is not supported on this target"));
  t.true(isOrdinary("undefined reference to `__extendhfsf2'", 'link'));
  t.false(isOrdinary(''));
  t.false(isOrdinary('a.c:9:1: note: the ABI has changed'));
  t.false(isOrdinary('cc1: out of memory allocating 65536 bytes'));
  t.false(isOrdinary('a.c:1:1: internal compiler error: in expand_call'));
});

test('only the pairs that are as they were written are removed', (t) => {
  const p = project(t);
  for (const name of ['old.c', 'old.peer.c', 'edited.c', 'edited.peer.c'])
    writeRecorded(p.path(`results/abi/${name}`), 'found');
  for (const name of ['copy.c', 'copy.peer.c']) p.write(`results/abi/${name}`, 'found');
  p.write('results/abi/edited.peer.c', 'found, with a note');
  removeOldFindings(p.path('results'));
  t.deepEqual(
    readdirSync(p.path('results/abi'))
      .filter((name) => name.endsWith('.c'))
      .toSorted(),
    ['copy.c', 'copy.peer.c', 'edited.c', 'edited.peer.c'],
  );
});
