import test from 'ava';
import { execa } from 'execa';
import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { Workspace } from '../../../runner/host/process/workspace.ts';
import { processesNaming, SEEDED, until } from '../../helpers/cases.js';
import { launchIn } from '../../helpers/programs.js';

function launcher(t) {
  const workspace = new Workspace();
  t.teardown(() => workspace.close());
  return (command, options) => launchIn(workspace, command, options);
}

test('any words and variables reach the command as they are', async (t) => {
  const launch = launcher(t);
  const word = fc.string({ unit: 'binary' }).map((text) => text.replaceAll('\0', '\n'));
  await fc.assert(
    fc.asyncProperty(word, fc.array(word), async (A, words) => {
      const command = ['/bin/sh', '-c', 'printf "%s\\0" "$A" "$@"', 'sh', ...words];
      const { stdout } = await launch(command, { env: { A } }).finished;
      t.deepEqual(stdout.text().split('\0'), [A, ...words, '']);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

test('each ending is told apart, one after another', async (t) => {
  const launch = launcher(t);
  const endingOf = async (script, more) =>
    (await launch(['/bin/sh', '-c', script], more).finished).ending;
  t.deepEqual((await launch(['/nowhere']).finished).ending, {
    kind: 'not-started',
    reason: 'No such file or directory',
  });
  t.deepEqual(await endingOf('exit 139'), { kind: 'exited', code: 139 });
  t.deepEqual(await endingOf('kill -ABRT $$'), { kind: 'signalled', signal: 'SIGABRT' });
  t.deepEqual(await endingOf('kill -40 $$'), { number: 40, kind: 'signalled', signal: 'SIGRT' });
  t.deepEqual(await endingOf('sleep 600', { timeoutMs: 50 }), { kind: 'timed-out' });
  t.deepEqual(await endingOf('sleep 600 & exit 3'), { kind: 'exited', code: 3 });

  const child = launch(['/bin/sleep', '600']);
  child.cancel();
  t.deepEqual((await child.finished).ending, { kind: 'cancelled' });
});

test.serial('a command is held to its limit while the event loop is blocked', async (t) => {
  const workspace = new Workspace();
  t.teardown(() => workspace.close());
  const done = `${workspace.scratch}/done`;
  const children = [
    ['sleep 0.2', 100],
    ['sleep 0.2', 60_000],
    ['sleep 0.2; exit 1', 100],
    [`sleep 1; : > ${done}`, 60_000],
  ].map(([script, timeoutMs]) =>
    workspace.launch(['/bin/sh', '-c', script], { cwd: '/', env: {}, timeoutMs }),
  );
  execFileSync('sh', ['-c', `until [ -e ${done} ]; do sleep 0.05; done`], { timeout: 60_000 });
  const ends = await Promise.all(children.map(({ finished }) => finished));
  t.deepEqual(
    ends.map(({ ending }) => ending.kind),
    ['timed-out', 'exited', 'timed-out', 'exited'],
  );
  t.true(ends[1].durationMs >= 200);
});

test('the supervisor kills a command when kit-rt dies', async (t) => {
  const mark = `600.${process.pid}`;
  const source = new URL('../../../runner/host/process/workspace.ts', import.meta.url);
  const script = `import { Workspace } from '${source.href}';
const options = { cwd: '/', env: {}, onStdout: () => process.kill(process.pid, 'SIGKILL') };
new Workspace().launch(['/bin/sh', '-c', 'echo; sleep ${mark}'], options);`;
  const args = ['--import=tsx', '--input-type=module', '-e', script];
  t.is((await execa(process.execPath, args, { reject: false })).signal, 'SIGKILL');
  await until(() => processesNaming(mark).length === 0, 'the end of the command');
});
