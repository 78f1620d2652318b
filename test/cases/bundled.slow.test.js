import test from 'ava';
import { isProblem } from '../../runner/model/result.ts';
import { project } from '../helpers/project.js';

const problemsOf = (results) =>
  results
    .filter((one) => isProblem(one.status))
    .map((one) => `${one.case} ${one.tuple} ${one.variant}: ${one.message}`);

// The repository's workflow runs every level on the three main tuples.
for (const flags of [
  '--tuple aa64,x64',
  '--tuple rv64 --opt 2',
  '--tuple arm --sanitize undefined',
]) {
  test.serial(`the whole suite passes, with no warning, under ${flags}`, async (t) => {
    const { results, exitCode } = await project(t).test(['--bundled', '-q', ...flags.split(' ')]);
    t.deepEqual(problemsOf(results), []);
    t.is(exitCode, 0);
    const passes = results.filter((one) => one.status === 'pass');
    t.true(new Set(passes.map((one) => one.case)).size >= 300);
    t.true(passes.length >= 0.9 * results.length, `${passes.length} of ${results.length} passed`);
    t.deepEqual(
      results.filter((one) => one.diagnostics),
      [],
    );
  });
}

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
