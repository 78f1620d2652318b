import type { Settings } from '../config/settings.ts';
import { VERSION } from '../host/package.ts';
import { now } from '../host/process/clock.ts';
import { unique } from '../model/collections.ts';
import { Cancelled, UserError } from '../model/errors.ts';
import type { Reporter } from '../model/events.ts';
import { nothingRanProblems, REPORT_VERSION, type Report, type RunInfo } from '../model/report.ts';
import { isFailure, type Result } from '../model/result.ts';
import { Fingerprints } from '../sources/cases/fingerprints.ts';
import { unusedExpectedFiles } from '../sources/cases/unused-expected.ts';
import type { Job } from '../sources/job.ts';
import { withEngine, type Engine, type EngineOptions } from './engine.ts';
import { History } from './history.ts';
import { planRun, type Plan } from './plan.ts';
import { runJobs } from './run-jobs.ts';

/** Which of the planned jobs to run, and what the report says of the others. */
export interface Narrowed {
  jobs: Job[];
  /** Failures from an earlier run that are reported again without being rerun. */
  standing?: Result[];
}

export interface TestRunOptions extends EngineOptions {
  reporter: Reporter;
  onPlan?: (plan: Plan) => void;
  /** Picks the jobs to run. Returning undefined cancels the run without a report. */
  narrow?: (jobs: Job[], fingerprints: Fingerprints) => Promise<Narrowed | undefined>;
}

/** Slow tests start first. Times are rounded down to this step, so quick tests stay in id order. */
const NOTABLY_SLOW_MS = 100;

const EMPTY_PLAN: Plan = {
  suites: [],
  jobs: [],
  ids: [],
  leftOutJobs: [],
  shard: undefined,
  shardAfterRun: () => undefined,
};

/**
 * Runs the tests that the settings select, and sends the events to the reporter. Returns undefined
 * only if `narrow` cancelled the run.
 */
export async function runTests(
  settings: Settings,
  options: TestRunOptions,
): Promise<Report | undefined> {
  const report = await withEngine(settings, options, async (engine) => {
    const start = startOfRun();
    return runPlan(engine, await unlessCancelled(planRun(engine), EMPTY_PLAN), options, start);
  });
  if (report) await options.reporter({ type: 'run-finished', report });
  return report;
}

const startOfRun = (): { startedAt: string; clock: number } => ({
  startedAt: new Date().toISOString(),
  clock: now(),
});

/**
 * Gives `otherwise` if the work is cancelled. A run that is interrupted before its first test thus
 * still writes a report, which replaces the last run's.
 */
const unlessCancelled = <T>(work: Promise<T>, otherwise: T): Promise<T> =>
  work.catch((error: unknown) => {
    if (error instanceof Cancelled) return otherwise;
    throw error;
  });

/** Runs a plan's jobs and gives the report. The reporter gets every event but `run-finished`. */
export async function runPlan(
  engine: Engine,
  plan: Plan,
  { reporter, signal, narrow, onPlan }: TestRunOptions,
  { startedAt, clock } = startOfRun(),
): Promise<Report | undefined> {
  const { settings } = engine;
  onPlan?.(plan);
  if (settings.updateKnown && settings.known !== undefined && plan.ids.length > 0) {
    const { requireKnownFile } = await import('./known/update-known.ts');
    requireKnownFile(engine, settings.known, plan.ids);
  }
  const fingerprints = await unlessCancelled(
    // A project's tests never count as unchanged, so they need no fingerprint.
    Fingerprints.of(settings.project ? [] : plan.jobs, engine),
    await Fingerprints.of([], engine),
  );
  const history = new History(engine);
  const narrowed = narrow ? await narrow(plan.jobs, fingerprints) : { jobs: plan.jobs };
  if (!narrowed) return undefined;
  const chosen = settings.changed
    ? { ...narrowed, jobs: history.changedOf(narrowed.jobs, fingerprints) }
    : narrowed;
  const agreement = settings.agree
    ? new (await import('./agree/agreement.ts')).Agreement(settings, plan.jobs)
    : undefined;
  const { jobs, standing = [] } = agreement?.widen(chosen) ?? chosen;
  const unchanged = plan.jobs.length - jobs.length - standing.length;
  const info: RunInfo = {
    runner: VERSION,
    startedAt,
    suites: plan.suites,
    shard: plan.shard,
    unchanged: unchanged > 0 || settings.changed ? unchanged : undefined,
    bundledByDefault: settings.isBundledByDefault || undefined,
  };
  await reporter({ type: 'run-started', info, total: jobs.length });

  const results = new Map<Job, Result>();
  // `--update-known` changes the status of these, so reporters hear of them only after it.
  const heldBack: Job[] = [];
  const slowness = (job: Job): number => Math.floor(history.durationOf(job) / NOTABLY_SLOW_MS);
  const running = new Set(jobs);
  const leftOutJobs = [...plan.leftOutJobs, ...plan.jobs.filter((job) => !running.has(job))];
  const problems = await runJobs(
    engine,
    settings.project ? jobs : jobs.toSorted((a, b) => slowness(b) - slowness(a)),
    leftOutJobs,
    {
      onStart: ({ key }) => void reporter({ type: 'case-started', key }),
      onResult(result, job) {
        results.set(job, result);
        history.record(job, result);
        if (settings.updateKnown && isFailure(result.status)) heldBack.push(job);
        else void reporter({ type: 'case-finished', result });
      },
    },
    agreement,
  );
  const complete = !signal?.aborted && problems.length === 0;
  if (settings.updateKnown && settings.known !== undefined && complete) {
    const { updateKnown } = await import('./known/update-known.ts');
    const inOrder = jobs.flatMap((job): [Job, Result][] => {
      const result = results.get(job);
      return result ? [[job, result]] : [];
    });
    try {
      for (const [job, result] of await updateKnown(engine, settings.known, plan.ids, inOrder))
        results.set(job, result);
    } catch (error) {
      // The results of a long run are still worth their report.
      if (!(error instanceof UserError)) throw error;
      problems.push(error.message);
    }
  }
  for (const result of heldBack.flatMap((job) => results.get(job) ?? []))
    void reporter({ type: 'case-finished', result });
  history.save(fingerprints);
  const isWhole = complete && jobs.length === plan.jobs.length && !settings.only;
  const suites =
    settings.sources.length > 0 && !settings.project
      ? await (
          await import('../sources/cases/unused-sources.ts')
        ).withUnusedSources(engine, plan.suites, isWhole ? results : undefined)
      : plan.suites;
  const report: Report = {
    version: REPORT_VERSION,
    complete,
    ...info,
    suites,
    shard: plan.shardAfterRun(),
    unusedExpected: unusedExpectedFiles(settings, unique(plan.jobs.map(({ found }) => found))),
    agreement: agreement?.toRecord(),
    durationMs: Math.round(now() - clock),
    results: [...jobs.flatMap((job) => results.get(job) ?? []), ...standing],
  };
  problems.push(...nothingRanProblems(report));
  return { ...report, problems: problems.length > 0 ? problems : undefined };
}
