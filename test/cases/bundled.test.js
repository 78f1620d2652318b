import test from 'ava';
import { project } from '../helpers/project.js';

test.serial('the whole suite passes on rv64', async (t) => {
  const { results, exitCode, all } = await project(t).test(['--bundled', '--tuple', 'rv64', '-q']);
  t.is(exitCode, 0, all);
  t.true(results.filter(({ status }) => status === 'pass').length >= 120);
});

test.serial('nine cases in ten run on each tuple', async (t) => {
  const { stdout } = await project(t).kit([
    'list',
    '--bundled',
    '--tuple',
    'all',
    '--opt',
    '0,2',
    '--json',
  ]);
  const listed = JSON.parse(stdout);
  const tuples = new Set(listed.map((one) => one.tuple));
  t.is(tuples.size, 14);
  for (const tuple of tuples) {
    const own = listed.filter((one) => one.tuple === tuple);
    t.true(own.filter((one) => !one.skip).length >= 0.9 * own.length, tuple);
  }
});
