import test from 'ava';
import { execa } from 'execa';
import { readdirSync } from 'node:fs';
import { project, repoRoot } from '../../helpers/project.js';

const GUARD = `${repoRoot}/runner/host/process/read-only.pl`;

test('a read-only command reads and prints, and is stopped before any change', async (t) => {
  const p = project(t, { kept: 'text' });
  const run = (...command) =>
    execa('perl', [GUARD, process.arch, ...command], { cwd: p.root, reject: false });
  t.like(await run('sh', '-c', 'cat kept | cat'), { stdout: 'text' });
  const changes = [
    'open F, ">>kept"',
    'open F, ">new"',
    'unlink "kept"',
    'rename "kept", "new"',
    'mkdir "new"',
    'socket S, 1, 1, 0',
    'kill 0, getppid',
  ];
  for (const code of changes) t.is((await run('perl', '-e', code)).signal, 'SIGSYS', code);
  t.deepEqual(readdirSync(p.root), ['kept']);
  t.is(p.read('kept'), 'text');
});
