import type { Settings } from '../config/settings.ts';
import type { InnerJudge, InnerReading } from './inner-tests.ts';
import { KEPT_BYTES } from '../host/process/child.ts';
import { PASS, type Verdict } from './ending.ts';
import { judgeExecution } from './execution.ts';
import { LARGEST_OUTPUT, outputMatches } from './expected-output.ts';
import { isFailure } from '../model/result.ts';
import { StreamCapture } from '../model/stream-capture.ts';
import type { Test } from '../model/test.ts';
import type { Execution } from '../platforms/executor.ts';

const WRONG_OUTPUT: Verdict = { status: 'fail', message: 'output differs from expected' };

const UNSTEADY_OUTPUT: Verdict = { status: 'fail', message: 'output differs from the first run' };
const OVERLONG_OUTPUT: Verdict = {
  status: 'error',
  message: 'the output is over the limit of 16 MB for --agree. Print a checksum instead.',
};

/** The settings that say how often a test runs. */
export type AttemptRules = Pick<Settings, 'repeat' | 'retries' | 'update'>;

/**
 * Runs the program once. `attempt` counts from 1, and `stdoutLimit` is how many bytes of output to
 * keep uncut.
 */
export type RunOnce = (attempt: number, stdoutLimit: number | undefined) => Promise<Execution>;

/** Describes the last attempt, which is the one that a result shows unless it is flaky. */
export interface LastAttempt {
  execution: Execution;
  verdict: Verdict;
  /** How many attempts there were in all. */
  count: number;
  /** The program ended as expected, so at most its output is wrong. */
  endedWell: boolean;
  outputDiffers: boolean;
  /** Every attempt ended well and printed the same, whether or not that was the expected output. */
  isSteady: boolean;
  /** The tests inside the program, if it has a framework or a protocol. */
  inner: InnerReading | undefined;
  /** For a flaky program, the first attempt that failed. */
  firstFailure?: Pick<LastAttempt, 'execution' | 'verdict' | 'endedWell' | 'outputDiffers'>;
}

/** Runs a program as often as `--repeat` and `--retries` say, and judges those runs together. */
export async function judgeAttempts(
  test: Test,
  expectedOutput: Buffer | undefined,
  { repeat, retries, update }: AttemptRules,
  runOnce: RunOnce,
  innerJudge?: InnerJudge,
): Promise<LastAttempt> {
  const mayRetry = test.expectation.xfail === undefined;
  let firstFailure: Omit<LastAttempt, 'isSteady'> | undefined;
  let candidate: Buffer | undefined;
  let newOutput: Buffer | undefined;
  const judgeComparable = comparableOutputJudge(test);
  let [count, passes, retriesLeft] = [0, 0, mayRetry ? retries : 0];
  for (;;) {
    const expected = newOutput ?? expectedOutput;
    const limit = test.expectation.mustAgree
      ? LARGEST_OUTPUT
      : expected && stdoutLimitFor(expected, update);
    const whole = await runOnce(++count, innerJudge?.stdoutLimit ?? limit);
    const ending = judgeExecution(test, whole);
    const inner = await innerJudge?.judge(whole, ending);
    // Output that was kept only for its report is too long to compare or to become expected.
    const stdout = inner && limit ? cutTo(limit, whole.stdout) : whole.stdout;
    const execution = { ...whole, stdout };
    // No report of a framework excuses what a sanitizer found.
    const isOverruled = whole.finding && inner?.verdict.status !== 'fail';
    const attempt = {
      ...judgeOutput(inner && !isOverruled ? inner.verdict : ending, stdout, expected),
      execution,
      count,
      inner,
    };
    // With `--update`, a different output counts as the new one only if the first attempt and every
    // retry print it. The remaining repeats are then compared with that new output.
    const isCandidate = update && mayRetry && attempt.verdict === WRONG_OUTPUT && stdout.isWhole;
    if (count === 1) candidate = isCandidate ? stdout.bytes() : undefined;
    else if (!isCandidate || !candidate?.equals(stdout.bytes())) candidate = undefined;
    const isNew = candidate !== undefined && retriesLeft === 0;
    if (isNew) [newOutput, candidate, firstFailure] = [candidate, undefined, undefined];
    const verdict = isNew ? PASS : judgeComparable(attempt.verdict, stdout);
    if (verdict.status === 'pass' && ++passes === repeat) {
      const isSteady = firstFailure === undefined;
      if (newOutput) return { ...attempt, verdict: WRONG_OUTPUT, outputDiffers: true, isSteady };
      const message = `passed on a retry, after ${firstFailure?.verdict.message}`;
      if (isSteady) return { ...attempt, verdict, isSteady };
      const flaky =
        inner && firstFailure?.inner ? withFlakyTests(inner, firstFailure.inner) : inner;
      return {
        ...attempt,
        verdict: { status: 'flaky', message },
        isSteady,
        inner: flaky,
        firstFailure,
      };
    }
    // A retry that skips shows nothing, so the failure stands.
    if (verdict.status === 'skip' && firstFailure)
      return { ...firstFailure, count, isSteady: false };
    if (verdict.status !== 'pass') {
      if (!isFailure(verdict.status) || retriesLeft-- === 0) {
        const when = repeat > 1 ? ` on run ${passes + 1} of ${repeat}` : '';
        const last = { ...verdict, message: verdict.message + when };
        return { ...attempt, verdict: last, isSteady: false };
      }
      firstFailure ??= attempt;
    }
  }
}

/** With `--agree`, a test has one vote, so every run that passes must print the same, and in full. */
function comparableOutputJudge({
  expectation,
}: Test): (verdict: Verdict, stdout: StreamCapture) => Verdict {
  let first: Buffer | undefined;
  return (verdict, stdout) => {
    if (!expectation.mustAgree || verdict.status !== 'pass') return verdict;
    if (!stdout.isWhole) return OVERLONG_OUTPUT;
    first ??= stdout.bytes();
    return first.equals(stdout.bytes()) ? verdict : UNSTEADY_OUTPUT;
  };
}

function cutTo(limit: number, stream: StreamCapture): StreamCapture {
  const cut = new StreamCapture(limit, KEPT_BYTES);
  cut.push(stream.bytes());
  return cut;
}

/** Marks the inner tests that failed in an earlier attempt, with what they said then. */
function withFlakyTests(last: InnerReading, earlier: InnerReading): InnerReading {
  const failed = new Map(
    earlier.tests.flatMap((test) => (isFailure(test.status) ? [[test.name, test]] : [])),
  );
  const tests = last.tests.map((test) => {
    const failure = failed.get(test.name);
    return failure ? { ...failure, status: 'flaky' as const } : test;
  });
  return { ...last, tests };
}

function judgeOutput(
  verdict: Verdict,
  stdout: StreamCapture,
  expected: Buffer | undefined,
): Pick<LastAttempt, 'verdict' | 'endedWell' | 'outputDiffers'> {
  const endedWell = verdict.status === 'pass';
  const outputDiffers =
    expected !== undefined && !(stdout.isWhole && outputMatches(expected, stdout.bytes()));
  return { endedWell, outputDiffers, verdict: endedWell && outputDiffers ? WRONG_OUTPUT : verdict };
}

/**
 * Returns how much output to capture. Correct output can be longer than the expected file, since
 * the addresses in it are later replaced by shorter function names.
 */
const stdoutLimitFor = (expected: Buffer, isUpdating: boolean): number =>
  isUpdating ? LARGEST_OUTPUT : Math.min(4 * expected.length + 65_536, 2 * LARGEST_OUTPUT);
