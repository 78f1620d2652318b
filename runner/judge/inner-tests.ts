import path from 'node:path';
import type { DeclaredTest, InnerEvidence, InnerJudgement } from '../model/framework-report.ts';
import type { ObservedRun, Outcome } from '../model/outcome.ts';
import type { Protocol } from '../model/protocol.ts';
import type { Verdict } from '../model/result.ts';
import { ownRulesIn, type Test } from '../model/test.ts';
import { isSkipCode, judgeReport, judgeTap, mayFailInside } from './judge-report.ts';

/** The part that was not read could hide a failure. */
const UNREAD: Verdict = {
  status: 'error',
  message:
    'printed over 64 MB, and the tests reported after that were not read. Print less, or set protocol none',
};

/** What reading one run's output gave. */
export interface InnerReading extends InnerJudgement {
  /** The verdict on the ending alone. */
  ending: Verdict;
  protocols: Protocol[];
  /** The program's tests with their places, if it was asked for them. */
  declared: DeclaredTest[];
}

/** Revises the verdict on a run's ending with what was read of the tests inside the program. */
export function judgeInnerTests(
  test: Test,
  run: ObservedRun,
  ending: Verdict,
  evidence: InnerEvidence,
): InnerReading {
  const { protocols, tap, report } = evidence;
  const base = { ending, protocols, declared: report?.declared ?? [] };
  if (run.outcome.kind === 'not-run') return { ...base, ...withoutReport(ending) };
  const judged = tap
    ? (ownRulesIn(test.expectation)?.tap?.judge ?? judgeTap)(test, run.outcome, ending, tap)
    : judgeFrameworks(test, run, ending, evidence);
  const isCut = !run.stdout.isWhole && protocols.length > 0;
  // A cut can break TAP's plan, which is then no fault of the program's.
  const { status } = tap ? ending : judged.verdict;
  return { ...base, ...judged, verdict: isCut && status === 'pass' ? UNREAD : judged.verdict };
}

const withoutReport = (verdict: Verdict): InnerJudgement => ({
  verdict,
  tests: [],
  total: 0,
  explainsVerdict: false,
});

/**
 * A script may run a program that is meant to fail. If the program's status told the script so, a
 * script that can check it decides, unless the test names its protocol.
 */
function isFailureAccepted(
  test: Test,
  outcome: Outcome,
  ending: Verdict,
  { starts, mayCheckStatus }: InnerEvidence,
): boolean {
  const hasSucceeded = outcome.kind === 'exited' && outcome.code === 0;
  return (
    !test.protocol &&
    (hasSucceeded || isSkipCode(test, outcome, ending.status)) &&
    starts.every((start) => start.hasToldOfFailure || !start.hasLeftEarly) &&
    mayCheckStatus
  );
}

function judgeFrameworks(
  test: Test,
  { outcome, culprit }: ObservedRun,
  ending: Verdict,
  evidence: InnerEvidence,
): InnerJudgement {
  const { starts, report } = evidence;
  const isAccepted = isFailureAccepted(test, outcome, ending, evidence);
  const mayBeLost = ending.status === 'pass' && !mayFailInside(test) && !isAccepted;
  const lost = mayBeLost ? starts.find((start) => start.hasToldOfFailure) : undefined;
  const lostVerdict: Verdict | undefined = lost && {
    status: 'fail',
    message: `${path.basename(lost.file)} failed, and the command lost its status. If that is meant, set protocol none`,
  };
  if (!report) {
    const isSilent = test.protocol && ending.status === 'pass';
    const message = isSilent ? `printed no ${test.protocol} report` : ending.message;
    return withoutReport(lostVerdict ?? { ...ending, message });
  }
  const judged = judgeReport(test, outcome, ending, report, isAccepted);
  return {
    ...judged,
    verdict: (judged.verdict.status === 'pass' && lostVerdict) || judged.verdict,
    // A program that died behind a script is explained by its stack.
    explainsVerdict: judged.explainsVerdict && !culprit,
  };
}
