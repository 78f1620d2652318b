import test from 'ava';
import { symlinkSync } from 'node:fs';
import { tryLockFolder } from '../../../runner/host/files/lock.ts';
import { byName, hosted, returning, X64 } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';

const KNOWN = [...X64, '--known', 'known.txt'];
const UPDATE = [...KNOWN, '--update-known'];

const CRASHING = returning('*(volatile int *)0');
const printing = (text, head) => hosted(`fputs(${JSON.stringify(text)}, stdout); return 0;`, head);
/** Makes a program whose inner tests fail where `marks` has an `F`. */
const tap = (marks) =>
  printing(
    `1..${marks.length}\n${Array.from(marks, (mark, at) => `${mark === 'F' ? 'not ' : ''}ok ${at + 1} - t${at}\n`).join('')}`,
    '// kit: protocol tap',
  );

/** Each case as it is at first, then with a harmless edit, and then failing in another way. */
const CASES = {
  crash: [returning(1), returning(1, '// moved\n'), CRASHING],
  check: [returning(1), returning(1), returning(2)],
  more: [tap('F..'), tap('F...'), tap('FFF')],
  other: [tap('F.'), tap('F.'), tap('.F')],
  output: [printing('a\n1\nc\n'), printing('a\n2\nc\n'), printing('a\n1\n3\n')],
  also: ['a', 'a\\nb', 'x'].map((text) => hosted(`puts("${text}"); return 3;`)),
  build: [returning('x'), returning('x', '\n\n'), returning('y')],
};

function projectAt(t) {
  const p = project(t, {
    'cases/output.expected': 'a\nb\nc\n',
    'cases/also.expected': 'a\nb\nc\n',
  });
  const edit = (stage) => {
    for (const [name, stages] of Object.entries(CASES)) p.write(`cases/${name}.c`, stages[stage]);
  };
  return { p, edit };
}

const statusesOf = ({ results }) => [...new Set(results.map(({ status }) => status))];

test.serial('a known failure excuses only the way in which it was recorded', async (t) => {
  const { p, edit } = projectAt(t);
  edit(0);
  t.is((await p.test(UPDATE)).exitCode, 0);
  p.write('known.txt', p.read('known.txt').replace(/(?<=^cases\/more .*# ).*/m, 'ticket 7'));
  edit(1);
  t.deepEqual(statusesOf(await p.test([...KNOWN, '--repeat', '2'])), ['xfail']);

  edit(2);
  const worse = await p.test(KNOWN);
  t.is(worse.exitCode, 1);
  t.deepEqual(statusesOf(worse), ['fail', 'build-error', 'crash']);
  t.regex(worse.stdout, /known to fail in another way: fail: check 1/);
  t.is(byName(worse.results, 'crash').threads[0].frames[0].function, 'test_main');

  t.is((await p.test(UPDATE)).exitCode, 0);
  const lines = p.read('known.txt').trim().split('\n');
  t.is(lines.length, Object.keys(CASES).length);
  t.true(lines.includes('cases/check  [x64+O0]  as "fail: check 2"  # check 2'));
  t.true(lines.includes('cases/more  [x64+O0]  as "fail; tests: t0, t1, t2"  # ticket 7'));
  t.deepEqual(statusesOf(await p.test(KNOWN)), ['xfail']);
});

test.serial('a line with no way excuses any, but compare still sees the change', async (t) => {
  const { p, edit } = projectAt(t);
  p.write('known.txt', 'cases/*  # check 1\n');
  for (const stage of [0, 1, 2]) {
    edit(stage);
    t.is((await p.kit(['test', ...KNOWN, '--out', `known${stage}`])).exitCode, 0);
    await p.kit(['test', ...X64, '--out', `plain${stage}`]);
  }
  for (const [old, now] of [
    ['known', 'known'],
    ['plain', 'plain'],
    ['plain', 'known'],
  ]) {
    t.is((await p.kit(['compare', `${old}0`, `${now}1`])).exitCode, 0);
    const { exitCode, stdout } = await p.kit(['compare', `${old}0`, `${now}2`]);
    t.is(exitCode, 1);
    t.regex(stdout, /^WORSE .* 7 failing in another way/m);
  }
  // Fewer failures inside a program are no worse.
  t.notRegex((await p.kit(['compare', 'known2', 'known0'])).stdout, /cases\/more/);

  const old = p.report('known0');
  const results = old.results.map((result) => ({ ...result, way: undefined }));
  p.write('known0/results.json', JSON.stringify({ ...old, results }));
  t.is((await p.kit(['compare', 'known0', 'known1'])).exitCode, 0);
  t.regex((await p.kit(['compare', 'known0', 'known2'])).stdout, / 4 failing in another way/);
});

test.serial('a known hang is the same under another time limit', async (t) => {
  const p = project(t, { 'cases/a.c': hosted('pause();') });
  await p.test([...UPDATE, '--timeout', '200ms']);
  t.deepEqual(statusesOf(await p.test([...KNOWN, '--timeout', '300ms'])), ['xfail']);
  t.regex(p.read('known.txt'), / as "timeout: timed out" /);
});

test.serial('a known crash does not excuse a disagreement', async (t) => {
  const p = project(t, {
    'cases/a.c': hosted('printf("%d", (char)255 < 0); return 0;'),
    'known.txt': 'cases/a [x64] as "crash: SIGSEGV"\n',
  });
  const args = [...KNOWN, '--tuple', 'aa64,rv64', '--agree'];
  t.deepEqual(statusesOf(await p.test(args)), ['fail', 'pass']);
  await p.test([...args, '--update-known']);
  t.deepEqual(statusesOf(await p.test(args)), ['xfail', 'pass']);
});

test.serial('nothing excuses flags that the tools refuse', async (t) => {
  const slips = [
    'cflags -fno-such-flag',
    'cflags -std=c1999',
    'cflags -Werror -Wno-such-warning-option',
    'cflags -mllvm -no-such-option',
    'cflags -include missing.h',
    'ldflags -Wl,--no-such-option',
  ];
  const p = project(t, {
    'cases/code.c': returning('x', '// kit: xfail\n// kit: cflags -pedantic-errors'),
    'cases/link.c': returning('f()', '// kit: xfail\nint f(void);'),
    'cases/unmarked.c': returning(42, `// kit: ${slips[0]}`),
  });
  for (const [at, slip] of slips.entries())
    p.write(`cases/slip${at}.c`, returning(42, `// kit: xfail\n// kit: ${slip}`));
  const { results } = await p.test(UPDATE);
  const excused = results.filter(({ status }) => status !== 'build-error');
  t.deepEqual(
    excused.map((one) => one.case),
    ['cases/code', 'cases/link'],
  );
  t.is(p.read('known.txt'), '');

  p.write('known.txt', '**\n');
  const withGcc = await p.test([...KNOWN, 'cases/unmarked.c', '--cc', 'gcc']);
  t.like(withGcc, { exitCode: 1, result: { status: 'build-error' } });
});

test.serial('--update-known does not write without its lock, and keeps the results', async (t) => {
  const p = project(t, { 'cases/a.c': returning(1), 'known.txt': '' });
  t.teardown(tryLockFolder(p.root));
  const { exitCode, report, result } = await p.test(UPDATE);
  t.is(exitCode, 2);
  t.regex(report.problems[0], /known\.txt was not updated, .* locked/);
  t.is(result.status, 'fail');
  t.is(p.read('known.txt'), '');
});

test("--update-known writes a project's file that is named through a link to its folder", async (t) => {
  const p = project(t, {
    'CMakeLists.txt':
      'cmake_minimum_required(VERSION 3.16)\nproject(p C)\nenable_testing()\nadd_executable(a a.c)\nadd_test(a a)\n',
    'a.c': 'int main(void) { return 1; }',
  });
  symlinkSync(p.root, `${p.root}-link`);
  const flags = ['--cmake', '.', '--tuple', 'aa64', '--known', `${p.root}-link/known.txt`];
  t.is((await p.test([...flags, '--update-known'])).exitCode, 0);
  t.regex(p.read('known.txt'), /^a /m);
});

test('another assertion that fails is another way', async (t) => {
  const source = (first) =>
    `// kit: hosted\n#include <assert.h>\nint main(int count, char **words) { assert(count == ${first}); assert(!words); }`;
  const p = project(t, { 'a.c': source(1) });
  const flags = ['a.c', '--tuple', 'aa64', '--known', 'known.txt'];
  t.is((await p.test([...flags, '--update-known'])).exitCode, 0);
  t.regex(p.read('known.txt'), /as "crash: SIGABRT, assert\(!words\)"/);
  p.write('a.c', source(2));
  t.is((await p.test(flags)).result.status, 'crash');
});

test('--changed runs a test again when its known way is edited', async (t) => {
  const p = project(t, {
    'a.c': 'int test_main(void) { return 1; }',
    'known.txt': 'a as "fail: check 1"',
  });
  const flags = ['a.c', '--tuple', 'aa64', '--known', 'known.txt', '--changed'];
  t.is((await p.test(flags)).result.status, 'xfail');
  p.write('known.txt', 'a as "fail: check 2"');
  t.is((await p.test(flags)).result.status, 'fail');
});

test('--update-known does not take a header for a file of comments', async (t) => {
  const p = project(t, { 'cases/a.c': returning(1), 'a.h': '#define A 1\n' });
  t.is((await p.kit(['test', ...X64, '--known', 'a.h', '--update-known'])).exitCode, 2);
  t.is(p.read('a.h'), '#define A 1\n');
});
