import { now } from '../host/clock.ts';
import { VERSION } from '../host/package.ts';
import { Cancelled } from '../model/errors.ts';
import type { Reporter } from '../model/events.ts';
import { REPORT_VERSION, type Report, type RunInfo } from '../model/report.ts';
import type { Result } from '../model/result.ts';
import type { Settings } from '../model/settings.ts';
import { withEngine, type Engine, type Surroundings } from './engine.ts';
import { fingerprintOf, History } from './history.ts';
import { planRun, type Job, type Plan } from './plan.ts';
import { runJobs } from './schedule.ts';

/** Which of the planned jobs to run, and what the report says of the others. */
export interface Narrowed {
  jobs: Job[];
  /** Failures of an earlier run that still stand. */
  standing?: Result[];
}

export interface RunOptions extends Surroundings {
  reporter: Reporter;
  /** Undefined from it calls the run off before anything is reported. */
  narrow?: (jobs: Job[], fingerprints: Map<Job, string | undefined>) => Narrowed | undefined;
}

/** Below this, the order by id is worth more than the order by time. */
const NOTABLY_SLOW_MS = 100;

const EMPTY_PLAN: Plan = { suites: [], jobs: [], shard: undefined };

/** Runs what the settings select and tells the reporter. Undefined only if `narrow` called it off. */
export async function runTests(
  settings: Settings,
  options: RunOptions,
): Promise<Report | undefined> {
  const report = await withEngine(settings, options, (engine) => planAndRun(engine, options));
  if (report) await options.reporter({ type: 'run-finished', report });
  return report;
}

async function planAndRun(
  engine: Engine,
  { reporter, signal, narrow }: RunOptions,
): Promise<Report | undefined> {
  const [startedAt, clock] = [new Date().toISOString(), now()];
  const fingerprints = new Map<Job, string | undefined>();
  let plan = EMPTY_PLAN;
  try {
    const whole = await planRun(engine);
    await Promise.all(
      whole.jobs.map(async (job) => fingerprints.set(job, await fingerprintOf(job, engine))),
    );
    plan = whole;
  } catch (error) {
    // An interrupt this early still replaces the last run's reports.
    if (!(error instanceof Cancelled)) throw error;
  }

  const history = new History(engine);
  const narrowed = narrow ? narrow(plan.jobs, fingerprints) : { jobs: plan.jobs };
  if (!narrowed) return undefined;
  const { standing = [] } = narrowed;
  const jobs = narrowed.jobs.filter(
    (job) => !(engine.settings.changed && history.hasPassed(job, fingerprints.get(job))),
  );
  const unchanged = plan.jobs.length - jobs.length - standing.length;
  const info: RunInfo = {
    runner: VERSION,
    startedAt,
    suites: plan.suites,
    shard: plan.shard,
    unchanged: unchanged > 0 || engine.settings.changed ? unchanged : undefined,
  };
  await reporter({ type: 'run-started', info, total: jobs.length });

  const results = new Map<Job, Result>();
  const slowness = (job: Job): number => Math.floor(history.durationOf(job) / NOTABLY_SLOW_MS);
  const problems = await runJobs(
    engine,
    jobs.toSorted((a, b) => slowness(b) - slowness(a)),
    {
      onStart: ({ key }) => void reporter({ type: 'case-started', key }),
      onResult(result, job) {
        results.set(job, result);
        history.record(job, result, fingerprints.get(job));
        void reporter({ type: 'case-finished', result });
      },
    },
  );
  history.save();
  return {
    version: REPORT_VERSION,
    complete: !signal?.aborted && problems.length === 0,
    ...info,
    durationMs: Math.round(now() - clock),
    problems: problems.length > 0 ? problems : undefined,
    results: [...jobs.flatMap((job) => results.get(job) ?? []), ...standing],
  };
}
