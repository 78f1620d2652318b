import type { Settings } from '../config/settings.ts';
import { UserError } from '../model/errors.ts';
import type { Reporter } from '../model/events.ts';
import type { Report } from '../model/report.ts';
import { isFailure, type Result } from '../model/result.ts';
import type { Job } from '../sources/job.ts';
import type { Fingerprints } from '../sources/source.ts';
import { Agreement } from './agree/agreement.ts';
import { withEngine, type Engine, type EngineOptions } from './engine.ts';
import { History } from './history.ts';
import { requireKnownFile, updateKnown } from './known/update-known.ts';
import { planRun, type Plan } from './plan.ts';
import { jobRunnerFor } from './run-jobs.ts';
import { RunRecord, unlessCancelled } from './run-record.ts';
import { planSeries } from './series-plan.ts';

/** Which of the planned jobs to run, and what the report says of the others. */
export interface Narrowed {
  jobs: Job[];
  /** Failures from an earlier run that are reported again without being rerun. */
  standing?: Result[];
}

export interface TestRunOptions extends EngineOptions {
  reporter: Reporter;
  /** Picks the jobs to run. Returning undefined cancels the run without a report. */
  narrow?: (
    plan: Plan,
    fingerprints: Fingerprints,
    engine: Engine,
  ) => Promise<Narrowed | undefined>;
}

/** Slow tests start first. Times are rounded down to this step, so quick tests stay in id order. */
const NOTABLY_SLOW_MS = 100;

/**
 * Runs the tests that the settings select, and sends the events to the reporter. Returns undefined
 * only if `narrow` cancelled the run.
 */
export async function runTests(
  settings: Settings,
  options: TestRunOptions,
): Promise<Report | undefined> {
  const record = new RunRecord();
  const report = await withEngine(settings, options, async (engine) => {
    const runner = jobRunnerFor(engine);
    // With each of these, what one variant runs or reports depends on the others.
    const isIndependent = !settings.shard && !settings.agree && !options.narrow;
    try {
      const plan = await unlessCancelled(
        planRun(engine, undefined, isIndependent ? runner.startAhead : undefined),
      );
      if (plan) return await runPlan(engine, plan, options, record, runner);
    } finally {
      await runner.close();
    }
    await options.reporter(record.start({ suites: [] }, 0));
    return record.finish({ complete: false, results: [] });
  });
  const { coverage } = record;
  if (report)
    await options.reporter({ type: 'run-finished', report, ...(coverage && { coverage }) });
  return report;
}

const NO_FINGERPRINTS: Fingerprints = { get: () => undefined, getAfterRun: () => undefined };

export const fingerprintsOf = async ({ source, jobs }: Plan): Promise<Fingerprints> =>
  (await unlessCancelled(source.fingerprint?.(jobs))) ?? NO_FINGERPRINTS;

/** Runs a plan's jobs and gives the report. The reporter gets every event but `run-finished`. */
export async function runPlan(
  engine: Engine,
  plan: Plan,
  { reporter, signal, narrow }: TestRunOptions,
  record = new RunRecord(),
  runner = jobRunnerFor(engine),
): Promise<Report | undefined> {
  const { settings } = engine;
  const { source, suites, shard, idsFor } = plan;
  const fileToUpdate = settings.updateKnown ? settings.known : undefined;
  if (fileToUpdate !== undefined) requireKnownFile(engine, fileToUpdate, idsFor);
  const fingerprints = await fingerprintsOf(plan);
  const history = new History(engine);
  const narrowed = narrow ? await narrow(plan, fingerprints, engine) : { jobs: plan.jobs };
  if (!narrowed) return undefined;
  const chosen = settings.changed
    ? { ...narrowed, jobs: history.changedOf(narrowed.jobs, fingerprints) }
    : narrowed;
  const agreement = settings.agree ? new Agreement(settings, plan.jobs) : undefined;
  const { jobs, standing = [] } = agreement?.widen(chosen) ?? chosen;
  const spared = plan.jobs.length - jobs.length - standing.length;
  const unchanged = spared > 0 || settings.changed ? spared : undefined;
  await reporter(record.start({ suites, shard, unchanged, ...source.info }, jobs.length));

  const results = new Map<Job, Result>();
  // `--update-known` changes the status of these, so reporters hear of them only after it.
  const heldBack: Job[] = [];
  const slowness = (job: Job): number =>
    job.turn ? 0 : Math.floor(history.durationOf(job) / NOTABLY_SLOW_MS);
  // A queued test may start before an earlier one has been judged, and so stopped or run again.
  const { plain, failFast, repeat, retries } = settings;
  const hasQueue = !plain && !failFast && repeat === 1 && retries === 0;
  const mayQueue = (job: Job): boolean => hasQueue && history.wasQuick(job, NOTABLY_SLOW_MS);
  const series = await planSeries(engine, jobs.filter(mayQueue), history, fingerprints);
  const others = jobs.filter((job) => !series.has(job));
  const running = new Set(jobs);
  const problems = await runner.run({
    jobs: [...others.toSorted((a, b) => slowness(b) - slowness(a)), ...series.keys()],
    leftOutJobs: [...plan.leftOutJobs, ...plan.jobs.filter((job) => !running.has(job))],
    listener: {
      mayQueue,
      seriesFor: (job) => series.get(job),
      onStart: ({ key }) => void reporter({ type: 'case-started', key }),
      onResult(result, job) {
        results.set(job, result);
        history.record(job, result);
        if (settings.updateKnown && isFailure(result.status)) heldBack.push(job);
        else void reporter({ type: 'case-finished', result });
      },
    },
    agreement,
  });
  const complete = !signal?.aborted && problems.length === 0;
  if (fileToUpdate !== undefined && complete) {
    const inOrder = jobs.flatMap((job): [Job, Result][] => {
      const result = results.get(job);
      return result ? [[job, result]] : [];
    });
    try {
      for (const [job, result] of await updateKnown(engine, fileToUpdate, idsFor, inOrder))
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
  const isNarrowed = jobs.length < plan.jobs.length || settings.only !== undefined;
  const isWhole = complete && !isNarrowed;
  const narrowing = settings.only ? '--failed' : settings.changed ? '--changed' : '--watch';
  const wasStopped = [...results.values()].some(({ status }) => status === 'cancelled');
  record.coverage = runner.coverage?.finish(
    plan.jobs,
    isNarrowed
      ? `${narrowing} ran only some tests`
      : wasStopped
        ? 'the run was stopped'
        : undefined,
  );
  return record.finish({
    complete,
    problems,
    ...(await source.review?.(plan, isWhole ? results : undefined)),
    shard: plan.shardAfterRun(),
    agreement: agreement?.toRecord(),
    results: [...jobs.flatMap((job) => results.get(job) ?? []), ...standing],
  });
}
