import { blameCheck } from '../../diagnose/blame/blame.ts';
import type { Diagnosis } from '../../diagnose/failure.ts';
import type { InnerReading } from '../../judge/inner-tests.ts';
import { uncolouredLines } from '../../frameworks/lines.ts';
import { testOnStack } from '../../frameworks/running-test.ts';
import { parseUnity } from '../../frameworks/unity.ts';
import { excused } from '../../judge/judge-report.ts';
import { applyXfail } from '../../judge/verdict.ts';
import { isFailure, type InnerTest, type Result } from '../../model/result.ts';
import type { StreamCapture } from '../../model/stream-capture.ts';
import type { Test } from '../../model/test.ts';
import { failureWayOf } from '../../model/way.ts';

function blameTest(test: InnerTest | undefined, root: string): Diagnosis {
  const location = test?.location ?? null;
  const excerpts = location ? blameCheck({ ...location, number: 0 }, root).excerpts : undefined;
  return { location, excerpts };
}

/** Names the test that crashed or hung, from the stacks if the output did not say. */
function withDyingTest(result: Result, reading: InnerReading, root: string): Result {
  const { status, location, threads, tests = [] } = result;
  const reported = tests.find((test) => test.status === status);
  const name = reported?.name ?? testOnStack(threads, reading.protocols, reading.declared);
  if (name === undefined) return result;
  const dying = {
    ...(reported ?? { name, status, message: reading.ending.message }),
    location: location ?? reported?.location,
  };
  const how = reading.ending.message;
  return {
    ...result,
    ...(location ? {} : blameTest(dying, root)),
    message: reported ? result.message : result.message.replace(how, () => `${how} in ${name}`),
    tests: [...tests.filter((test) => test.name !== name), dying],
  };
}

/** Makes a diagnosed failure point at the inner test that is to blame for it. */
export function blameInnerTest(result: Result, reading: InnerReading, root: string): Result {
  if (result.status === 'crash' || result.status === 'timeout')
    return withDyingTest(result, reading, root);
  if (!reading.explainsVerdict) return result;
  const failing = result.tests?.filter(({ status }) => isFailure(status)) ?? [];
  return { ...result, ...blameTest(failing.length === 1 ? failing[0] : undefined, root) };
}

/**
 * Unity does not flush its report, so the tests that failed before a crash or a hang are known only
 * from `fullStdout`, and the one that died only from the stack. They are part of the way of failing.
 */
export function judgeUnityDeath(
  result: Result,
  fullStdout: StreamCapture | undefined,
  { expectation }: Test,
): Result {
  const { tests: listed = [] } = result;
  const recovered = (fullStdout && parseUnity(uncolouredLines(fullStdout.bytes()))?.tests) ?? [];
  const unlisted = recovered.filter(({ name }) => !listed.some((test) => test.name === name));
  const { how, tests } = failureWayOf(result, [...unlisted, ...listed]);
  const way = { how, ...result.way, ...(tests && { tests }) };
  const verdict = applyXfail({ status: result.status, message: result.message }, expectation, way);
  return {
    ...result,
    ...verdict,
    tests: verdict.status === 'xfail' ? result.tests && excused(result.tests) : result.tests,
  };
}
