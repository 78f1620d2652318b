import type { Program } from '../../build/build.ts';
import type { Judgement } from '../../judge/verdict.ts';
import { NeedsOwnEmulator, type Execution, type Executor } from '../../platforms/executor.ts';
import type { RunnableJob } from '../../sources/job.ts';
import { passesToOutweigh } from './second-chance.ts';

/** Lets a job share its emulator's start with others. */
export interface SeriesOffer {
  run: Executor['run'];
  /** The start of the hash of the program that has passed in an emulator of its own. */
  passedHash: string;
  /** Says that the program can tell a series from such an emulator, or does what a series forbids. */
  decline: () => void;
}

/** How often a case that has not passed in a series is tried there in all, by how its first try ended. */
const TRIES = { failed: 33, stopped: 8, hung: 4 };

/** Without a judgement, the program must run in the plain way, and pass `passesOwed` times. */
interface SeriesAnswer {
  judgement?: Judgement<Execution>;
  passesOwed?: number;
}

type SeriesTry = () => Promise<Judgement<Execution> | NeedsOwnEmulator>;

/** Goes on after a first failure until a try passes, for `tries` in all. */
async function tryAgain(
  tryInSeries: SeriesTry,
  tries: number,
): Promise<{ failures: number; hasPassed: boolean }> {
  let failures = 1;
  for (let count = 1; count < tries; count++) {
    const next = await tryInSeries();
    if (next instanceof NeedsOwnEmulator) failures += Number(next.isLasting);
    else if (next.verdict.status === 'pass') return { failures, hasPassed: true };
    else failures++;
  }
  return { failures, hasPassed: false };
}

/** Judges a program by a run in a series, if that can be trusted. */
export async function judgeInSeries(
  job: RunnableJob,
  { hash, frameworks }: Program,
  { run, passedHash, decline }: SeriesOffer,
  attempt: (job: RunnableJob) => Promise<Judgement<Execution>>,
): Promise<SeriesAnswer> {
  if (!hash?.startsWith(passedHash) || frameworks.length > 0) return {};
  const tryInSeries: SeriesTry = () =>
    attempt({ ...job, executor: { ...job.executor, run } }).catch((error: unknown) => {
      if (error instanceof NeedsOwnEmulator) return error;
      throw error;
    });
  const first = await tryInSeries();
  const judgement = first instanceof NeedsOwnEmulator ? undefined : first;
  if (judgement?.verdict.status === 'pass') return { judgement };
  // Another case has ended the series before this one started.
  if (first instanceof NeedsOwnEmulator && !first.isLasting) return {};
  const ending = judgement?.verdict.status === 'timeout' ? 'hung' : 'failed';
  const { failures, hasPassed } = await tryAgain(
    tryInSeries,
    TRIES[judgement ? ending : 'stopped'],
  );
  // It can pass in a series, so the series was not the cause.
  if (hasPassed && judgement) return { judgement };
  decline();
  // The pass that let the case into a series is one of them.
  return { passesOwed: passesToOutweigh(failures) - 1 };
}
