import test from 'ava';
import { byId, cmakeLists } from '../helpers/build-systems.js';
import { hosted } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const HEADERS = 'float iso646 limits stdalign stdarg stdatomic stdbool stddef stdint unwind'
  .split(' ')
  .map((name) => `#include <${name}.h>`);
const SOURCE = hosted(
  'atomic_int n; atomic_store(&n, __STDC_HOSTED__); return atomic_load(&n) - 1;',
  HEADERS.join('\n'),
);

test("on mips, clang's headers do not give way to GCC's", async (t) => {
  const p = project(t, {
    'c.c': SOURCE,
    'cpp.cpp': `// kit: cflags -std=c++2b\n${SOURCE}`,
    'CMakeLists.txt': cmakeLists('add_executable(c c.c)\nadd_test(c c)'),
  });
  const run = async (...args) =>
    byId((await p.test(['--tuple', 'mips', '--cflags=-Wall -Werror', ...args])).results);
  t.deepEqual(await run('c.c', 'cpp.cpp'), { c: 'pass', cpp: 'pass' });
  t.deepEqual(await run('--cmake', '.'), { c: 'pass' });
});
