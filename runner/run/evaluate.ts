import path from 'node:path';
import type { BuildFailure, Program } from '../build/builder.ts';
import type { StreamCapture } from '../host/process/stream-capture.ts';
import { errorText } from '../model/text/build-messages.ts';
import { Cancelled } from '../model/errors.ts';
import { isProblem, type Result } from '../model/result.ts';
import { applyXfail, defaultExpectation, judgeEnding, type Verdict } from '../judge/ending.ts';
import { runAttempts, type AttemptContext } from '../judge/attempts.ts';
import { asUnixText, isMissaved, readExpected } from '../judge/expected-output.ts';
import { hintFor, summarizeBuild } from '../diagnose/hints.ts';
import { commandsOf, launchOf, rerunCommandOf } from './shell-commands.ts';
import type { Runnable, Skipped } from '../plan/job.ts';
import type { Selected } from '../plan/select.ts';
import type { Settings } from '../model/settings.ts';

export interface JobContext extends AttemptContext {
  onStart: (job: Runnable) => void;
  /** The part of a stream that the result keeps. */
  keep: (capture: StreamCapture | undefined, isWanted: boolean) => string | undefined;
}

export interface JobEnd {
  result: Result;
  /** With `--update`, what the case printed, if it ended well and printed the same each time. */
  output?: Buffer;
  /** The last run ended well with the wrong output, and an earlier one went otherwise. */
  hasVaried?: boolean;
}

export function bareResult(job: Selected, verdict: Verdict, settings: Settings): Result {
  const isWorthRerunning = !['pass', 'skip', 'cancelled'].includes(verdict.status);
  return {
    ...job.key,
    ...verdict,
    durationMs: 0,
    exitCode: null,
    signal: null,
    location: null,
    threads: [],
    file: path.relative(settings.root, job.testCase.file),
    rerun: isWorthRerunning ? rerunCommandOf(job, settings) : undefined,
  };
}

export const skipResult = (job: Skipped, settings: Settings): Result => ({
  ...bareResult(job, { status: 'skip', message: job.reason }, settings),
  unable: job.isUnfit || job.lack !== undefined || undefined,
});

/** Builds, runs, judges and explains one case on one variant. */
export async function runJob(context: JobContext, job: Runnable): Promise<JobEnd> {
  const { workspace, slots } = context.engine;
  await job.build.prepare();
  return slots.use('run', async () => {
    if (workspace.isCancelled) throw new Cancelled();
    const folder = workspace.newFolder();
    try {
      const built = await job.build.finish(folder);
      return await (built.kind === 'built'
        ? runProgram(context, job, built)
        : judgeFailedBuild(context, job, built));
    } finally {
      workspace.discard(folder);
    }
  });
}

async function judgeFailedBuild(
  { engine }: JobContext,
  job: Runnable,
  failure: BuildFailure,
): Promise<JobEnd> {
  const { settings } = engine;
  const { options, mode } = job;
  const { blameBuild } = await import('../diagnose/blame/blame.ts');
  const summary = summarizeBuild(job, failure.diagnostics) ?? failure.summary;
  const said = errorText(failure.diagnostics, job.build.request.files);
  const outcome = { ...failure, summary, diagnostics: said };
  const verdict = applyXfail(
    judgeEnding(outcome, options.expect ?? defaultExpectation(mode), mode),
    options.xfail,
  );
  const result = {
    ...bareResult(job, verdict, settings),
    diagnostics: failure.diagnostics,
    commands: commandsOf(job, settings),
  };
  if (!isProblem(verdict.status)) return { result };
  return {
    result: {
      ...result,
      ...blameBuild(failure.diagnostics, settings.root),
      hint: hintFor(job, failure),
    },
  };
}

async function runProgram(context: JobContext, job: Runnable, program: Program): Promise<JobEnd> {
  const { settings } = context.engine;
  const { root } = settings;
  const { expectedFile } = job.testCase;
  const expected = expectedFile === undefined ? undefined : readExpected(expectedFile, root);
  context.onStart(job);
  const attempts = await runAttempts(context, job, program, expected);
  const { outcome, stdout, stderr, strace, durationMs, coreFile } = attempts.execution;
  const isUnreadable =
    attempts.verdict.status === 'fail' &&
    attempts.endedWell &&
    !!expected &&
    isMissaved(expected, stdout.bytes());
  const verdict: Verdict = isUnreadable
    ? {
        status: 'error',
        message: `${path.relative(root, expectedFile ?? '')} is saved as UTF-16. It must be UTF-8: save it again.`,
      }
    : applyXfail(attempts.verdict, job.options.xfail);
  const isWrong = isProblem(verdict.status);
  const result: Result = {
    ...bareResult(job, verdict, settings),
    durationMs: Math.round(durationMs),
    exitCode: outcome.kind === 'exited' ? outcome.code : null,
    signal: outcome.kind === 'signalled' ? outcome.signal : null,
    stdout: context.keep(stdout, isWrong),
    stderr: context.keep(stderr, isWrong),
    strace: context.keep(strace, true),
    diagnostics: program.diagnostics || undefined,
    commands: commandsOf(job, settings),
    binaryHash: program.hash,
    attempts: attempts.count > 1 ? attempts.count : undefined,
  };
  const mayUpdate = settings.update && attempts.isSteady && job.options.xfail === undefined;
  const output = mayUpdate ? stdout.bytes() : undefined;
  if (!isWrong || isUnreadable) return { result, output };

  const { blameCheck, blameExit, blameStacks } = await import('../diagnose/blame/blame.ts');
  result.hint = hintFor(job, outcome);
  if (
    expectedFile &&
    expected &&
    attempts.outputDiffers &&
    !isMissaved(expected, stdout.bytes()) &&
    (attempts.endedWell || outcome.kind === 'exited')
  ) {
    const { diffOutput } = await import('../diagnose/diff.ts');
    const actual = stdout.isWhole ? stdout.bytes() : Buffer.from(stdout.text());
    result.diff = diffOutput(path.relative(root, expectedFile), asUnixText(expected), actual);
  }
  if (attempts.endedWell)
    return { result, output, hasVaried: attempts.count > 1 && !attempts.isSteady };
  if (verdict.status === 'fail' && 'failedCheck' in outcome && outcome.failedCheck)
    return { result: { ...result, ...blameCheck(outcome.failedCheck, root) } };
  if (outcome.kind === 'exited')
    return { result: { ...result, ...blameExit(job, outcome.code, root) } };
  if (outcome.kind !== 'signalled' && outcome.kind !== 'timed-out') return { result };
  const stacks = await (
    await context.stackReader()
  ).read(launchOf(job, program.file, settings), outcome, coreFile);
  const message = stacks.cause ? `${result.message}: ${stacks.cause}` : result.message;
  return { result: { ...result, message, ...blameStacks(stacks, root) } };
}
