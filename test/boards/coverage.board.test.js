import test from 'ava';
import { cpSync } from 'node:fs';
import { checkAnswers, coverageIn, USES_PORTABLE } from '../coverage/helpers.js';
import { cmakeLists } from '../helpers/build-systems.js';
import { refused } from '../helpers/cases.js';
import { project, repoRoot } from '../helpers/project.js';
import { WIDE_BOARDS } from './helpers.js';

const FILES = {
  'cases/a.c': `${USES_PORTABLE}int order(void) { return 1; }\n`,
  'cases/crashes.c': `static int *volatile nowhere;
int test_main(void) {
  *nowhere = 1;
  return 42; // nowhere
}
`,
};

test.serial("the 32-bit boards count lines, also under a vendor's script", async (t) => {
  const p = project(t, FILES);
  cpSync(`${repoRoot}/docs/examples/own-board`, p.root, { recursive: true });
  const tuples = [...WIDE_BOARDS, 'stm32f405'];
  const { results } = await p.test(['--coverage', '--tuple', tuples.join()]);
  t.is(results.filter(({ status }) => status === 'crash').length, tuples.length);
  checkAnswers(t, p, Object.keys(FILES));
  t.deepEqual(coverageIn(p).tuples, tuples);
  refused(t, await p.kit(['test', '--coverage', '--tuple', 'avr']), /does not work on avr/);
});

test.serial('a CMake project counts lines on a board', async (t) => {
  const p = project(t, {
    'a.c': `${FILES['cases/a.c']}int main(void) { return test_main() != 42; }\n`,
    'CMakeLists.txt': cmakeLists('add_executable(a a.c)\nadd_test(NAME a COMMAND a)'),
  });
  const run = await p.test(['--cmake', '.', '--coverage', '--tuple', 'cortex-m0']);
  t.is(run.exitCode, 0, run.all);
  checkAnswers(t, p, ['a.c']);
});

test.serial('counting leaves a naked handler alone', async (t) => {
  const run = await project(t).test([
    '--bundled',
    '--tag',
    'interrupts',
    '--coverage',
    '--tuple',
    WIDE_BOARDS.join(),
  ]);
  t.is(run.exitCode, 0, run.all);
  t.true(run.report.coverage.lines.ran > 0);
});
