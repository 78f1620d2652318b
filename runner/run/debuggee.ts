import { BUILD_RESULT_ID } from '../model/build-system.ts';
import { UserError } from '../model/errors.ts';
import type { Launch } from '../platforms/executor.ts';
import { isSkipped, type RunnableJob } from '../sources/job.ts';
import type { Engine } from './engine.ts';
import { evaluate } from './evaluate/evaluate.ts';
import { onlyJobOf, requireBuilt, takeOverRun } from './evaluate/single-job.ts';
import type { Plan } from './plan.ts';
import { runInTurns } from './schedule.ts';

/** Hands `work` the program of one of a project's tests, with the test's fixtures set up around it. */
export async function withProgramOfTest<T>(
  engine: Engine,
  plan: Plan,
  id: string,
  work: (launch: Launch, job: RunnableJob) => Promise<T>,
): Promise<T> {
  const wanted = onlyJobOf({
    ...plan,
    jobs: plan.jobs.filter(({ key }) => [id, BUILD_RESULT_ID].includes(key.case.normalize())),
  });
  if (wanted.key.case === BUILD_RESULT_ID) await requireBuilt(engine, wanted);
  let outcome: Promise<T> | undefined;
  await runInTurns(plan.jobs, 1, async (job, settle) => {
    if (isSkipped(job)) return 'skip';
    if (job !== wanted) return (await evaluate(engine, job, { isVerdictOnly: true })).result.status;
    outcome = takeOverRun(engine, job, async (launch) => {
      const verdict = settle();
      if (verdict) throw new UserError(`${id}: ${verdict.message}.`);
      return work(await guestOf(engine, launch, id), job);
    });
    // An error waits until the fixtures have been cleaned up.
    await outcome.catch(() => {});
    return 'pass';
  });
  return outcome as Promise<T>;
}

/** If the test is a script, it is run once to learn which program it starts, and how. */
async function guestOf({ workspace, warn }: Engine, launch: Launch, id: string): Promise<Launch> {
  const direct = launch.executor.guestLaunchOf?.(launch);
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
