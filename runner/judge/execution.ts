import type { BuildFailure } from '../model/outcome.ts';
import type { Expectation, Test } from '../model/test.ts';
import type { Execution } from '../platforms/executor.ts';
import { judgeAsCTest, judgeAsMeson } from '../sources/cmake/ctest-rules.ts';
import { judgeEnding, type Verdict } from './ending.ts';

/** The exit code of `kit_skip`. */
const KIT_SKIP = 77;

/** A failed check is never hidden by a skip, and a test that must not build cannot skip by running. */
function skipReasonOf(
  { ending, skipExit }: Expectation,
  { outcome, skipReason }: Execution,
): string | undefined {
  if (outcome.kind !== 'exited' || outcome.failedCheck || ending?.kind === 'build-error')
    return undefined;
  if (skipReason !== undefined && outcome.code === KIT_SKIP) return skipReason || 'no reason given';
  const isExpected = ending?.kind === 'exit' && ending.code === outcome.code;
  return outcome.code === skipExit && !isExpected ? `exit ${skipExit}, its skip-exit` : undefined;
}

/** Judges one run by the rules of the test's owner: kit-rt, CTest or Meson. */
export function judgeExecution(
  { expectation, mode, protocol }: Test,
  execution: Execution,
): Verdict {
  const { ending } = expectation;
  const { finding } = execution;
  if (finding) return { status: 'fail', message: finding.message };
  const skipReason = skipReasonOf(expectation, execution);
  if (skipReason !== undefined) return { status: 'skip', message: skipReason };
  if (ending?.kind === 'ctest') return judgeAsCTest(execution, ending);
  if (ending?.kind === 'meson') return judgeAsMeson(execution, ending, protocol === 'tap');
  return judgeEnding(execution.outcome, ending, mode);
}

export function judgeUnbuilt(
  { expectation: { ending }, mode }: Test,
  failure: BuildFailure,
): Verdict {
  return judgeEnding(failure, ending?.kind === 'build-error' ? ending : undefined, mode);
}
