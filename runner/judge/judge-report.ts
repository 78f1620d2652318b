import type { FrameworkReport, InnerJudgement, TapReport } from '../model/framework-report.ts';
import type { Outcome } from '../model/outcome.ts';
import { isFailure, type InnerTest, type Status, type Verdict } from '../model/result.ts';
import type { Test } from '../model/test.ts';
import { judgeEnding } from './ending.ts';
import { boundedTest, cutTo } from './test-list.ts';

const MOST_NAMED = 3;
const LONGEST_PHRASE = 200;

export const cutPhrase = (text: string): string => cutTo(text, LONGEST_PHRASE);

/** Whether the test's own rules allow for a run in which inner tests fail. */
export function mayFailInside({ expectation: { ending }, mode }: Test): boolean {
  if (ending?.kind === 'own') return ending.allowsInnerFailures;
  if (ending?.kind !== 'exit') return ending !== undefined;
  return judgeEnding({ kind: 'exited', code: ending.code }, undefined, mode).status !== 'pass';
}

/** Whether the exit code itself asks for a skip, as opposed to a pattern in the output. */
export function isSkipCode(
  { expectation: { ending } }: Test,
  outcome: Outcome,
  status: Status,
): boolean {
  return status === 'skip' && !(ending?.kind === 'own' && ending.skipsByOutput?.(outcome));
}

/** Marks failures as expected. */
export const excused = (tests: InnerTest[]): InnerTest[] =>
  tests.map((test) => {
    if (!isFailure(test.status)) return test;
    return { ...test, status: test.status === 'xpass' ? 'pass' : 'xfail' };
  });

/** Says which tests failed, such as `1 of 54 tests failed: char`. */
export function describeFailures({ tests, total, failed }: FrameworkReport): string | undefined {
  if (failed === 0) return undefined;
  const failing = tests.filter(({ status }) => isFailure(status)).slice(0, MOST_NAMED);
  const names = failing.map(({ name }) => cutPhrase(name)).join(', ');
  const list = names && `: ${names}${failed > failing.length ? ', ...' : ''}`;
  return `${failed} of ${total} test${total === 1 ? '' : 's'} failed${list}`;
}

export const joinPhrases = (...parts: (string | undefined | false)[]): string =>
  parts.filter(Boolean).join('; ');

export const areAllSkipped = ({ tests, total, isAllSkipped }: FrameworkReport): boolean =>
  isAllSkipped || (tests.length >= total && tests.every(({ status }) => status === 'skip'));

export const describeIdleRun = (report: FrameworkReport): string =>
  report.total === 0 ? 'ran no tests' : 'ran no tests: every one was skipped';

/** Adds the test that was running when the program ended, with the status that it gets from that. */
function withRunningTest(report: FrameworkReport, status: Status, how: string): InnerTest[] {
  const running = report.unfinished?.running;
  if (!running) return report.tests;
  const message = [how, running.message].filter(Boolean).join('\n');
  const test = boundedTest({ name: running.name, status, message, location: running.location });
  return [...report.tests.filter(({ name }) => name !== test.name), test];
}

/**
 * Judges a run from its ending and its report. A failure keeps its status. With `isAccepted`, the
 * test's command saw a program fail and chose to succeed.
 */
export function judgeReport(
  test: Test,
  outcome: Outcome,
  ending: Verdict,
  report: FrameworkReport,
  isAccepted = false,
): InnerJudgement {
  const { unfinished, fault } = report;
  const name = unfinished?.running && cutPhrase(unfinished.running.name);
  const total = report.total + (name ? 1 : 0);
  const hasDied = ending.status === 'crash' || ending.status === 'timeout';
  const isPlainExit = outcome.kind === 'exited' && !outcome.failedCheck;
  const how = isPlainExit ? `exit ${outcome.code}` : ending.message || 'the program ended';
  const died = name ? `${ending.message} in ${name}` : ending.message;

  // GoogleTest skips a test whose suite failed to set up, and CTest then skips the whole program.
  const isBroken = Boolean(unfinished ?? fault) && !isSkipCode(test, outcome, ending.status);
  const hidesFailure = ending.status === 'skip' && (report.failed > 0 || isBroken);
  const isExcused = isAccepted || mayFailInside(test);
  if (isExcused || !(ending.status === 'pass' || isFailure(ending.status) || hidesFailure)) {
    const status = hasDied || ending.status === 'skip' ? ending.status : 'xfail';
    const ended = isExcused ? excused(report.tests) : report.tests;
    const tests = withRunningTest({ ...report, tests: ended }, status, how);
    const accepted = isAccepted && 'a test program failed, and the command accepted that';
    const message = hasDied ? died : joinPhrases(ending.message, accepted);
    return { verdict: { ...ending, message }, tests, total, explainsVerdict: false };
  }

  const tests = withRunningTest(report, hasDied ? ending.status : 'fail', how);
  const failures = describeFailures(report);
  if (hasDied) {
    const message = joinPhrases(died, failures && `before that, ${failures}`);
    return { verdict: { ...ending, message }, tests, total, explainsVerdict: false };
  }
  const early = unfinished && `${how} ${name ? `in ${name}, ` : ''}before the tests had ended`;
  const findings = joinPhrases(early, fault && cutPhrase(fault), failures);
  const isCodeOnly = isPlainExit && outcome.code !== 0 && ending.status !== 'pass';
  if (findings) {
    // The exit code of a program whose tests failed says nothing more. Any other reason is kept.
    const hasOtherReason = !isCodeOnly && !hidesFailure && ending.message !== how;
    const message = joinPhrases(hasOtherReason && ending.message, findings);
    return { verdict: { status: 'fail', message }, tests, total, explainsVerdict: isPlainExit };
  }
  const idle = areAllSkipped(report) && describeIdleRun(report);
  const verdict = {
    ...ending,
    message: joinPhrases(idle && isCodeOnly ? how : ending.message, idle),
  };
  return { verdict, tests, total, explainsVerdict: false };
}

/** Judges TAP outside Meson, where a plan is required and a plan of no tests is a skip. */
export function judgeTap(
  test: Test,
  outcome: Outcome,
  ending: Verdict,
  report: TapReport,
): InnerJudgement {
  const missing = report.total > 0 ? 'the TAP output has no plan' : 'printed no TAP';
  const isCutShort = ending.status !== 'pass' && report.total === 0;
  const fault = report.fault ?? (report.hasPlan || isCutShort ? undefined : missing);
  const judged = judgeReport(test, outcome, ending, { ...report, fault });
  if (judged.verdict.status !== 'pass' || report.total > 0 || mayFailInside(test)) return judged;
  return {
    ...judged,
    verdict: { status: 'skip', message: cutPhrase(report.skipReason || 'ran no tests') },
  };
}
