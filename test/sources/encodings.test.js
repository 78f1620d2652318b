import test from 'ava';
import { mkdirSync, writeFileSync } from 'node:fs';
import { hosted, refused, returning, verdicts, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const latin1 = (text) => Buffer.from(text, 'latin1');

test.serial('a file or name that is not UTF-8 is named, with the fix', async (t) => {
  const p = project(t, {
    'wide.json': utf16('{}'),
    'args/a.c': latin1(hosted('return 0;', '// kit: args café')),
    'output/a.c': hosted('puts("hi");'),
    'output/a.expected': utf16('hi\n'),
  });
  mkdirSync(p.path('name'));
  writeFileSync(latin1(p.path('name/café.c')), returning(42));
  refused(t, await p.kit(['test', '--config', 'wide.json']), /wide\.json.*UTF-8/);
  refused(t, await p.kit(['test', 'args']), /args\/a\.c:2.*UTF-8/);
  refused(t, await p.kit(['test', 'name']), /name\/caf.*UTF-8/);
  const { result, exitCode } = await p.test(['output', ...X64]);
  t.regex(result.message, /output\/a\.expected.*UTF-8/);
  t.not(exitCode, 0);
});

test.serial('a header name and an expected file need not be UTF-8', async (t) => {
  const p = project(t, {
    'cases/header.c': latin1(returning('N', '#include "café.h"')),
    'cases/wide.c': hosted('fwrite("\\xff\\xfeh\\0", 1, 4, stdout);'),
    'cases/wide.expected': utf16('h'),
  });
  for (const [n, header] of [
    [42, 'pass'],
    [5, 'fail: check 5'],
  ]) {
    writeFileSync(latin1(p.path('cases/café.h')), `#define N ${n}`);
    t.deepEqual(verdicts((await p.test(X64)).results), { header, wide: 'pass' });
  }
});
