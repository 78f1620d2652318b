// Every status that a result can have is decided by a function in this file. Only `--update` and
// `--update-known` change one later, once they have rewritten the file that says what to expect,
// and `--agree`, once the test's other variants have ended.
import path from 'node:path';
import type { BuildFailure, ObservedRun } from '../model/outcome.ts';
import {
  isFailure,
  isPass,
  type FailureWay,
  type Result,
  type Status,
  type Verdict,
} from '../model/result.ts';
import type { Expectation, Test } from '../model/test.ts';
import { failureWayOf, formatWay } from '../model/way.ts';
import type { LastAttempt } from './attempts.ts';
import { judgeEnding } from './ending.ts';
import { describeWrongLines, firstWrongLine, isSavedAsUtf16 } from './expected-output.ts';
import { excused } from './judge-report.ts';

/** What one test's attempts tell `--update`. */
export interface UpdateProposal {
  /** What the program printed, if it ended well and printed the same each time. */
  steadyOutput?: Buffer;
  /** The last attempt ended well with the wrong output, and an earlier one went differently. */
  hasVaried?: boolean;
}

/** The verdict on a program that was built and run, with the evidence for it. */
export interface Judgement<Run extends ObservedRun = ObservedRun>
  extends Pick<LastAttempt<Run>, 'verdict' | 'execution' | 'endedWell' | 'inner'>, UpdateProposal {
  attempts: number;
  /** Only the stack can say which inner test died, so no `xfail` has been applied yet. */
  awaitsStack: boolean;
  /** What a program that must agree with its other variants printed, if it ended well. */
  printed: Buffer | undefined;
  /** The expected output, if the program printed something else and a diff would be of use. */
  unmetOutput: Buffer | undefined;
  /** For a flaky program, the evidence of the first attempt that failed. */
  firstFailure?: Pick<Judgement<Run>, 'verdict' | 'execution' | 'endedWell' | 'unmetOutput'>;
}

export const judgeSkip = (reason: string): Verdict => ({ status: 'skip', message: reason });

/** Judges a test that was stopped before it had a verdict. This never counts as a pass. */
export const judgeCancelled = (reason: string): Verdict => ({
  status: 'cancelled',
  message: reason,
});

/** Judges a test that kit-rt itself failed to build or run. */
export const judgeError = (message: string): Verdict => ({ status: 'error', message });

export function judgeBuildFailure({ expectation, mode }: Test, failure: BuildFailure): Verdict {
  const ending = expectation.ending?.kind === 'build-error' ? expectation.ending : undefined;
  return applyXfail(judgeEnding(failure, ending, mode), expectation);
}

/** Concludes a program's attempts, and applies any `xfail`. `expected` is the expected output. */
export function judgeProgram<Run extends ObservedRun>(
  test: Test,
  last: LastAttempt<Run>,
  expected: Buffer | undefined,
  { update, root }: { update: boolean; root: string },
): Judgement<Run> {
  const { outputFile, mustAgree, xfail } = test.expectation;
  const { execution, endedWell, isSteady, count, inner, firstFailure } = last;
  const { stdout } = execution;
  const isUnreadable = expected !== undefined && isSavedAsUtf16(expected, stdout.bytes());
  const awaitsStack =
    (inner?.protocols.includes('unity') ?? false) &&
    isFailure(last.verdict.status) &&
    (execution.culprit !== undefined ||
      ['signalled', 'timed-out'].includes(execution.outcome.kind));
  const verdict =
    isUnreadable && endedWell && last.verdict.status === 'fail'
      ? judgeError(
          `${path.relative(root, outputFile ?? '')} is saved as UTF-16. It must be UTF-8: save it again.`,
        )
      : applyXfail(last.verdict, awaitsStack ? {} : test.expectation, wayOfAttempt(last, expected));
  return {
    verdict,
    execution,
    endedWell,
    inner: inner && verdict.status === 'xfail' ? { ...inner, tests: excused(inner.tests) } : inner,
    attempts: count,
    awaitsStack,
    printed: mustAgree && isPass(last.verdict.status) ? stdout.bytes() : undefined,
    unmetOutput: last.outputDiffers && !isUnreadable ? expected : undefined,
    steadyOutput: update && isSteady && xfail === undefined ? stdout.bytes() : undefined,
    hasVaried: isFailure(verdict.status) && endedWell && count > 1 && !isSteady,
    firstFailure: firstFailure && {
      ...firstFailure,
      unmetOutput: firstFailure.outputDiffers ? expected : undefined,
    },
  };
}

const FAILED_ASSERTION = /: Assertion `(.{1,200})' failed\.$/m;

/** The message alone would let one wrong line, failed assertion or crash behind a script hide another. */
function wayOfAttempt(
  { verdict, inner, endedWell, outputDiffers, execution }: LastAttempt,
  expected: Buffer | undefined,
): FailureWay {
  const { outcome, culprit, stdout, stderr } = execution;
  const way = failureWayOf(verdict, inner?.tests);
  if (expected && endedWell && outputDiffers)
    return { ...way, how: `${way.how} ${describeWrongLines(expected, stdout.bytes())}` };
  // A program that stops early has printed too little, which is no second fault.
  const wrongLine =
    expected &&
    outputDiffers &&
    outcome.kind === 'exited' &&
    firstWrongLine(expected, stdout.bytes());
  const how = wrongLine ? `${way.how}, wrong output in line ${wrongLine}` : way.how;
  const ending = culprit?.ending ?? outcome;
  if (ending.kind !== 'signalled' || !isFailure(verdict.status)) return { ...way, how };
  const assertion =
    ending.signal === 'SIGABRT' && FAILED_ASSERTION.exec(`${stderr.text()}\n${stdout.text()}`)?.[1];
  const parts = [
    how,
    outcome.kind !== 'signalled' && `after ${ending.signal}`,
    assertion && `assert(${assertion})`,
  ];
  return { ...way, how: parts.filter(Boolean).join(', ') };
}

/** Excuses a failure that is expected, unless the test is known to fail only in other ways. */
export function applyXfail(
  verdict: Verdict,
  { xfail: reason, knownWays, mayPass }: Pick<Expectation, 'xfail' | 'knownWays' | 'mayPass'>,
  way = failureWayOf(verdict),
): Verdict & Pick<Result, 'way' | 'knownWays'> {
  if (!isFailure(verdict.status)) {
    if (reason === undefined || mayPass || verdict.status !== 'pass') return verdict;
    return { status: 'xpass', message: `passed, but is marked xfail: ${reason}` };
  }
  if (reason === undefined) return { ...verdict, way };
  if (knownWays && !knownWays.includes(formatWay(way))) return { ...verdict, way, knownWays };
  const message = reason === verdict.message ? reason : `${reason} (${verdict.message})`;
  return { status: 'xfail', message, way };
}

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
