import type { BuildFailure, FailedCheck, Outcome } from '../model/outcome.ts';
import type { Verdict } from '../model/result.ts';
import type { ExpectedEnding, OwnRules } from '../model/test.ts';
import { REAL_TIME_SIGNAL } from '../model/text/signals.ts';
import { formatDuration } from '../model/text/units.ts';
import type { Mode } from '../model/tuple.ts';

type CaseEnding = Exclude<ExpectedEnding, OwnRules>;

export const PASS_CODES: Record<Mode, number> = { freestanding: 42, hosted: 0 };

export const PASS: Verdict = { status: 'pass', message: '' };

const checkFailed = ({ number, note }: FailedCheck): Verdict => ({
  status: 'fail',
  message: note ? `check ${number}, ${note}` : `check ${number}`,
});

/**
 * Judges how a program ended, ignoring its output. If `ending` is undefined, the program must exit
 * with its mode's pass code.
 */
export function judgeEnding(outcome: Outcome, ending: CaseEnding | undefined, mode: Mode): Verdict {
  const expected = ending ?? { kind: 'exit', code: PASS_CODES[mode] };
  if (outcome.kind === 'not-run') return { status: 'error', message: outcome.reason };
  if (outcome.kind === 'unstarted') return { status: 'fail', message: outcome.reason };
  if (outcome.kind === 'not-built') return judgeBuild(outcome, expected);
  if (expected.kind === 'build-error') {
    return {
      status: 'fail',
      message: `built, but an error matching /${expected.pattern.source}/ was expected`,
    };
  }
  const wanted = expected.kind === 'signal' ? expected.signal : `exit ${expected.code}`;
  const isUsual = expected.kind === 'exit' && expected.code === PASS_CODES[mode];
  const suffix = isUsual ? '' : `, expected ${wanted}`;

  switch (outcome.kind) {
    case 'timed-out':
      return { status: 'timeout', message: `timed out after ${formatDuration(outcome.afterMs)}` };
    case 'signalled': {
      const { failedCheck } = outcome;
      // A forked child can fail a check even though the case then dies of the expected signal.
      if (outcome.signal === wanted && failedCheck) return checkFailed(failedCheck);
      if (outcome.signal === wanted && outcome.reachedCase) return PASS;
      const name = outcome.signal === REAL_TIME_SIGNAL ? 'a real-time signal' : outcome.signal;
      const when = outcome.reachedCase ? '' : ' during start-up';
      const why = outcome.cause ? `: ${outcome.cause}` : '';
      return { status: 'crash', message: `${name}${when}${suffix}${why}` };
    }
    case 'exited': {
      const { code, failedCheck } = outcome;
      if (failedCheck) return checkFailed(failedCheck);
      if (expected.kind === 'exit' && code === expected.code) return PASS;
      if (!isUsual) return { status: 'fail', message: `exit ${code}${suffix}` };
      const isCheck = code > 0 && code <= 255;
      return {
        status: 'fail',
        message: isCheck ? `check ${code}` : `returned ${code}, expected ${expected.code}`,
      };
    }
  }
}

/** Judges a program that passes with 0, and whose other exit codes are not the numbers of checks. */
export const judgePlainly = (outcome: Outcome): Verdict =>
  outcome.kind === 'exited' && outcome.code !== 0
    ? { status: 'fail', message: `exit ${outcome.code}` }
    : judgeEnding(outcome, undefined, 'hosted');

function judgeBuild(outcome: BuildFailure, expected: CaseEnding): Verdict {
  if (expected.kind !== 'build-error' || !outcome.wasRejected) {
    return { status: 'build-error', message: outcome.summary };
  }
  if (expected.pattern.test(outcome.errors)) return PASS;
  return {
    status: 'build-error',
    message: `no error matches /${expected.pattern.source}/: ${outcome.summary}`,
  };
}
