// Runs changed forms of one test, and sums up how each went, for `reduce` and `bisect`.
import type { BuildRequest } from '../build/method.ts';
import { Cancelled, UserError } from '../model/errors.ts';
import type { BuildFailure } from '../model/outcome.ts';
import { isFailure, isPass, type Result } from '../model/result.ts';
import type { Test } from '../model/test.ts';
import { errorsIn } from '../model/text/build-messages.ts';
import type { Engine } from '../run/engine.ts';
import { evaluate } from '../run/evaluate/evaluate.ts';
import { withSources, type RunnableJob } from '../sources/job.ts';

/** How one run of a test went. */
export interface TrialRun {
  result: Result;
  /** Names the way in which the program failed. It is undefined if the program ended well. */
  symptom: string | undefined;
  /** What the program printed, if it ended well. */
  printed: Buffer | undefined;
}

export type TrialChanges = Partial<BuildRequest> & { timeoutMs?: number };

export const nameOfVariant = ({ key }: RunnableJob): string => `${key.tuple} ${key.variant}`;

/**
 * Builds and runs the job's test once, with the changes. `xfail` is ignored, since a known failure
 * is as worth studying as a new one. Output is returned and not judged.
 */
export async function runTrial(
  engine: Engine,
  job: RunnableJob,
  { timeoutMs = job.test.invocation.timeoutMs, ...changes }: TrialChanges = {},
): Promise<TrialRun> {
  const changed = await withSources(job, changes);
  const test: Test = {
    ...changed.test,
    invocation: { ...job.test.invocation, timeoutMs },
    expectation: {
      ...job.test.expectation,
      xfail: undefined,
      outputFile: undefined,
      mustAgree: true,
    },
  };
  const { result, printed, buildFailure } = await evaluate(
    engine,
    { ...changed, test },
    { isVerdictOnly: true },
  );
  if (engine.workspace.isCancelled) throw new Cancelled();
  return { result, printed, symptom: symptomOfResult(result, buildFailure) };
}

function symptomOfResult(result: Result, unbuilt: BuildFailure | undefined): string | undefined {
  const { status, message, tests } = result;
  if (isPass(status)) return undefined;
  if (unbuilt) return symptomOfBuild(unbuilt);
  // The time limit differs between trials, and so does the number of a framework's tests.
  if (status === 'timeout') return 'timed out';
  const inner = tests?.find((test) => isFailure(test.status));
  return inner ? `${inner.name}: ${inner.status}` : message;
}

/** Two crashes of a compiler count as one if their first error and their pass are the same. */
export function symptomOfBuild({
  summary,
  diagnostics,
  wasRejected,
}: Pick<BuildFailure, 'summary' | 'diagnostics' | 'wasRejected'>): string {
  const error = errorsIn(diagnostics).find(({ severity }) => severity === 'error')?.said;
  const assertion = /Assertion `.*' failed/.exec(diagnostics)?.[0];
  const pass = Array.from(diagnostics.matchAll(/\tRunning pass ['"]([^'"<]*)/g)).at(-1)?.[1];
  const details = wasRejected ? [] : [assertion ?? error, pass && `in ${pass}`];
  // Addresses and the numbers of a compiler's own nodes change with any edit of the source.
  return [summary, ...details]
    .filter(Boolean)
    .join(': ')
    .replace(/\b0x[\da-f]+\b|\bt\d+\b/g, '#');
}

/** Throws if a trial says nothing about the case, because it was skipped or could not be run. */
export function requireVerdict(job: RunnableJob, { result: { status, message } }: TrialRun): void {
  if (status === 'error' || status === 'skip')
    throw new UserError(
      `${job.key.case} has no verdict on ${nameOfVariant(job)} (${status}): ${message}`,
    );
}
