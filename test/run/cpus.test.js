import test from 'ava';
import { actorTest, cmakeProject } from '../helpers/build-systems.js';
import { project } from '../helpers/project.js';

test('a CPU of which qemu only warns runs a project, with no warning in its output', async (t) => {
  const p = project(t, cmakeProject(actorTest('a', 'say hello')));
  const { result } = await p.test(['--tuple', 'x64', '--cpu', 'Haswell', '--cmake', '.']);
  t.like(result, { status: 'pass', stdout: 'hello\n' });
});
