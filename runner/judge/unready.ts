import { isPass, type Status, type Verdict } from '../model/result.ts';
import type { Test } from '../model/test.ts';
import { applyXfail, judgeError } from './verdict.ts';

/** Judges a test that must not be run, or returns undefined if it may be. */
export function judgeUnready(
  { conditions, expectation }: Test,
  statusOf: (id: string) => Status | undefined,
  missingFile: string | undefined,
): Verdict | undefined {
  if (conditions.unsupported) return judgeError(conditions.unsupported);
  const failedSetup = conditions.setups.find((id) => {
    const status = statusOf(id) ?? 'skip';
    return !isPass(status) && !['skip', 'xpass', 'cancelled'].includes(status);
  });
  const reason =
    (failedSetup && `${failedSetup}, which sets up its fixture, did not pass`) ??
    (missingFile && `its required file ${missingFile} does not exist`);
  return reason
    ? applyXfail({ status: 'fail', message: `not run: ${reason}` }, expectation)
    : undefined;
}
