// Supports the commands that take one test on one variant, such as `debug`, and run it themselves.
import { summarizeBuild } from '../../sources/cases/build-summary.ts';
import { UserError } from '../../model/errors.ts';
import type { Launch } from '../../platforms/executor.ts';
import { isSkipped, type RunnableJob } from '../../sources/job.ts';
import type { Engine } from '../engine.ts';
import type { Plan } from '../plan.ts';
import { evaluate } from './evaluate.ts';

export function onlyJobOf({ jobs }: Plan): RunnableJob {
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
export async function takeOverRun<T>(
  engine: Engine,
  job: RunnableJob,
  work: (launch: Launch) => Promise<T>,
): Promise<T> {
  let value: T | undefined;
  const { buildFailure } = await evaluate(engine, job, {
    async takeOver(launch) {
      value = await work(launch);
    },
  });
  if (!buildFailure) return value as T;
  const { diagnostics, log } = buildFailure;
  const subject = job.test.project ? `the project, on ${job.key.tuple},` : job.key.case;
  throw new UserError(
    `${subject} does not build: ${summarizeBuild(job.test, buildFailure)}\n${diagnostics.trimEnd()}${log ? `\nThe full log is ${log}.` : ''}`,
  );
}

/** Throws if the job's program does not build, or if it stands for a project with no tests. */
export async function requireBuilt(engine: Engine, job: RunnableJob): Promise<void> {
  const unsupported = job.test.project?.unsupported;
  if (unsupported) throw new UserError(`${unsupported}.`);
  await takeOverRun(engine, job, () => Promise.resolve());
}
