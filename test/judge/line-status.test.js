import test from 'ava';
import { hosted, verdicts } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const CHECK = '#define CHECK(x) if (!(x)) return __LINE__';
const HEAD = `#include <kit/check.h>\n#include <kit/exit.h>\n${CHECK}\n`;

/** Puts `code` on the given line, between two other pieces of text. */
const onLine = (line, before, code, after) =>
  `${before}${'\n'.repeat(line - before.split('\n').length)}${code}\n${after}\n`;

const inCase = (code, { head = HEAD, line = 42 } = {}) =>
  onLine(line, `${head}\nint test_main(void) {`, code, 'CHECK(1); return 42; }');

const inMain = (line, code, head = '') =>
  onLine(
    line,
    `// kit: hosted\n${head}\n#include <stdio.h>\n${CHECK}\nint main(void) {`,
    code,
    '}',
  );

const failed = (file, line = 42) => `fail: check ${line}, from __LINE__ at cases/${file}:${line}`;

const CASES = {
  returned: [inCase('CHECK(0);'), failed('returned.c')],
  holds: [inCase('CHECK(1);'), 'pass'],
  elsewhere: [inCase('CHECK(1);', { line: 41 }), 'pass'],
  other_line: [inCase('CHECK(0);', { line: 41 }), 'fail: check 41'],
  'é x': [inCase('CHECK(0);').replaceAll('\n', '\r\n'), failed('é x.c')],
  threaded: [
    inCase('CHECK(!kit_thread_join(kit_thread_spawn(zero, 0)));', {
      head: `${HEAD}#include <kit/thread.h>\nint zero(void *unused) { return 0; }`,
    }),
    'pass',
  ],
  exited: [inCase('kit_exit(__LINE__);'), failed('exited.c')],
  renumbered: [inCase('#line 42\nCHECK(0);', { line: 9 }), failed('renumbered.c')],
  header: [inCase('CHECK(0);', { head: '#include "check.h"' }), failed('header.c')],
  helper: ['#include "helper.h"\nint test_main(void) { return helper(); }', failed('helper.h')],
  numbered: [inCase('KIT_CHECK(42, 0);'), 'fail: check 42'],
  known: [
    inCase('CHECK(0);', { head: `// kit: xfail bug\n${CHECK}` }),
    'xfail: bug (check 42, from __LINE__ at cases/known.c:42)',
  ],
  suffixed: [
    inCase('return UNSIGNED(__LINE__);', {
      head: `${HEAD}#define JOIN(n) n##u\n#define UNSIGNED(n) JOIN(n)`,
    }),
    failed('suffixed.c'),
  ],
  hosted_42: [inMain(42, 'CHECK(0);', '// kit: exit 42'), failed('hosted_42.c')],
  meant: [inMain(9, 'CHECK(0);', '// kit: exit 9'), 'pass'],
  wide: [inMain(256, 'CHECK(0);'), 'fail: returned 256, expected 0'],
  skip_exit: [inMain(77, 'CHECK(0);', '// kit: skip-exit 77'), failed('skip_exit.c', 77)],
  true_skip: [
    hosted('return 77;', `// kit: skip-exit 77\n${CHECK}`),
    'skip: exit 77, its skip-exit',
  ],
};

test('a line number is never taken for a pass or a skip', async (t) => {
  const entries = Object.entries(CASES);
  const p = project(t, {
    ...Object.fromEntries(entries.map(([id, [code]]) => [`cases/${id}.c`, code])),
    'cases/check.h': CHECK,
    'cases/call.cpp': onLine(
      42,
      'int here(int line = __builtin_LINE()) { return line; }\nextern "C" int test_main() {',
      'return here();',
      '}',
    ),
    'cases/helper.h': onLine(
      42,
      `${CHECK}\nstatic int helper(void) {`,
      'CHECK(0);',
      'return 42; }',
    ),
  });
  const wanted = Object.fromEntries(entries.map(([id, [, want]]) => [id, want]));
  wanted.call = failed('call.cpp');
  for (const run of ['cold', 'warm'])
    t.deepEqual(verdicts((await p.test(['--tuple', 'aa64', '--opt', '0'])).results), wanted, run);
});

test('a case with a side effect is not run again, and gets an error with the fix', async (t) => {
  const p = project(t);
  const code = `fputs("ran", fopen(${JSON.stringify(p.path('log'))}, "a")); CHECK(0);`;
  p.write('a.c', inMain(77, code, '// kit: skip-exit 77'));
  const { result } = await p.test(['a.c', '--tuple', 'aa64', '--opt', '0']);
  t.is(result.status, 'error');
  t.regex(result.message, /from __LINE__ at a\.c:77\. Move that code/);
  t.is(p.read('log'), 'ran');
});
