import test from 'ava';
import { byId, cmakeLists } from '../../helpers/build-systems.js';
import { hosted, refused, verdicts } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';
import { assertFound, faultyCases, FAULTS } from './faults.js';

test.serial('each kind of undefined behaviour is caught on every tuple', async (t) => {
  const p = project(t, faultyCases(Object.keys(FAULTS)));
  const { results } = await p.test(['--tuple', 'all', '--sanitize', 'undefined']);
  t.is(results.length, 14 * Object.keys(FAULTS).length);
  for (const result of results) assertFound(t, result);
});

test.serial("GCC's checks reach the same handlers", async (t) => {
  const p = project(t, faultyCases(['add', 'wide', 'index', 'misaligned', 'divide', 'cast']));
  const args = ['--tuple', 'aa64', '--cc', 'gcc', '--opt', '2', '--sanitize', 'undefined'];
  for (const result of (await p.test(args)).results) assertFound(t, result);
});

const AFTER_FREE = 'char *volatile bytes = malloc(4); free(bytes);\nreturn bytes[0] & 0;';

test.serial('AddressSanitizer fails a use after free, or is refused', async (t) => {
  const p = project(t, {
    'cases/clean.c': hosted('return malloc(4) == 0;'),
    'cases/freed.c': hosted(AFTER_FREE),
    'cases/segv.c': hosted('raise(SIGSEGV);', '// kit: signal SIGSEGV'),
  });
  const address = ['--sanitize', 'address', '--timeout-factor', '6'];
  const { results } = await p.test(['--tuple', 'arm', ...address]);
  t.deepEqual(verdicts(results), {
    clean: 'pass',
    freed: 'fail: heap-use-after-free',
    segv: 'pass',
  });
  t.deepEqual(results[1].location, { file: 'cases/freed.c', line: 9 });
  t.is(results[1].threads[0].frames[0].function, 'main');
  refused(t, await p.kit(['test', '--tuple', 's390x', ...address]), /does not work on s390x: \w/);
});

test.serial("a finding in a project's library fails its test, however that is run", async (t) => {
  const p = project(t, {
    'sum.c': 'int sum(int a, int b) {\n  return a + b;\n}\n',
    'main.c': `#include <stdlib.h>
int sum(int a, int b);
int main(int argc, char **argv) { if (argc > 2) { ${AFTER_FREE} } return !sum(atoi(argv[1]), 1); }`,
    'CMakeLists.txt': cmakeLists(`add_library(sum SHARED sum.c)
add_executable(main main.c)
target_link_libraries(main sum)
add_test(NAME clean COMMAND main 1)
add_test(NAME direct COMMAND main 2147483647)
add_test(NAME freed COMMAND main 1 free)
add_test(NAME swallowed COMMAND sh -c "$<TARGET_FILE:main> 2147483647; true")
add_test(NAME unheard COMMAND sh -c "env -i $<TARGET_FILE:main> 2147483647; true")`),
  });
  const run = (...args) => p.test(['--cmake', '.', '--tuple', 'arm', ...args]);
  t.is((await run()).exitCode, 0);
  const { results } = await run('--sanitize', 'undefined,address');
  t.deepEqual(byId(results), {
    clean: 'pass',
    direct: 'fail',
    freed: 'fail',
    swallowed: 'fail',
    unheard: 'fail',
  });
  t.deepEqual(results[3].location, { file: 'sum.c', line: 2 });
  t.is(results[1].threads[0].frames[0].function, 'sum');
  t.regex(results[2].message, /heap-use-after-free/);
});
