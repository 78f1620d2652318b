// Compares the verdicts on random TAP with those of the real `meson test`.
import test from 'ava';
import { execa } from 'execa';
import fc from 'fast-check';
import { parseTap } from '../../runner/frameworks/tap.ts';
import { judgeMesonTap, mesonRules } from '../../runner/sources/meson/meson-rules.ts';
import { project } from '../helpers/project.js';

const STATUS_OF = {
  OK: 'pass',
  FAIL: 'fail',
  ERROR: 'fail',
  SKIP: 'skip',
  EXPECTEDFAIL: 'xfail',
  UNEXPECTEDPASS: 'xpass',
};
const LINES = [
  'ok',
  'ok',
  'ok',
  'not ok',
  'not ok',
  'ok 2 - two',
  'okay',
  'ok # SKIP',
  'not ok # skip',
  'ok # TODO',
  'not ok # todo x',
  'ok # note',
  '1..0',
  '1..0 # SKIP why',
  '1..1',
  '1..2',
  '1..1 # skip',
  'Bail out!',
  'TAP version 13',
  '  ---',
  '  ...',
  '# note',
  'other',
  '',
];
const run = fc.record({
  lines: fc.array(fc.constantFrom(...LINES), { maxLength: 4 }),
  code: fc.constantFrom(0, 0, 0, 0, 0, 0, 1, 77),
  shouldFail: fc.boolean(),
});

test("a verdict on TAP is Meson's own", async (t) => {
  const runs = fc.sample(run, {
    seed: 11,
    numRuns: Number(process.env.KIT_RT_TEST_TAP_RUNS ?? 100),
  });
  const declarations = runs.map(
    ({ lines, code, shouldFail }, index) =>
      `test('${index}', sh, args: ['-c', '${lines.map((line) => `echo "${line}"; `).join('')}exit ${code}'], protocol: 'tap', should_fail: ${shouldFail})`,
  );
  const p = project(t, {
    'meson.build': ["project('tap')", "sh = find_program('sh')", ...declarations].join('\n'),
  });
  await execa('meson', ['setup', 'build'], { cwd: p.root });
  await execa('meson', ['test', '-C', 'build'], { cwd: p.root, reject: false });
  const log = p
    .read('build/meson-logs/testlog.json')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  t.is(log.length, runs.length);
  for (const { name, result } of log) {
    const { lines, code, shouldFail } = runs[Number(/\d+$/.exec(name)[0])];
    const { verdict } = judgeMesonTap(
      { expectation: { ending: mesonRules(shouldFail) } },
      { kind: 'exited', code },
      { status: code === 0 ? 'pass' : 'fail', message: '' },
      parseTap(lines, 'meson'),
    );
    const isHiddenFault = result === 'SKIP' && parseTap(lines, 'meson').fault !== undefined;
    t.is(
      verdict.status,
      isHiddenFault ? 'fail' : STATUS_OF[result],
      JSON.stringify({ lines, code, shouldFail }),
    );
  }
});
