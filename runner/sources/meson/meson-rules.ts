// Judges a run as `meson test` would.
import { judgePlainly } from '../../judge/ending.ts';
import {
  areAllSkipped,
  cutPhrase,
  describeFailures,
  describeIdleRun,
  excused,
  joinPhrases,
  mayFailInside,
} from '../../judge/judge-report.ts';
import type { InnerJudgement, TapReport } from '../../model/framework-report.ts';
import type { Outcome } from '../../model/outcome.ts';
import type { Status, Verdict } from '../../model/result.ts';
import type { OwnRules, Test } from '../../model/test.ts';

const MESON_SKIP = 77;
/** With this code a test says that it could not even be set up, so `should_fail` does not apply. */
const MESON_HARD_ERROR = 99;

export const mesonRules = (shouldFail: boolean): OwnRules => ({
  kind: 'own',
  judge: ({ outcome }, protocol) => judgeAsMeson(outcome, shouldFail, protocol === 'tap'),
  allowsInnerFailures: shouldFail,
  tap: { dialect: 'meson', judge: judgeMesonTap },
});

function judgeAsMeson(outcome: Outcome, shouldFail: boolean, isTap: boolean): Verdict {
  const verdict = judgePlainly(outcome);
  // A TAP test also depends on what it printed, which `judgeMesonTap` looks at next.
  if (isTap) return verdict;
  const code = outcome.kind === 'exited' ? outcome.code : undefined;
  if (code === MESON_SKIP) return { status: 'skip', message: `exit ${MESON_SKIP}` };
  if (!shouldFail || code === MESON_HARD_ERROR) return verdict;
  if (verdict.status === 'pass') return { status: 'xpass', message: 'passed, but has should_fail' };
  const hasFailed = outcome.kind === 'exited' || outcome.kind === 'signalled';
  return hasFailed ? { status: 'xfail', message: `should_fail (${verdict.message})` } : verdict;
}

/** What Meson calls an error is a failure, and is never expected. */
export function judgeMesonTap(
  test: Test,
  outcome: Outcome,
  ending: Verdict,
  report: TapReport,
): InnerJudgement {
  const { total, fault } = report;
  const shouldFail = mayFailInside(test);
  const findings = joinPhrases(fault && cutPhrase(fault), describeFailures(report));
  const judged = (status: Status, message: string): InnerJudgement => ({
    verdict: { status, message },
    tests: shouldFail ? excused(report.tests) : report.tests,
    total,
    explainsVerdict: outcome.kind === 'exited',
  });
  if (outcome.kind !== 'exited')
    return judged(ending.status, joinPhrases(ending.message, describeFailures(report)));
  if (ending.status === 'skip' && report.failed === 0) return judged('skip', ending.message);
  if (outcome.code !== 0) return judged('fail', joinPhrases(`exit ${outcome.code}`, findings));
  // Meson 1.0 skips a program that breaks off before its first test, which would hide the fault.
  if (areAllSkipped(report) && fault) return judged('fail', findings);
  if (areAllSkipped(report))
    return judged(
      'skip',
      joinPhrases(cutPhrase(report.skipReason || describeIdleRun(report)), findings),
    );
  if (report.endsInFault || (findings && !shouldFail)) return judged('fail', findings);
  if (findings) return judged('xfail', `should_fail (${findings})`);
  return shouldFail
    ? judged('xpass', 'passed, but is marked should_fail')
    : judged(ending.status, ending.message);
}
