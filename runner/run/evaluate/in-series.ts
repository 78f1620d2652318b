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

/** Enough tries to show that a case is flaky, even if it fails nine times in ten. */
const TRIES_AFTER_FAILURE = 32;
const TRIES_AFTER_HANG = 3;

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
    if (first.verdict.status === 'pass') return first;
    // If it now passes, the series was not the cause, and a flaky test must not get a second chance.
    const tries = first.verdict.status === 'timeout' ? TRIES_AFTER_HANG : TRIES_AFTER_FAILURE;
    for (let count = 0; count < tries; count++)
      if ((await attempt(inSeries)).verdict.status === 'pass') return first;
  } catch (error) {
    if (!(error instanceof NeedsOwnEmulator)) throw error;
    if (!error.isLasting) return undefined;
  }
  decline();
  return undefined;
}
