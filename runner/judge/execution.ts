import type { Execution } from '../execute/executor.ts';
import type { BuildFailure } from '../model/outcome.ts';
import type { Test } from '../model/test.ts';
import { judgeEnding, type Verdict } from './ending.ts';

/** Judges one run by the rules of the test's owner: kit-rt, CTest or Meson. */
export function judgeExecution({ expectation, mode }: Test, { outcome }: Execution): Verdict {
  const { ending } = expectation;
  const isOwn = ending?.kind !== 'ctest' && ending?.kind !== 'meson';
  return judgeEnding(outcome, isOwn ? ending : undefined, mode);
}

export function judgeUnbuilt(
  { expectation: { ending }, mode }: Test,
  failure: BuildFailure,
): Verdict {
  return judgeEnding(failure, ending?.kind === 'build-error' ? ending : undefined, mode);
}
