import test from 'ava';
import { returning } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

test('a user with no home folder and no account can run a case', async (t) => {
  const p = project(t, {
    'a.c': returning(42),
    'homeless.cjs': "require('node:os').homedir = () => { throw new Error('ENOENT'); };",
  });
  const env = { NODE_OPTIONS: `--require=${p.path('homeless.cjs')}`, XDG_DATA_HOME: undefined };
  const run = await p.test(['a.c', '--tuple', 'rv64'], { env });
  t.is(run.exitCode, 0, run.all);
});
