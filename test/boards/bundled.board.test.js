import test from 'ava';
import { isProblem } from '../../runner/model/result.ts';
import { project } from '../helpers/project.js';
import { verdictOf, WIDE_BOARDS } from './helpers.js';

const LEAST_PASSES = {
  'cortex-m0': 270,
  'cortex-m4': 300,
  'cortex-m33': 300,
  'rv32-bare': 300,
  avr: 135,
};

const faultsIn = (results) =>
  results
    .filter(({ status, diagnostics }) => isProblem(status) || (status === 'pass' && diagnostics))
    .map((one) => `${one.case} ${one.tuple}: ${verdictOf(one)} ${one.diagnostics ?? ''}`);

for (const [board, least] of Object.entries(LEAST_PASSES)) {
  test.serial(`the suite passes, with no warning, on ${board}`, async (t) => {
    const { results, exitCode } = await project(t).test(['--bundled', '-q', '--tuple', board]);
    t.deepEqual(faultsIn(results), []);
    t.is(exitCode, 0);
    const passes = results.filter(({ status }) => status === 'pass').length;
    t.true(passes >= least, `${passes} passed`);
  });
}

test.serial('the cases of backtraces and interrupts pass when optimized too', async (t) => {
  const filter = ['--filter', 'backtrace_capture|function_names|interrupts/'];
  const { results } = await project(t).test([
    '--bundled',
    ...filter,
    '--tuple',
    'boards',
    '--opt',
    '2',
  ]);
  t.deepEqual(faultsIn(results), []);
  const captures = results.filter((one) => one.case.endsWith('_capture') && one.status === 'pass');
  t.deepEqual(captures.map(({ tuple }) => tuple).toSorted(), WIDE_BOARDS.toSorted());
});
