import { statOf } from '../host/files/files.ts';
import { inheritedValues } from '../host/inherited.ts';
import { explainIfNoRoom } from '../host/process/workspace.ts';
import { judgeCancelled, judgeError, judgeUnready } from '../judge/verdict.ts';
import { Cancelled, messageOf, UserError } from '../model/errors.ts';
import { isProblem, type Result, type Status, type Verdict } from '../model/result.ts';
import { isRunnable, isSkipped, type Job, type RunnableJob, type Stint } from '../sources/job.ts';
import type { Agreement } from './agree/agreement.ts';
import { CoverageCollector } from './coverage/collector.ts';
import { EnclosedFailures } from './enclosed-failures.ts';
import type { Engine } from './engine.ts';
import { evaluate, type Evaluation } from './evaluate/evaluate.ts';
import type { SeriesOffer } from './evaluate/in-series.ts';
import { OutputBudget } from './evaluate/output-budget.ts';
import { bareResult, skipResult } from './evaluate/result.ts';
import { HeadStart } from './head-start.ts';
import { Scheduler, type JobStart } from './schedule.ts';
import { Updates } from './update/update.ts';

export interface JobListener {
  /** Says whether the job may wait in the supervisor's queue. */
  mayQueue: (job: Job) => boolean;
  seriesFor: (job: Job) => SeriesOffer | undefined;
  onStart: (job: RunnableJob) => void;
  onResult: (result: Result, job: Job) => void;
}

const GROUP_PER_WORKER = 200;
const NO_EXCUSE =
  'the tools refuse these flags for any code, which no xfail or known failure excuses';

/** The whole of a run, as it is known once every variant has been listed. */
export interface JobRun {
  jobs: Job[];
  /** These give no result, and run only if `--update` needs to know what they print. */
  leftOutJobs: Job[];
  listener: JobListener;
  agreement: Agreement | undefined;
}

export interface JobRunner {
  coverage: CoverageCollector | undefined;
  /** Gives one variant's jobs a head start. Nothing is heard of them until `run` has them too. */
  startAhead: (jobs: Job[]) => void;
  /** Runs the jobs, in their order as far as slots allow. Gives the problems that stopped the run. */
  run: (whole: JobRun) => Promise<string[]>;
  /** Drops any head start that `run` has not taken over. */
  close: () => Promise<void>;
}

export function jobRunnerFor(engine: Engine): JobRunner {
  const { settings, workspace } = engine;
  const problems = new Set<string>();
  const outputBudget = new OutputBudget();
  const enclosedFailures = new EnclosedFailures();
  const coverage = settings.coverage ? new CoverageCollector(settings) : undefined;
  let [listener, agreement, updates]: [JobListener?, Agreement?, Updates?] = [];
  let stopReason = 'the run was stopped';

  /** With no `way`, the failure also stays out of the file that `--update-known` writes. */
  async function evaluateWithoutExcuse(job: RunnableJob): Promise<Evaluation> {
    const expectation = { ...job.test.expectation, xfail: undefined };
    const { result } = await evaluate(engine, { ...job, test: { ...job.test, expectation } });
    return { result: { ...result, way: undefined, hint: result.hint ?? NO_EXCUSE } };
  }

  /** Reporters hear nothing of an early job, so it shows as a step until it counts. */
  async function evaluateInStint(
    job: RunnableJob,
    stint: Stint,
    isRetry: boolean,
  ): Promise<Evaluation> {
    const { tuple, variant, case: id } = job.key;
    const when = isRetry ? 'again, as it failed ahead of its turn' : 'ahead of its turn';
    let [isShown, hasStarted] = [false, false];
    const hide = (): void => (isShown ? engine.showProgress(undefined, job) : undefined);
    const onStart = (): void => {
      if (hasStarted) return;
      hasStarted = true;
      if ((isShown = stint.isEarly))
        engine.showProgress(`${tuple} ${variant}: running ${id} ${when}`, job);
      stint.onceItCounts(() => {
        hide();
        listener?.onStart(job);
      });
    };
    try {
      return await evaluate(engine, job, {
        onStart,
        outputBudget,
        coverage,
        // From outside, kit-rt cannot see the files that would explain a failure.
        isUndiagnosed: stint.isEnclosed,
        mayQueue: listener?.mayQueue(job),
        series: listener?.seriesFor(job),
      });
    } finally {
      hide();
    }
  }

  async function evaluateJob(job: RunnableJob, stint: Stint): Promise<Evaluation> {
    const evaluation = await enclosedFailures.evaluate(job, stint, (isRetry) =>
      evaluateInStint(job, stint, isRetry),
    );
    const { result, buildFailure, counted } = evaluation;
    // The shard that owns a result counts it, so that the shards add up to the whole.
    if (counted && !job.isBorrowed) stint.onceItCounts(() => coverage?.add(job, counted));
    const mayBeExcused = result.status === 'xfail' || settings.updateKnown;
    if (
      buildFailure &&
      result.way &&
      mayBeExcused &&
      (await job.source.refusesAnyCode?.(job, buildFailure))
    )
      return evaluateWithoutExcuse(job);
    return agreement ? { ...evaluation, result: agreement.withVote(job, evaluation) } : evaluation;
  }

  async function evaluationOf(job: Job, start: JobStart): Promise<Evaluation> {
    if (isSkipped(job)) return { result: skipResult(job, settings) };
    const verdict = workspace.isCancelled ? undefined : whyUnready(job, start);
    return verdict ? { result: bareResult(job, verdict, settings) } : evaluateJob(job, start.stint);
  }

  function resultOfError(job: Job, thrown: unknown, stint: Stint): Result {
    const error = explainIfNoRoom(thrown);
    if (error instanceof Cancelled) return bareResult(job, judgeCancelled(stopReason), settings);
    if (error instanceof UserError)
      stint.onceItCounts(() => {
        problems.add(error.message);
        workspace.cancel();
      });
    return bareResult(job, judgeError(messageOf(error)), settings);
  }

  async function finish(job: Job, evaluation: Promise<Evaluation>, stint: Stint): Promise<Status> {
    const ended =
      updates && isRunnable(job)
        ? updates.resultOf(job, evaluation)
        : evaluation.then((one) => one.result);
    const result = await ended.catch((error: unknown) => resultOfError(job, error, stint));
    if (isRunnable(job) && !['pass', 'cancelled'].includes(result.status)) stint.noteFailure();
    stint.onceItCounts(() => {
      for (const final of agreement?.finish(job, result) ?? [[job, result] as const])
        report(...final);
    });
    return result.status;
  }

  function report(job: Job, result: Result): void {
    // `--update-known` is about to excuse the failure, and must see all the others.
    const stops = settings.failFast && !settings.updateKnown;
    if (stops && isProblem(result.status) && !workspace.isCancelled) {
      stopReason = '--fail-fast';
      workspace.cancel();
    }
    listener?.onResult(job.isBorrowed ? { ...result, borrowed: true } : result, job);
  }

  // Jobs start a group at a time. All at once, a large run would hold every object file in memory;
  // one by one, the compiler's batches would never fill.
  const stride = GROUP_PER_WORKER * Math.max(3, settings.jobs);
  const finishing: Promise<Status>[] = [];
  const scheduler = new Scheduler<Job>(
    { width: 2 * stride, stride, cores: settings.jobs },
    (job, start) => {
      const evaluation = evaluationOf(job, start);
      const finished = finish(job, evaluation, start.stint);
      if (!updates) return finished;
      // `--update` may wait for the votes of jobs that have not started, so it must hold no place.
      finishing.push(finished);
      return evaluation.then(
        ({ result }) => result.status,
        () => finished,
      );
    },
  );
  const headStart = new HeadStart((jobs, isWanted) => scheduler.run(jobs, isWanted));

  return {
    coverage,
    startAhead: (jobs) => headStart.add(jobs),
    close: () => headStart.drop(),
    async run(whole) {
      const [jobs, leftOut] = [whole.jobs.filter(isRunnable), whole.leftOutJobs.filter(isRunnable)];
      ({ listener, agreement } = whole);
      if (settings.update)
        updates = new Updates(settings.root, jobs, leftOut, (job) => evaluate(engine, job));
      await headStart.runAll(whole.jobs);
      await Promise.all(finishing);
      return [...problems];
    },
  };
}

/** Gives the verdict on a job that must not be run. Throws if its turn could not begin. */
export function whyUnready({ test }: Job, { statusOf, fault }: JobStart): Verdict | undefined {
  if (fault) throw fault;
  const missing = test.conditions.requiredFiles.find((file) => !statOf(file));
  return judgeUnready(test, statusOf, missing && inheritedValues().text(missing));
}
