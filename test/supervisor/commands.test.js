import test from 'ava';
import { execa } from 'execa';
import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { Workspace } from '../../runner/host/process/workspace.ts';
import { processesNaming, SEEDED, until } from '../helpers/cases.js';
import { launchIn } from '../helpers/programs.js';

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
  const source = new URL('../../runner/host/process/workspace.ts', import.meta.url);
  const script = `import { Workspace } from '${source.href}';
const options = { cwd: '/', env: {}, onStdout: () => process.kill(process.pid, 'SIGKILL') };
new Workspace().launch(['/bin/sh', '-c', 'echo; sleep ${mark}'], options);`;
  const args = ['--import=tsx', '--input-type=module', '-e', script];
  t.is((await execa(process.execPath, args, { reject: false })).signal, 'SIGKILL');
  await until(() => processesNaming(mark).length === 0, 'the end of the command');
});

function opened(t) {
  const workspace = new Workspace();
  t.teardown(() => workspace.close());
  return workspace;
}

const sh = (script) => ['/bin/sh', '-c', script];

test('a word with a NUL is refused, and cannot pass for another field', async (t) => {
  const { ending } = await opened(t).run(['/bin/true', 'a\0cwd=/nowhere']);
  t.deepEqual(ending, { kind: 'not-started', reason: 'one of its words holds a NUL' });
});

test('input that is larger than a pipe comes back whole, and unread input holds nothing up', async (t) => {
  const workspace = opened(t);
  const stdin = Buffer.from(Array.from({ length: 3_000_000 }, (_, at) => at % 251));
  const { stdout } = await workspace.run(['/bin/cat'], { stdin, stdoutLimit: stdin.length });
  t.true(stdout.bytes().equals(stdin));
  t.like(await workspace.run(['/bin/true'], { stdin }), { ending: { code: 0 } });
});

test('a limit on silence starts again with each line', async (t) => {
  const workspace = opened(t);
  const options = { timeoutMs: 3000, limitsSilence: true };
  const [talking, silent] = await Promise.all([
    workspace.run(sh('for n in 1 2 3 4 5 6 7 8; do echo; sleep 0.5; done'), options),
    workspace.run(sh('echo; sleep 600'), options),
  ]);
  t.deepEqual([talking.ending.kind, silent.ending.kind], ['exited', 'timed-out']);
});

test("a command's orphans end with it, and another's do not", async (t) => {
  const workspace = opened(t);
  const [mine, theirs] = [`601.${process.pid}`, `602.${process.pid}`];
  const daemon = (mark) => `(setsid sleep ${mark} >/dev/null 2>&1 &)`;
  const other = workspace.launch(sh(daemon(theirs)), {
    waitsForOutput: true,
    leavesProcesses: true,
  });
  t.like(await other.finished, { ending: { code: 0 } });
  await workspace.run(sh(`${daemon(mine)}; kill -KILL $PPID; sleep 600`));
  t.deepEqual(processesNaming(mine), []);
  await until(() => processesNaming(`sleep\0${theirs}`).length === 1, 'the other daemon');
  other.cancel();
  await other.gone;
  t.deepEqual(processesNaming(theirs), []);
});

test('a command that kills the supervisor dies too, and the next one runs', async (t) => {
  const workspace = opened(t);
  const mark = `603.${process.pid}`;
  const script = `read -r _ _ _ server _ < /proc/$PPID/stat; kill -KILL $server; sleep ${mark}`;
  t.like(await workspace.run(sh(script)), {
    ending: { kind: 'not-started', reason: 'its supervisor ended.' },
  });
  await until(() => processesNaming(mark).length === 0, 'the end of the command');
  t.like(await workspace.run(sh('exit 4')), { ending: { code: 4 } });
});

test('a command that stops the supervisor still ends at its deadline', async (t) => {
  const script = 'read -r _ _ _ server _ < /proc/$PPID/stat; kill -STOP $server; sleep 600';
  t.like(await opened(t).run(sh(script), { timeoutMs: 500 }), { ending: { kind: 'timed-out' } });
});

test("unpacking gives an entry's bytes and their CRC, whatever their size", async (t) => {
  const workspace = opened(t);
  const sizes = fc.oneof(fc.nat(40), fc.integer({ min: 131_000, max: 131_100 }), fc.nat(400_000));
  await fc.assert(
    fc.asyncProperty(sizes, sizes, fc.nat(), async (headSize, size, seed) => {
      const head = 'é'.repeat(headSize >> 1);
      const bytes = Buffer.from(Array.from({ length: size }, (_, at) => (at * at + seed) % 257));
      const [entry, copy] = [workspace.newPath(), `${workspace.newPath()}/program`];
      writeFileSync(entry, Buffer.concat([Buffer.from(`${head}\n`), bytes]));
      t.deepEqual(await workspace.unpack(entry, copy), { head, size, crc: crc32(bytes) });
      t.true(readFileSync(copy).equals(bytes));
    }),
    { ...SEEDED, numRuns: 40 },
  );
  t.is(await workspace.unpack('/nowhere', `${workspace.newPath()}/program`), undefined);
});

test('a folder goes whatever a test has done to it, but not what its links lead to', async (t) => {
  const workspace = opened(t);
  const kept = workspace.newFolder();
  writeFileSync(`${kept}/file`, '');
  const folder = await workspace.withFolder(async (cwd) => {
    const script = `mkdir -p a/b; ln -s ${kept} a/link; : > a/b/file; chmod 0 a/b a`;
    t.like(await workspace.run(sh(script), { cwd }), { ending: { code: 0 } });
    return cwd;
  });
  await workspace.run(['/bin/true']);
  await until(() => !existsSync(folder), 'the removal');
  t.true(existsSync(`${kept}/file`));
});
