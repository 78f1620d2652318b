import type { ObservedRun } from '../model/outcome.ts';
import type { Verdict } from '../model/result.ts';
import type { Expectation, Test } from '../model/test.ts';
import { judgeEnding } from './ending.ts';

/** The exit code of `kit_skip`. */
const KIT_SKIP = 77;

/** A failed check is never hidden by a skip, and a test that must not build cannot skip by running. */
function skipReasonOf(
  { ending, skipExit }: Expectation,
  { outcome, skipReason }: ObservedRun,
): string | undefined {
  if (outcome.kind !== 'exited' || outcome.failedCheck || ending?.kind === 'build-error')
    return undefined;
  if (skipReason !== undefined && outcome.code === KIT_SKIP) return skipReason || 'no reason given';
  const isExpected = ending?.kind === 'exit' && ending.code === outcome.code;
  return outcome.code === skipExit && !isExpected ? `exit ${skipExit}, its skip-exit` : undefined;
}

/** Judges one run by the rules of the test's source, if it has any, and otherwise by kit-rt's. */
export function judgeExecution(
  { expectation, mode, protocol }: Test,
  execution: ObservedRun,
): Verdict {
  const { ending } = expectation;
  const { finding } = execution;
  if (finding) return { status: 'fail', message: finding.message };
  const skipReason = skipReasonOf(expectation, execution);
  if (skipReason !== undefined) return { status: 'skip', message: skipReason };
  if (ending?.kind === 'own') return ending.judge(execution, protocol);
  return judgeEnding(execution.outcome, ending, mode);
}
