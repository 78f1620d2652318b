import { now } from '../host/process/clock.ts';
import { VERSION } from '../host/package.ts';
import { Cancelled } from '../model/errors.ts';
import type { Reporter } from '../model/events.ts';
import { nothingRanProblems, REPORT_VERSION, type Report, type RunInfo } from '../model/report.ts';
import type { Result } from '../model/result.ts';
import type { Settings } from '../model/settings.ts';
import { withEngine, type Engine, type EngineOptions } from './engine.ts';
import { Fingerprints } from './fingerprints.ts';
import { History } from './history.ts';
import { planRun, type Plan } from '../plan/plan.ts';
import type { Job } from '../plan/job.ts';
import { runJobs } from './schedule.ts';
import { otherInputsOf } from '../plan/shard-record.ts';

/** Which of the planned jobs to run, and what the report says of the others. */
export interface Narrowed {
  jobs: Job[];
  /** Failures of an earlier run that still stand. */
  standing?: Result[];
}

export interface TestRunOptions extends EngineOptions {
  reporter: Reporter;
  /** Picks the jobs to run. Returning undefined cancels the run without a report. */
  narrow?: (jobs: Job[], fingerprints: Fingerprints) => Narrowed | undefined;
}

/** Below this, the order by id is worth more than the order by time. */
const NOTABLY_SLOW_MS = 100;

const EMPTY_PLAN: Plan = { suites: [], jobs: [], absentVoters: [], shard: undefined };

/** Runs what the settings select and tells the reporter. Undefined only if `narrow` called it off. */
export async function runTests(
  settings: Settings,
  options: TestRunOptions,
): Promise<Report | undefined> {
  const report = await withEngine(settings, options, (engine) => planAndRun(engine, options));
  if (report) await options.reporter({ type: 'run-finished', report });
  return report;
}

async function planAndRun(
  engine: Engine,
  { reporter, signal, narrow }: TestRunOptions,
): Promise<Report | undefined> {
  const [startedAt, clock] = [new Date().toISOString(), now()];
  const { settings } = engine;
  let [plan, fingerprints] = [EMPTY_PLAN, await Fingerprints.of([], engine)];
  try {
    const whole = await planRun(engine);
    [plan, fingerprints] = [whole, await Fingerprints.of(whole.jobs, engine)];
  } catch (error) {
    // An interrupt this early still replaces the last run's reports.
    if (!(error instanceof Cancelled)) throw error;
  }

  const history = new History(engine);
  const narrowed = narrow ? narrow(plan.jobs, fingerprints) : { jobs: plan.jobs };
  if (!narrowed) return undefined;
  const { standing = [] } = narrowed;
  const jobs = settings.changed ? history.changedOf(narrowed.jobs, fingerprints) : narrowed.jobs;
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
  const slowness = (job: Job): number => Math.floor(history.durationOf(job) / NOTABLY_SLOW_MS);
  const running = new Set(jobs);
  const absentVoters = [...plan.absentVoters, ...plan.jobs.filter((job) => !running.has(job))];
  const problems = await runJobs(
    engine,
    jobs.toSorted((a, b) => slowness(b) - slowness(a)),
    absentVoters,
    {
      onStart: ({ key }) => void reporter({ type: 'case-started', key }),
      onResult(result, job) {
        results.set(job, result);
        history.record(job, result);
        void reporter({ type: 'case-finished', result });
      },
    },
  );
  history.save(fingerprints);
  const report: Report = {
    version: REPORT_VERSION,
    complete: !signal?.aborted && problems.length === 0,
    ...info,
    shard: plan.shard && {
      ...plan.shard,
      otherInputs: otherInputsOf(engine, plan.shard, plan.jobs),
    },
    durationMs: Math.round(now() - clock),
    results: [...jobs.flatMap((job) => results.get(job) ?? []), ...standing],
  };
  problems.push(...nothingRanProblems(report));
  return { ...report, problems: problems.length > 0 ? problems : undefined };
}
