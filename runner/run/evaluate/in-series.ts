import type { Program } from '../../build/build.ts';
import type { Judgement } from '../../judge/verdict.ts';
import { NeedsOwnEmulator, type Execution, type Executor } from '../../platforms/executor.ts';
import type { RunnableJob } from '../../sources/job.ts';

/** Lets a job share its emulator's start with others. */
export interface SeriesOffer {
  run: Executor['run'];
  /** The start of the hash of the program that has passed in an emulator of its own. */
  passedHash: string;
  /** Says that the program can tell a series from such an emulator, or does what a series forbids. */
  decline: () => void;
}

/** Judges a program by a run in a series. Gives undefined if it must run in the plain way. */
export async function judgeInSeries(
  job: RunnableJob,
  { hash, frameworks }: Program,
  { run, passedHash, decline }: SeriesOffer,
  attempt: (job: RunnableJob) => Promise<Judgement<Execution>>,
): Promise<Judgement<Execution> | undefined> {
  if (!hash?.startsWith(passedHash) || frameworks.length > 0) return undefined;
  const inSeries = { ...job, executor: { ...job.executor, run } };
  try {
    const first = await attempt(inSeries);
    // If it fails and then passes, the series is not the cause, and a flaky test gets no second chance.
    if (first.verdict.status === 'pass' || (await attempt(inSeries)).verdict.status === 'pass')
      return first;
  } catch (error) {
    if (!(error instanceof NeedsOwnEmulator)) throw error;
    if (!error.isLasting) return undefined;
  }
  decline();
  return undefined;
}
