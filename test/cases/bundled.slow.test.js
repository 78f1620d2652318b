import test from 'ava';
import { isProblem } from '../../runner/model/result.ts';
import { project } from '../helpers/project.js';

const problemsOf = (results) =>
  results
    .filter((one) => isProblem(one.status))
    .map((one) => `${one.case} ${one.tuple} ${one.variant}: ${one.message}`);

test.serial('the whole suite passes on the three main tuples', async (t) => {
  const { results, exitCode } = await project(t).test(['--bundled', '--opt', '0,2']);
  t.deepEqual(problemsOf(results), []);
  t.is(exitCode, 0);
  t.true(new Set(results.map((one) => one.case)).size >= 120);
  const passes = results.filter((one) => one.status === 'pass');
  t.is(new Set(passes.map((one) => `${one.tuple} ${one.variant}`)).size, 3 * 2);
  t.true(passes.length >= 0.9 * results.length, `${passes.length} of ${results.length} passed`);
  t.deepEqual(
    results.filter((one) => one.diagnostics),
    [],
  );
});

test.serial('the backtrace cases pass on every tuple and level', async (t) => {
  const { results } = await project(t).test([
    '--bundled',
    '--tag',
    'backtrace',
    '--tuple',
    'all',
    '--opt',
    '0,1,2,s',
  ]);
  t.deepEqual(problemsOf(results), []);
  const captures = results.filter(
    (one) => one.case.endsWith('/backtrace_capture') && one.status === 'pass',
  );
  t.is(captures.length, 14 * 4);
});
