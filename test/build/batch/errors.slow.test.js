import test from 'ava';
import { returning, verdicts, X64 } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';

const BACK_END_ERRORS = {
  instruction: 'int test_main(void) { __asm__ volatile("bogus_insn x0"); return 42; }',
  frame: 'int test_main(void) { volatile char room[4096]; room[0] = 42; return room[0]; }',
  attribute: returning(
    '(no(), 42)',
    '__attribute__((error("no"), noinline)) void no(void) { __asm__(""); }',
  ),
};

const COMPLAINTS = {
  'cases/instruction': /instruction mnemonic/,
  'cases/frame': /stack frame size/,
  'cases/attribute': /declared with 'error' attribute/,
  'cases/z_last': /instruction mnemonic/,
};

for (const [wording, flags] of [
  ['as usual', ''],
  ['in colour', '-fcolor-diagnostics'],
  ["in another compiler's format", '-fdiagnostics-format=msvc -fno-caret-diagnostics'],
]) {
  test.serial(`an error of the back end is a build error when worded ${wording}`, async (t) => {
    const p = project(t);
    for (const [name, source] of Object.entries(BACK_END_ERRORS)) {
      p.write(`cases/${name}.c`, source);
      p.write(`cases/${name}_before.c`, returning(42));
    }
    p.write('cases/z_last.c', BACK_END_ERRORS.instruction);
    const args = [`--cflags=-Werror -Wframe-larger-than=100 ${flags}`];
    for (const cache of ['cold', 'warm']) {
      const { results } = await p.test(args);
      t.is(results.length, 7 * 3, cache);
      for (const result of results) {
        t.is(result.status, result.case.endsWith('_before') ? 'pass' : 'build-error', cache);
        if (result.status !== 'pass') t.regex(result.diagnostics, COMPLAINTS[result.case], cache);
      }
    }
  });
}

test.serial('a header that one batch reaches by two names is read under each', async (t) => {
  const p = project(t, {
    'cases/a.c': returning('N', '#include "../real/api.h"'),
    'cases/b.c': returning('N', '#include "../inc/api.h"'),
    'real/api.h': '#include "value.h"',
    'real/value.h': '#define N 42',
    'inc/value.h': '#define N 7',
  });
  p.link('inc/api.h', '../real/api.h');
  t.deepEqual(verdicts((await p.test(X64)).results), { a: 'pass', b: 'fail: check 7' });
});

test.serial('a pragma between push and pop in a system header reaches no other case', async (t) => {
  const unused = 'int test_main(void) { int unused; return 42; }';
  const p = project(t, {
    'cases/a.c': returning(42, '#include <quiet.h>'),
    'cases/b.c': unused,
    'system/quiet.h': ['push', 'ignored "-Wunused-variable"', 'pop']
      .map((words) => `#pragma clang diagnostic ${words}\n`)
      .join(''),
  });
  const { results } = await p.test([...X64, '--cflags=-isystem system -Werror=unused-variable']);
  t.like(results, [{ status: 'pass' }, { status: 'build-error' }]);
});

test.serial('a link that fails and is tried again needs no second worker', async (t) => {
  const p = project(t, { 'cases/a.c': returning('gone()', 'int gone(void);') });
  const { result } = await p.test(['--tuple', 'aa64', '-j1'], { timeout: 120_000 });
  t.like(result, { status: 'build-error', message: 'undefined symbol: gone' });
});

test.serial('warnings in colour read the same from a batch as with --plain', async (t) => {
  const source = returning(42, '#include "h.h"\n#warning look\n#include "h.h"');
  const p = project(t, { 'cases/a.c': source, 'cases/b.c': source, 'cases/h.h': '' });
  const diagnosticsOf = async (...args) =>
    (await p.test([...X64, '--cflags=-fcolor-diagnostics', ...args])).results.map(
      (result) => result.diagnostics,
    );
  const batched = await diagnosticsOf();
  t.deepEqual(batched, await diagnosticsOf('--plain'));
  t.regex(batched[1], /look/);
  t.notRegex(batched[1], /generated|including file/);
});

test.serial("a link error does not carry the random name of GCC's object", async (t) => {
  const p = project(t, { 'cases/a.c': returning('gone()', 'int gone(void);') });
  const { result } = await p.test([...X64, '--cc', 'gcc']);
  t.regex(result.diagnostics, /: temporary\.o: in function/);
});
