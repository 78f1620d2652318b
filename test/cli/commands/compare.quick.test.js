import test from 'ava';
import { changesBetween } from '../../../runner/report/compare/changes.ts';
import { project } from '../../helpers/project.js';
import { failed, HOSTILE, reportOf, resultOf, suitesOf } from '../../report/fixtures.js';

const compare = (t, old, now) =>
  project(t, {
    'old/results.json': JSON.stringify(old),
    'new/results.json': JSON.stringify(now),
  }).kit(['compare', 'old', 'new']);

const run = (cases, fields) =>
  reportOf(
    Object.entries(cases).map(([id, result]) => resultOf({ case: id, ...result })),
    fields,
  );

test('each change of status has its kind', (t) => {
  const kinds = {
    'pass pass': 'same',
    'pass flaky': 'same',
    'pass crash': 'new-failure',
    'pass error': 'new-failure',
    'skip fail': 'new-failure',
    'error fail': 'new-failure',
    'xfail xpass': 'new-failure',
    'none fail': 'new-failure',
    'fail fail': 'same-failure',
    'fail crash': 'changed-failure',
    'fail pass': 'fixed',
    'xfail pass': 'fixed',
    'fail skip': 'silenced',
    'pass xfail': 'silenced',
    'none pass': 'added',
    'skip none': 'vanished',
    'pass cancelled': 'vanished',
  };
  for (const [change, kind] of Object.entries(kinds)) {
    const [old, now] = change
      .split(' ')
      .map((status) => run(status === 'none' ? {} : { a: { status } }));
    t.deepEqual(
      changesBetween(old, now).map((each) => each.kind),
      [kind],
      change,
    );
  }
});

test('a new failure exits 1 and is listed with the fixes', async (t) => {
  const now = run({ a: { ...failed, rerun: 'kit-rt test a.c' }, b: {}, c: failed, d: {} });
  const { exitCode, stdout } = await compare(t, run({ a: {}, b: failed, c: failed }), now);
  t.is(exitCode, 1);
  t.deepEqual(stdout.split('\n'), [
    'fixed:',
    '  PASS     rv64 O0  b  (was fail: check 3)',
    '',
    'new failures:',
    '  FAIL     rv64 O0  a  check 3  (was pass)',
    '    rerun: kit-rt test a.c',
    '',
    'WORSE  1 new failure, 0 vanished, 1 fixed, 1 still failing, 1 added',
  ]);
});

test('a vanished case exits 1, and its name stays text', async (t) => {
  const { exitCode, stdout } = await compare(t, run({ a: {}, [HOSTILE]: {} }), run({ a: {} }));
  t.is(exitCode, 1);
  t.regex(stdout, /^vanished:\n {2}a\]\]>.* on rv64\n/);
  t.notRegex(stdout, /\x1b|^\s*::|##\[/m);
});

test('old failures exit 0, and a change of toolchain is reported', async (t) => {
  const suites = suitesOf(['rv64']);
  suites[0].tools.compiler = 'clang version 22.1.0';
  const { exitCode, stdout } = await compare(t, run({ a: failed }), run({ a: failed }, { suites }));
  t.is(exitCode, 0);
  t.deepEqual(stdout.split('\n'), [
    'the toolchains differ:',
    '  compiler on rv64',
    '    old: clang version 19.1.4',
    '    new: clang version 22.1.0',
    '',
    'NO WORSE  0 new failures, 0 vanished, 0 fixed, 1 still failing',
  ]);
});

test('an incomplete report on either side exits 2', async (t) => {
  const [whole, cut] = [run({ a: {} }), run({ a: {} }, { complete: false })];
  for (const [name, [old, now]] of Object.entries({ new: [whole, cut], old: [cut, whole] })) {
    const { exitCode, stdout } = await compare(t, old, now);
    t.is(exitCode, 2);
    t.regex(stdout, new RegExp(`problem: ${name}: the run did not finish.*\nINCOMPLETE`));
  }
});

test('a report that cannot be read exits 2 with its name and no stack', async (t) => {
  const { exitCode, stderr } = await compare(t, run({}), { version: 9 });
  t.is(exitCode, 2);
  t.regex(stderr, /new\/results\.json has version 9/);
  t.notRegex(stderr, /\n +at /);
});
