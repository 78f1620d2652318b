// Serves the commands that take one test on one variant, such as `debug`, and run it themselves.
import { UserError } from '../model/errors.ts';
import type { Launch } from '../platforms/executor.ts';
import {
  isRunnable,
  isSkipped,
  launchOf,
  summaryOfBuild,
  type Job,
  type RunnableJob,
} from '../sources/job.ts';
import type { Engine } from './engine.ts';
import { evaluate } from './evaluate/evaluate.ts';
import { withProgram } from './evaluate/with-program.ts';
import type { Plan } from './plan.ts';
import { whyUnready } from './run-jobs.ts';
import { Scheduler } from './schedule.ts';

export function onlyJobOf(plan: Plan): RunnableJob {
  const jobs = plan.jobs.filter(({ isCompanion }) => !isCompanion);
  const [job] = jobs;
  if (!job || jobs.length > 1) {
    throw new UserError(
      `this takes one case on one variant, and ${jobs.length} are selected. Give one file or id, and one --tuple, --opt, --cc and --cpu.`,
    );
  }
  if (isSkipped(job))
    throw new UserError(`${job.key.case} is skipped on ${job.key.tuple}: ${job.reason}`);
  return job;
}

/** Builds the job's program and hands it to `work` to run. Throws if the build fails. */
export async function withLaunch<T>(
  engine: Engine,
  job: RunnableJob,
  work: (launch: Launch) => Promise<T> | T,
): Promise<T> {
  await job.build.prepare();
  return withProgram(engine, job.build, (built) => {
    if (built.kind === 'built') return work(launchOf(job, built));
    const { diagnostics, log } = built;
    const subject = job.found.isStandIn ? `the project, on ${job.key.tuple},` : job.key.case;
    throw new UserError(
      `${subject} does not build: ${summaryOfBuild(job, built)}\n${diagnostics.trimEnd()}${log ? `\nThe full log is ${log}.` : ''}`,
    );
  });
}

/** Throws the reason why a variant's tests could not be listed, if there is such a variant. */
export async function requireListed(engine: Engine, jobs: Job[]): Promise<void> {
  for (const job of jobs.filter(isRunnable).filter(({ found }) => found.isStandIn)) {
    const { unsupported } = job.test.conditions;
    if (unsupported) throw new UserError(`${unsupported}.`);
    await withLaunch(engine, job, () => {});
  }
}

/** Hands `work` the program of the plan's one test, with any fixtures set up around it. */
export async function withProgramOfTest<T>(
  engine: Engine,
  plan: Plan,
  work: (launch: Launch, job: RunnableJob) => Promise<T>,
): Promise<T> {
  const wanted = onlyJobOf(plan);
  await requireListed(engine, [wanted]);
  let outcome: Promise<T> | undefined;
  const scheduler = new Scheduler<Job>({ width: 1, stride: 1, cores: 1 }, async (job, start) => {
    if (isSkipped(job)) return 'skip';
    if (job !== wanted) return (await evaluate(engine, job, { isVerdictOnly: true })).result.status;
    outcome = withLaunch(engine, job, async (launch) => {
      const verdict = whyUnready(job, start);
      if (verdict) throw new UserError(`${job.key.case}: ${verdict.message}.`);
      return work(await guestOf(engine, launch, job.key.case), job);
    });
    // An error waits until the fixtures have been cleaned up.
    await outcome.catch(() => {});
    return 'pass';
  });
  await scheduler.run(plan.jobs);
  return outcome as Promise<T>;
}

/** If the test is a script, it is run once to learn which program it starts, and how. */
async function guestOf({ workspace, warn }: Engine, launch: Launch, id: string): Promise<Launch> {
  const { guestLaunchOf } = launch.executor;
  const direct = guestLaunchOf ? guestLaunchOf(launch) : launch;
  if (direct) return direct;
  warn(
    `${id} is not one of the project's programs, so it runs once to show which program it starts`,
  );
  const options = { folder: workspace.newPath(), reportsStatus: false, isHosted: true };
  const { culprit, firstGuest } = await launch.executor.run(workspace, launch, options);
  if (culprit) {
    const piped = await culprit.recoverInput?.({ isConfined: true });
    return { ...culprit.launch, stdin: culprit.launch.stdin ?? piped?.bytes };
  }
  if (firstGuest) return firstGuest;
  throw new UserError(
    `${id} started no program for ${launch.tuple.name}, so there is nothing to debug. Choose another test.`,
  );
}
