import test from 'ava';
import fc from 'fast-check';
import { AttemptJudge } from '../../runner/judge/attempts.ts';
import { judgeProgram, judgeUnready } from '../../runner/judge/verdict.ts';
import { StreamCapture } from '../../runner/model/stream-capture.ts';
import { NO_CONDITIONS } from '../../runner/model/test.ts';
import { SEEDED } from '../helpers/cases.js';

const stream = (text) => StreamCapture.of(Buffer.from(text));
const run = (code, stdout = '', more = {}) => ({
  outcome: { kind: 'exited', code },
  stdout: stream(stdout),
  stderr: stream(''),
  ...more,
});

/** Feeds runs to the judge until it has seen enough. */
function judge(
  runs,
  { expected, evidence, protocol, repeat = 1, retries = 0, update = false, ...expectation } = {},
) {
  const subject = { mode: 'freestanding', expectation, protocol };
  const bytes = expected === undefined ? undefined : Buffer.from(expected);
  const attempts = new AttemptJudge(subject, bytes, { repeat, retries, update });
  for (const one of runs) {
    const last = attempts.add(one, evidence);
    if (last) return judgeProgram(subject, last, bytes, { update, root: '/' });
  }
  throw new Error('the judge asked for another run');
}

const said = (...args) => {
  const { verdict, attempts } = judge(...args);
  return `${verdict.status} after ${attempts}: ${verdict.message}`;
};

test('a pass needs every repeat, and any retry makes it flaky', (t) => {
  const counts = fc.integer({ min: 0, max: 3 });
  fc.assert(
    fc.property(
      fc.array(fc.boolean(), { minLength: 8 }),
      counts,
      counts,
      (passes, more, retries) => {
        const repeat = more + 1;
        const { verdict, attempts } = judge(
          passes.map((ok) => run(ok ? 42 : 1)),
          { repeat, retries },
        );
        const failures = passes.slice(0, attempts).filter((ok) => !ok).length;
        t.is(verdict.status, failures > retries ? 'fail' : failures > 0 ? 'flaky' : 'pass');
        if (verdict.status === 'fail') t.is(failures, retries + 1);
        else t.is(attempts - failures, repeat);
      },
    ),
    SEEDED,
  );
});

test('the message names the run that failed, or the failure before a retry', (t) => {
  t.is(said([run(42), run(3)], { repeat: 3 }), 'fail after 2: check 3 on run 2 of 3');
  t.is(said([run(3), run(42)], { retries: 1 }), 'flaky after 2: passed on a retry, after check 3');
});

test('a retry that skips does not hide the failure, and a known failure gets no retry', (t) => {
  t.is(said([run(3), run(77)], { retries: 1, skipExit: 77 }), 'fail after 2: check 3');
  t.is(said([run(3)], { retries: 5, xfail: 'a bug' }), 'xfail after 1: a bug (check 3)');
  t.is(judge([run(42)], { xfail: 'a bug' }).verdict.status, 'xpass');
});

test('output must be as expected, and --update is offered only what every run printed', (t) => {
  t.is(said([run(42, 'new')], { expected: 'old' }), 'fail after 1: output differs from expected');
  const offer = (outputs, options) =>
    judge(
      outputs.map((text) => run(42, text)),
      { expected: 'old', update: true, ...options },
    ).steadyOutput?.toString();
  t.is(offer(['new', 'new'], { retries: 1 }), 'new');
  t.is(offer(['new', 'new'], { repeat: 2 }), 'new');
  t.is(offer(['new', 'other'], { retries: 1 }), undefined);
  t.is(offer(['new', 'other'], { repeat: 2 }), undefined);
  t.is(offer(['old', 'new'], { repeat: 2 }), undefined);
  t.is(offer(['new'], { xfail: 'a bug' }), undefined);
});

test('with --agree, every run must print the same', (t) => {
  const options = { mustAgree: true, repeat: 2 };
  t.is(judge([run(42, 'a'), run(42, 'a')], options).printed.toString(), 'a');
  t.regex(said([run(42, 'a'), run(42, 'b')], options), /^fail.*differs from the first run/);
});

test("neither a pass code nor a framework's report hides a failure", (t) => {
  const evidence = { protocols: ['unity'], starts: [], mayCheckStatus: false };
  const tests = [{ name: 'one', status: 'fail', message: '' }];
  const failed = { ...evidence, report: { tests, total: 1, failed: 1 } };
  t.is(said([run(42)], { evidence: failed }), 'fail after 1: 1 of 1 test failed: one');
  const passed = { ...evidence, report: { tests: [], total: 1, failed: 0 } };
  const finding = { check: 'shift', message: 'a bad shift' };
  t.is(said([run(42, '', { finding })], { evidence: passed }), 'fail after 1: a bad shift');
  const starts = [{ file: '/b/unit', hasToldOfFailure: true, hasLeftEarly: false }];
  t.regex(
    said([run(42)], { evidence: { ...evidence, starts } }),
    /^fail.*unit failed, and the command lost its status/,
  );
});

test('a test whose fixture or file is lacking fails without a run', (t) => {
  const subject = { conditions: { ...NO_CONDITIONS, setups: ['up'] }, expectation: {} };
  t.is(
    judgeUnready(subject, () => 'pass', undefined),
    undefined,
  );
  t.regex(judgeUnready(subject, () => 'crash', undefined).message, /up, which sets up its fixture/);
  t.like(
    judgeUnready(subject, () => 'pass', 'in.txt'),
    { status: 'fail', message: 'not run: its required file in.txt does not exist' },
  );
});
