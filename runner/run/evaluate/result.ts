import path from 'node:path';
import type { Program } from '../../build/build.ts';
import type { Settings } from '../../config/settings.ts';
import { judgeSkip, type Judgement } from '../../judge/verdict.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import { isProblem, type Result, type Verdict } from '../../model/result.ts';
import type { Execution } from '../../platforms/executor.ts';
import type { Job, RunnableJob, SkippedJob } from '../../sources/job.ts';
import type { OutputBudget } from './output-budget.ts';
import { commandsOf, rerunCommandOf, withoutInheritedValues } from './shell-commands.ts';

/** Makes a result with no details of a build or a run. `file` is relative to the root. */
export const resultWithoutDetails = (key: Job['key'], verdict: Verdict, file: string): Result => ({
  ...key,
  ...verdict,
  durationMs: 0,
  exitCode: null,
  signal: null,
  location: null,
  threads: [],
  file,
});

/** Makes a job's result that holds only a verdict, and the command to run it again. */
export function bareResult(job: Job, verdict: Verdict, settings: Settings): Result {
  const isWorthRerunning = !['pass', 'skip', 'cancelled'].includes(verdict.status);
  return {
    ...resultWithoutDetails(job.key, verdict, path.relative(settings.root, job.test.file)),
    rerun: isWorthRerunning ? rerunCommandOf(job, settings) : undefined,
  };
}

export const skipResult = (job: SkippedJob, settings: Settings): Result => ({
  ...bareResult(job, judgeSkip(job.reason), settings),
  unable: job.cause !== 'test' || undefined,
});

export const unbuiltResult = (
  job: RunnableJob,
  verdict: Verdict,
  failure: BuildFailure,
  settings: Settings,
): Result => ({
  ...bareResult(job, verdict, settings),
  diagnostics: withoutInheritedValues(job, failure.diagnostics),
  commands: commandsOf(job),
});

export function ranResult(
  job: RunnableJob,
  program: Program,
  { verdict, execution, attempts, inner, firstFailure }: Judgement<Execution>,
  settings: Settings,
  outputBudget: OutputBudget,
): Result {
  const { outcome, durationMs } = execution;
  // The run of a flaky program that passed has nothing to tell.
  const { stdout, stderr, artifacts } = firstFailure?.execution ?? execution;
  const isWrong = isProblem(verdict.status);
  return {
    ...bareResult(job, verdict, settings),
    durationMs: Math.round(durationMs),
    exitCode: outcome.kind === 'exited' ? outcome.code : null,
    signal: outcome.kind === 'signalled' ? outcome.signal : null,
    stdout: outputBudget.keep(stdout, isWrong),
    stderr: outputBudget.keep(stderr, isWrong),
    strace:
      withoutInheritedValues(job, outputBudget.keep(artifacts.strace, true) ?? '', program) ||
      undefined,
    ...(inner && outputBudget.keepTests(inner.tests, inner.total)),
    diagnostics: withoutInheritedValues(job, program.diagnostics) || undefined,
    commands: commandsOf(job, program),
    binaryHash: program.hash,
    memory: execution.memory,
    attempts: attempts > 1 ? attempts : undefined,
  };
}
