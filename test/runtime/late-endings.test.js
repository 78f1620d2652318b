import test from 'ava';
import { hosted, verdicts } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const HEADERS = '#include <kit/exit.h>\n#include <kit/thread.h>\n';

const withDestructor = (status, late) => `${HEADERS}
int skip(void *unused) { kit_skip("late"); }
__attribute__((destructor)) static void last(void) { ${late}; }
int test_main(void) { return ${status}; }`;

const withHandler = (ending, late, directive) =>
  hosted(
    `atexit(last); at_quick_exit(last); ${ending};`,
    `// kit: ${directive}\n${HEADERS}#include <err.h>\n#include <stdlib.h>\n#include <unistd.h>\nstatic void last(void) { ${late}; }`,
  );

const undone = (later) => `fail: check 3, which a later ${later} does not undo`;

const hostedCases = (name, linkage) => ({
  [`${name}_skip`]: [withHandler('return 3', 'kit_skip("late")', linkage), undone('kit_skip')],
  [`${name}_exit`]: [withHandler('exit(3)', 'exit(0)', linkage), undone('exit 0')],
  [`${name}_library`]: [withHandler('errx(3, "no")', '_exit(0)', linkage), undone('exit 0')],
  [`${name}_quick`]: [withHandler('quick_exit(3)', '_exit(0)', linkage), undone('exit 0')],
  [`${name}_passed`]: [withHandler('return 0', 'kit_skip("late")', linkage), 'skip: late'],
  [`${name}_plain`]: [withHandler('return 3', '', linkage), 'fail: check 3'],
});

const CASES = {
  skip: [withDestructor(3, 'kit_skip("late")'), undone('kit_skip')],
  exit: [withDestructor(3, 'kit_exit(42)'), undone('exit 42')],
  thread: [withDestructor(3, 'kit_thread_join(kit_thread_spawn(skip, 0))'), undone('kit_skip')],
  late_failure: [withDestructor(42, 'kit_exit(5)'), 'fail: check 5'],
  expected: [`// kit: exit 3\n${withDestructor(3, '')}`, 'pass'],
  skip_exit: [withHandler('return 3', '_exit(77)', 'skip-exit 77'), undone('exit 77')],
  fork: [hosted('if (!fork()) exit(3); wait(0);', '#include <sys/wait.h>'), 'pass'],
  ...hostedCases('static', 'link static'),
  ...hostedCases('dynamic', 'link dynamic'),
};

test('nothing that runs after a failing status can undo it', async (t) => {
  const entries = Object.entries(CASES);
  const p = project(t, Object.fromEntries(entries.map(([id, [code]]) => [`cases/${id}.c`, code])));
  const { results } = await p.test(['--tuple', 'aa64', '--opt', '0']);
  t.deepEqual(verdicts(results), Object.fromEntries(entries.map(([id, [, want]]) => [id, want])));
});
