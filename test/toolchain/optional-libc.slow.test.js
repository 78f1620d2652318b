// Hosted programs on the tuples whose glibc a machine need not have.
import test from 'ava';
import { hosted, verdicts } from '../helpers/cases.js';
import { SHARED_LIBRARY_PROJECT } from '../helpers/hosted.js';
import { namesOf } from '../helpers/programs.js';
import { project } from '../helpers/project.js';

const CASES = {
  'cases/aborts.c': hosted('inner();', 'void abort(void);\nvoid inner(void) { abort(); }'),
  // Dividing these calls libgcc, and `errno` is thread-local.
  'cases/helpers.c': hosted(
    `volatile long double third = 1; volatile unsigned long long big = -1; third /= 3;
     return !(third > 0.33 && third < 0.34 && big / (big >> 3) == 8 && close(-1) && errno == EBADF);`,
    '#include <errno.h>',
  ),
  'cases/throws.cpp':
    '// kit: hosted\n#include <string>\nint main() { try { return std::stoi("x"); } catch (...) {} }',
};

for (const tuple of ['mips', 'mips64el', 'ppc64']) {
  test.serial(`${tuple} runs hosted cases and projects, with stacks`, async (t) => {
    const p = project(t, { ...CASES, ...SHARED_LIBRARY_PROJECT });
    const { results, result, all } = await p.test(['cases', '--tuple', tuple]);
    t.deepEqual(verdicts(results), { aborts: 'crash: SIGABRT', helpers: 'pass', throws: 'pass' });
    t.deepEqual(namesOf(result.threads[0]).slice(-3), ['abort', 'inner', 'main']);
    t.notRegex(all, /warning/);

    const built = await p.test(['--cmake', 'project', '--tuple', tuple]);
    t.deepEqual(namesOf(built.result.threads[0]), ['length_plus', 'main'], built.all);
  });
}
