import test from 'ava';
import { execa } from 'execa';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { cmakeLists } from '../helpers/build-systems.js';
import { hosted, until, X64 } from '../helpers/cases.js';
import { cli, project } from '../helpers/project.js';

const LIMIT_SECONDS = 5;

const isStopped = (pid) => /^State:\s+[Tt]/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));

/** Starts kit-rt with job control, which gives it a process group that a terminal's signal can stop. */
async function startAsJob(t, p, args) {
  const script =
    'set -m; ("$@"; echo $? > status) & echo $! > group; set +m; until [ -s status ]; do sleep 0.1; done';
  const shell = execa('bash', ['-c', script, 'bash', process.execPath, cli, ...args], {
    cwd: p.root,
    env: p.env,
    stdin: 'ignore',
  });
  t.teardown(() => shell.kill());
  await until(() => existsSync(p.path('group')) && p.read('group'), 'the job');
  const group = Number(p.read('group'));
  return {
    async suspend() {
      const pid = Number(readFileSync(`/proc/${group}/task/${group}/children`, 'utf8'));
      process.kill(-group, 'SIGTSTP');
      await until(() => isStopped(pid), 'kit-rt to stop');
    },
    async resume() {
      process.kill(-group, 'SIGCONT');
      await shell;
      return Number(p.read('status'));
    },
  };
}

/** It and a daemon of its own add to a file each, until a third file appears. */
const ticking = (p) =>
  hosted(`const char *name = fork() ? "${p.path('ticks')}" : (setsid(), "${p.path('daemon')}");
    for (; access("${p.path('enough')}", F_OK); usleep(10000)) {
      FILE *file = fopen(name, "a"); fputc('.', file); fclose(file);
    }
    return 0;`);

for (const [what, args] of [
  ['a case', ['test', 'a.c']],
  ["a project's test", ['test', '--cmake', 'source']],
])
  test(`Ctrl-Z stops ${what}, its daemon and its clock`, async (t) => {
    const p = project(t, {
      'source/CMakeLists.txt': cmakeLists('add_executable(a ../a.c)\nadd_test(NAME a COMMAND a)'),
    });
    p.write('a.c', ticking(p));
    const kit = await startAsJob(t, p, [...args, ...X64, '--timeout', `${LIMIT_SECONDS}s`]);
    await until(() => ['ticks', 'daemon'].every((file) => existsSync(p.path(file))), 'the test');
    await kit.suspend();

    const ticks = () => `${p.read('ticks').length} ${p.read('daemon').length}`;
    await sleep(1000);
    const before = ticks();
    await sleep(1000 * LIMIT_SECONDS);
    t.is(ticks(), before);
    p.write('enough', '');
    t.is(await kit.resume(), 0);
    t.like(p.report(), { complete: true, results: [{ status: 'pass' }] });
  });

test("Ctrl-Z stops the clock of exec's --timeout", async (t) => {
  const p = project(t, {
    'wait.sh': ': > started; until [ -e enough ]; do sleep 0.1; done; sleep 0.5',
  });
  const kit = await startAsJob(t, p, [
    'exec',
    ...X64,
    '--timeout',
    `${LIMIT_SECONDS}s`,
    'sh',
    'wait.sh',
  ]);
  await until(() => existsSync(p.path('started')), 'the command');
  await kit.suspend();
  await sleep(1000 * (LIMIT_SECONDS + 1));
  p.write('enough', '');
  t.is(await kit.resume(), 0);
});
