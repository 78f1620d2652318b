import test from 'ava';
import fc from 'fast-check';
import { judgeEnding } from '../../runner/judge/ending.ts';
import { applyXfail } from '../../runner/judge/verdict.ts';
import { SEEDED } from '../helpers/cases.js';

const statusOf = (outcome, expected, mode = 'freestanding') =>
  judgeEnding(outcome, expected, mode).status;

test('no code but the expected one passes, whatever its low byte', (t) => {
  const nearPasses = fc
    .integer({ min: -300, max: 300 })
    .chain((n) => fc.constantFrom(n, n * 256, n * 256 + 42));
  fc.assert(
    fc.property(nearPasses, (code) => {
      t.is(statusOf({ kind: 'exited', code }), code === 42 ? 'pass' : 'fail');
      t.is(statusOf({ kind: 'exited', code }, undefined, 'hosted'), code === 0 ? 'pass' : 'fail');
    }),
    SEEDED,
  );
});

test('a failed check fails even if its number is the code that passes', (t) => {
  t.is(
    statusOf({ kind: 'exited', code: 42, failedCheck: { number: 42, file: 'a.c', line: 1 } }),
    'fail',
  );
});

test('an expected signal must be that signal, and come from the case', (t) => {
  const expected = { kind: 'signal', signal: 'SIGSEGV' };
  t.is(statusOf({ kind: 'signalled', signal: 'SIGSEGV', reachedCase: true }, expected), 'pass');
  t.is(statusOf({ kind: 'signalled', signal: 'SIGSEGV', reachedCase: false }, expected), 'crash');
  t.is(statusOf({ kind: 'signalled', signal: 'SIGILL', reachedCase: true }, expected), 'crash');
  t.is(statusOf({ kind: 'exited', code: 139 }, expected), 'fail');
});

test('a compiler that crashes or hangs does not count as an expected build error', (t) => {
  const expected = { kind: 'build-error', pattern: /./ };
  const outcome = { kind: 'not-built', summary: 'x', errors: 'x' };
  t.is(statusOf({ ...outcome, wasRejected: true }, expected), 'pass');
  t.is(statusOf({ ...outcome, wasRejected: false }, expected), 'build-error');
});

test('xfail covers the failures of a case, and not those of the emulator', (t) => {
  const after = (status) => applyXfail({ status, message: '' }, { xfail: 'known' }).status;
  t.deepEqual(['pass', 'fail', 'crash', 'timeout', 'build-error', 'error'].map(after), [
    'xpass',
    'xfail',
    'xfail',
    'xfail',
    'xfail',
    'error',
  ]);
});
