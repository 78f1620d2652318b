import { statOf } from '../host/files/files.ts';
import { inheritedValues } from '../host/inherited.ts';
import { isPass, type Status } from '../model/result.ts';
import type { Test } from '../model/test.ts';
import type { Verdict } from './ending.ts';
import { applyXfail, judgeError } from './verdict.ts';

/**
 * Judges a project's test that must not be run, or returns undefined if it may be. `statuses` are
 * those of the tests that have ended, by id.
 */
export function judgeUnready(
  { project, expectation }: Test,
  statuses: ReadonlyMap<string, Status>,
): Verdict | undefined {
  if (!project) return undefined;
  if (project.unsupported) return judgeError(project.unsupported);
  const failedSetup = project.setups.find((id) => {
    const status = statuses.get(id) ?? 'skip';
    return !isPass(status) && !['skip', 'xpass', 'cancelled'].includes(status);
  });
  const missing = project.requiredFiles.find((file) => !statOf(file));
  const reason =
    (failedSetup && `${failedSetup}, which sets up its fixture, did not pass`) ??
    (missing && `its required file ${inheritedValues().text(missing)} does not exist`);
  return reason
    ? applyXfail({ status: 'fail', message: `not run: ${reason}` }, expectation)
    : undefined;
}
