import type { StreamCapture } from '../host/process/stream-capture.ts';
import { explainIfNoRoom } from '../host/process/workspace.ts';
import { Cancelled, messageOf, UserError } from '../model/errors.ts';
import { isProblem, type Result } from '../model/result.ts';
import type { Engine } from './engine.ts';
import { bareResult, runJob, skipResult, type JobContext } from './evaluate.ts';
import { isSkipped, type Job, type Runnable } from '../plan/job.ts';
import type { StackReader } from '../diagnose/stacks/reader.ts';
import { Updates } from '../judge/update.ts';
import { Waves } from './waves.ts';

export interface JobListener {
  onStart: (job: Runnable) => void;
  onResult: (result: Result, job: Job) => void;
}

/** Bytes kept at each end of a stream: of a failure, of a pass, and once the run's budget is spent. */
const EDGES = { wanted: 32 * 1024, other: 2048, spent: 256 };
const OUTPUT_BUDGET = 16 * 2 ** 20;

const WAVE_PER_WORKER = 200;

/**
 * Runs the jobs, in their order as far as slots allow. Gives the problems that stopped the run.
 * `absentVoters` are run only if `--update` needs their output, and give no result.
 */
export async function runJobs(
  engine: Engine,
  jobs: Job[],
  absentVoters: Job[],
  progress: JobListener,
): Promise<string[]> {
  const { settings, workspace } = engine;
  const problems = new Set<string>();
  const waves = new Waves(WAVE_PER_WORKER * Math.max(3, settings.jobs));
  let reader: Promise<StackReader> | undefined;
  let kept = 0;
  let stopReason = 'the run was stopped';

  const context: JobContext = {
    engine,
    onStart: progress.onStart,
    stackReader: () =>
      (reader ??= import('../diagnose/stacks/reader.ts').then(
        (module) => new module.StackReader(workspace, settings),
      )),
    keep(capture: StreamCapture | undefined, isWanted: boolean) {
      if (!capture?.size) return undefined;
      const text = capture.text(
        kept > OUTPUT_BUDGET ? EDGES.spent : isWanted ? EDGES.wanted : EDGES.other,
      );
      kept += text.length;
      return text;
    },
  };

  const updates = settings.update
    ? new Updates(settings.root, jobs, absentVoters, (job) =>
        runJob({ ...context, onStart: () => {}, keep: () => undefined }, job),
      )
    : undefined;

  async function resultOf(job: Runnable): Promise<Result> {
    const ended = runJob(context, job);
    waves.track(ended);
    return updates ? updates.resultOf(job, ended) : (await ended).result;
  }

  function resultOfError(job: Job, thrown: unknown): Result {
    const error = explainIfNoRoom(thrown);
    if (error instanceof Cancelled)
      return bareResult(job, { status: 'cancelled', message: stopReason }, settings);
    if (error instanceof UserError) {
      problems.add(error.message);
      workspace.cancel();
    }
    return bareResult(job, { status: 'error', message: messageOf(error) }, settings);
  }

  try {
    await waves.each(jobs, async (job) => {
      const result = isSkipped(job)
        ? skipResult(job, settings)
        : await resultOf(job).catch((error: unknown) => resultOfError(job, error));
      if (settings.failFast && isProblem(result.status) && !workspace.isCancelled) {
        stopReason = '--fail-fast';
        workspace.cancel();
      }
      progress.onResult(result, job);
    });
  } finally {
    await (await reader)?.close();
  }
  return [...problems];
}
