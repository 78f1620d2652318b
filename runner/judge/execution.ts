import type { Execution } from '../execute/executor.ts';
import type { BuildFailure } from '../model/outcome.ts';
import type { Test } from '../model/test.ts';
import { judgeAsCTest, judgeAsMeson } from './build-systems.ts';
import { judgeEnding, type Verdict } from './ending.ts';

/** Judges one run by the rules of the test's owner: kit-rt, CTest or Meson. */
export function judgeExecution(
  { expectation, mode, protocol }: Test,
  execution: Execution,
): Verdict {
  const { ending } = expectation;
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
