// hints.slow.test.js has the same hints for cases, with their near misses.
import test from 'ava';
import { byId, cmakeLists } from '../helpers/build-systems.js';
import { hosted, X64 } from '../helpers/cases.js';
import { EMULATOR_LIMITS } from '../helpers/emulator-limits.js';
import { project } from '../helpers/project.js';

test("a project's test that meets a limit of qemu gets a hint that names it", async (t) => {
  const limits = Object.values(EMULATOR_LIMITS);
  const sources = [...limits.map(({ hit }) => hit), hosted('return 1;')];
  const adding = (_, at) =>
    `add_executable(t${at} t${at}.c)\nadd_test(NAME t${at} COMMAND t${at})\n`;
  const p = project(t, {
    ...Object.fromEntries(sources.map((source, at) => [`t${at}.c`, source])),
    'CMakeLists.txt': cmakeLists(`${sources.map(adding).join('')}add_test(shell sh -c "exit 1")`),
  });
  const hints = byId((await p.test([...X64, '--cmake', '.'])).results, 'hint');
  for (const [at, { advice }] of limits.entries()) t.regex(hints[`t${at}`] ?? '', advice);
  t.deepEqual([hints[`t${limits.length}`], hints.shell], [undefined, undefined]);
});

test("qemu's line on a child's death stays in the output of a case that then aborts", async (t) => {
  const notice = 'qemu: uncaught target signal 6 (Aborted) - core dumped';
  const p = project(t, {
    'a.c': hosted(`fputs("got ${notice}\\nwanted less\\n", stderr); abort();`),
  });
  t.is((await p.test(['a.c', ...X64])).result.stderr, `got ${notice}\nwanted less\n`);
});

test("it also stays in the output of a project's test that fails", async (t) => {
  const notice = 'qemu: uncaught target signal 6 (Aborted) - core dumped';
  const p = project(t, {
    'a.c': hosted(`puts("got ${notice}"); return 1;`),
    'CMakeLists.txt': cmakeLists('add_executable(a a.c)\nadd_test(a a)'),
  });
  t.is((await p.test([...X64, '--cmake', '.'])).result.stdout, `got ${notice}\n`);
});
