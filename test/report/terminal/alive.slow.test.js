import test from 'ava';
import { actorTest, cmakeProject } from '../../helpers/build-systems.js';
import { EXECUTABLE, hosted, returning, until, X64 } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';

const waitFor = (file) => `until [ -e ${file} ]; do sleep 0.1; done`;

/** Holds a run up until its log has shown all of the patterns. */
async function showsWhileHeld(t, p, args, patterns) {
  const run = p.kit(['test', ...args]);
  t.teardown(() => run.kill());
  let log = '';
  run.stderr.on('data', (chunk) => (log += chunk));
  await until(() => patterns.every((pattern) => pattern.test(log)), patterns.join(' '));
  p.write('enough', '');
  t.is((await run).exitCode, 0);
}

test('a log names a test that takes long, and its time', async (t) => {
  const p = project(t, { 'cases/quick.c': returning(42) });
  p.write(
    'cases/slow.c',
    hosted(`while (access("${p.path('enough')}", F_OK)) usleep(50000); return 0;`),
  );
  await showsWhileHeld(
    t,
    p,
    [...X64, '--timeout', '5m'],
    [/^1\/2 done {2}\d.*\n {2}running \d[\d.]* s {2}x64 O0 {2}cases\/slow$/m],
  );
});

test('a log names a compiler that takes long', async (t) => {
  const p = project(t, { 'cases/slow.c': returning(42) });
  const script = `case "$*" in *slow.c*) ${waitFor('enough')};; esac\nexec clang-19 "$@"`;
  p.write('cc', `#!/bin/sh\n${script}\n`, EXECUTABLE);
  await showsWhileHeld(
    t,
    p,
    [...X64, '--cc', './cc', '--plain', '--build-timeout', '5m'],
    [/^running cc cases\/slow\.c {2}\d/m],
  );
});

test("a log names each variant's test, also one that runs ahead of its turn", async (t) => {
  const p = project(t);
  p.write('wait.sh', waitFor(p.path('enough')));
  const files = cmakeProject(actorTest('slow', `start sh ${p.path('wait.sh')}`));
  for (const [name, content] of Object.entries(files)) p.write(`source/${name}`, content);
  await showsWhileHeld(
    t,
    p,
    ['--cmake', 'source', '--tuple', 'x64,arm', '-j2'],
    [/^ {2}running \d.* x64 O0 {2}slow$/m, /^arm O0: running slow ahead of its turn {2}\d/m],
  );
});
