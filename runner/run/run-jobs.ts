import { Slots } from '../host/process/slots.ts';
import { explainIfNoRoom } from '../host/process/workspace.ts';
import { judgeCancelled, judgeError } from '../judge/verdict.ts';
import { chunksOf } from '../model/collections.ts';
import { Cancelled, messageOf, UserError } from '../model/errors.ts';
import { isProblem, type Result, type Status } from '../model/result.ts';
import { FlagChecker } from '../sources/cases/refused-flags.ts';
import { isRunnable, isSkipped, type Job, type RunnableJob } from '../sources/job.ts';
import type { Agreement } from './agree/agreement.ts';
import type { Engine } from './engine.ts';
import { evaluate, type Evaluation } from './evaluate/evaluate.ts';
import { OutputBudget } from './evaluate/output-budget.ts';
import { bareResult, skipResult } from './evaluate/result.ts';
import { Updates } from './update/update.ts';

export interface JobListener {
  onStart: (job: RunnableJob) => void;
  onResult: (result: Result, job: Job) => void;
}

const GROUP_PER_WORKER = 200;
const NO_EXCUSE =
  'the tools refuse these flags for any code, which no xfail or known failure excuses';

/**
 * Runs the jobs, in their order as far as slots allow. Gives the problems that stopped the run.
 * `leftOutJobs` give no result, and run only if `--update` needs to know what they print.
 */
export async function runJobs(
  engine: Engine,
  jobs: Job[],
  leftOutJobs: Job[],
  listener: JobListener,
  agreement?: Agreement,
): Promise<string[]> {
  const { settings, workspace } = engine;
  const problems = new Set<string>();
  const outputBudget = new OutputBudget();
  const flags = new FlagChecker(engine);
  const updates = settings.update
    ? new Updates(settings.root, jobs.filter(isRunnable), leftOutJobs.filter(isRunnable), (job) =>
        evaluate(engine, job),
      )
    : undefined;
  let stopReason = 'the run was stopped';

  // Jobs start a group at a time. All at once, a large run would hold every object file in memory;
  // one by one, the compiler's batches would never fill.
  const groupSize = GROUP_PER_WORKER * Math.max(3, settings.jobs);
  const underWay = new Slots(2 * groupSize);

  /** With no `way`, the failure also stays out of the file that `--update-known` writes. */
  async function evaluateWithoutExcuse(job: RunnableJob): Promise<Evaluation> {
    const expectation = { ...job.test.expectation, xfail: undefined };
    const { result } = await evaluate(engine, { ...job, test: { ...job.test, expectation } });
    return { result: { ...result, way: undefined, hint: result.hint ?? NO_EXCUSE } };
  }

  async function evaluateJob(job: RunnableJob): Promise<Evaluation> {
    const onStart = (): void => listener.onStart(job);
    const evaluation = await evaluate(engine, job, {
      onStart,
      outputBudget,
    });
    const { result, buildFailure } = evaluation;
    const mayBeExcused = result.status === 'xfail' || settings.updateKnown;
    if (buildFailure && result.way && mayBeExcused && (await flags.isRefused(job, buildFailure)))
      return evaluateWithoutExcuse(job);
    return agreement ? { ...evaluation, result: agreement.withVote(job, evaluation) } : evaluation;
  }

  async function resultOf(job: Job): Promise<Result> {
    if (isSkipped(job)) {
      underWay.release('run');
      return skipResult(job, settings);
    }
    // Free the slot before `--update` decides, since the decision may wait for a later group's
    // jobs.
    const evaluation = evaluateJob(job).finally(() => underWay.release('run'));
    return updates ? updates.resultOf(job, evaluation) : (await evaluation).result;
  }

  function resultOfError(job: Job, thrown: unknown): Result {
    const error = explainIfNoRoom(thrown);
    if (error instanceof Cancelled) return bareResult(job, judgeCancelled(stopReason), settings);
    if (error instanceof UserError) {
      problems.add(error.message);
      workspace.cancel();
    }
    return bareResult(job, judgeError(messageOf(error)), settings);
  }

  async function runJob(job: Job, work: () => Promise<Result>): Promise<Status> {
    const result = await work().catch((error: unknown) => resultOfError(job, error));
    for (const final of agreement?.finish(job, result) ?? [[job, result] as const])
      report(...final);
    return result.status;
  }

  function report(job: Job, result: Result): void {
    if (settings.failFast && isProblem(result.status) && !workspace.isCancelled) {
      stopReason = '--fail-fast';
      workspace.cancel();
    }
    listener.onResult(job.isBorrowed ? { ...result, borrowed: true } : result, job);
  }

  if (settings.project) {
    const { runInTurns } = await import('./schedule.ts');
    await runInTurns(jobs, settings.project.testJobs, (job, settle) =>
      runJob(job, async () => {
        if (isSkipped(job)) return skipResult(job, settings);
        const verdict = workspace.isCancelled ? undefined : settle();
        return verdict ? bareResult(job, verdict, settings) : (await evaluateJob(job)).result;
      }),
    );
    return [...problems];
  }

  await Promise.all(
    chunksOf(jobs, groupSize).map(async (group) => {
      await underWay.take('run', group.length);
      await Promise.all(group.map((job) => runJob(job, () => resultOf(job))));
    }),
  );
  return [...problems];
}
