import test from 'ava';
import { execa } from 'execa';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { cmakeLists } from '../helpers/build-systems.js';
import { hosted, until, X64 } from '../helpers/cases.js';
import { cli, project } from '../helpers/project.js';

const LIMIT_SECONDS = 5;

const isStopped = (pid) => /^State:\s+[Tt]/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));

/** It and a daemon of its own add to a file each, until a third file appears. */
const ticking = (p) =>
  hosted(`const char *name = fork() ? "${p.path('ticks')}" : (setsid(), "${p.path('daemon')}");
    for (; access("${p.path('enough')}", F_OK); usleep(10000)) {
      FILE *file = fopen(name, "a"); fputc('.', file); fclose(file);
    }
    return 0;`);

for (const [what, args] of [
  ['a case', ['a.c']],
  ["a project's test", ['--cmake', 'source']],
])
  test(`Ctrl-Z stops ${what}, its daemon and its clock`, async (t) => {
    const p = project(t, {
      'source/CMakeLists.txt': cmakeLists('add_executable(a ../a.c)\nadd_test(NAME a COMMAND a)'),
    });
    p.write('a.c', ticking(p));
    // With job control, kit-rt gets a process group that the kernel lets a terminal's signal stop.
    const script = 'set -m; "$@" & echo $! > pid; set +m; until [ -e ended ]; do sleep 0.1; done';
    const command = [
      process.execPath,
      cli,
      'test',
      ...args,
      ...X64,
      '--timeout',
      `${LIMIT_SECONDS}s`,
    ];
    const shell = execa('bash', ['-c', script, 'bash', ...command], {
      cwd: p.root,
      env: p.env,
      stdin: 'ignore',
    });
    t.teardown(() => shell.kill());
    await until(() => ['ticks', 'daemon'].every((file) => existsSync(p.path(file))), 'the test');
    const pid = Number(p.read('pid'));
    process.kill(-pid, 'SIGTSTP');
    await until(() => isStopped(pid), 'kit-rt to stop');

    const ticks = () => `${p.read('ticks').length} ${p.read('daemon').length}`;
    await sleep(1000);
    const before = ticks();
    await sleep(1000 * LIMIT_SECONDS);
    t.is(ticks(), before);
    p.write('enough', '');
    process.kill(-pid, 'SIGCONT');
    await until(() => existsSync(p.path('results/junit.xml')), 'the reports');
    p.write('ended', '');
    await shell;
    t.like(p.report(), { complete: true, results: [{ status: 'pass' }] });
  });
