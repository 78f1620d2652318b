// Decides when each job starts. It knows nothing of what a job does.
import { groupBy } from '../model/collections.ts';
import { keyOf, type ResultKey, type Status } from '../model/result.ts';
import type { Test } from '../model/test.ts';
import type { Turn } from '../sources/job.ts';

export interface Scheduled {
  key: ResultKey;
  test: Pick<Test, 'conditions'>;
  turn?: Turn;
}

/** What had happened when a job's time came. */
export interface JobStart {
  /** Gives the status of a test on the job's own variant, if it has ended. */
  statusOf: (id: string) => Status | undefined;
  /** Why the job's turn could not begin. */
  fault: Error | undefined;
}

/** How many jobs may be under way, and how many of those places must be free before more start. */
export interface Pace {
  width: number;
  stride: number;
}

/**
 * Runs the jobs of one turn after another, each in their order as far as their conditions allow.
 * Jobs with no turn go at the `usual` pace. No job may come before one that it must follow.
 */
export async function schedule<J extends Scheduled>(
  jobs: J[],
  usual: Pace,
  runJob: (job: J, start: JobStart) => Promise<Status>,
): Promise<void> {
  for (const [turn, own] of groupBy(jobs, (job) => job.turn)) {
    const fault = await turn?.begin().then(
      () => undefined,
      (error: Error) => error,
    );
    const pace = turn ? { width: turn.workers, stride: 1 } : usual;
    await runTogether(own, pace, (job, statusOf) => runJob(job, { statusOf, fault }));
    await turn?.end();
  }
}

function runTogether<J extends Scheduled>(
  jobs: J[],
  { width, stride }: Pace,
  runJob: (job: J, statusOf: JobStart['statusOf']) => Promise<Status>,
): Promise<void> {
  const waiting = new Set(jobs);
  const unfinished = new Set(jobs.map(({ key }) => keyOf(key)));
  const statuses = new Map<string, Status>();
  const heldLocks = new Set<string>();
  let free = width;
  const keyBeside = ({ key }: J, id: string): string => keyOf({ ...key, case: id });

  return new Promise((resolve, reject) => {
    async function run(job: J, share: number, locks: string[]): Promise<void> {
      waiting.delete(job);
      free -= share;
      for (const lock of locks) heldLocks.add(lock);
      statuses.set(keyOf(job.key), await runJob(job, (id) => statuses.get(keyBeside(job, id))));
      unfinished.delete(keyOf(job.key));
      free += share;
      for (const lock of locks) heldLocks.delete(lock);
      startWhatFits();
    }

    function startWhatFits(): void {
      if (unfinished.size === 0) return resolve();
      if (free < stride) return;
      for (const job of waiting) {
        const { after, locks, weight } = job.test.conditions;
        if (after.some((id) => unfinished.has(keyBeside(job, id)))) continue;
        if (locks.some((lock) => heldLocks.has(lock))) continue;
        const share = Math.min(width, Math.max(1, weight));
        // Later jobs wait too, so that one which needs many workers keeps its place.
        if (share > free) break;
        run(job, share, locks).catch(reject);
      }
    }
    startWhatFits();
  });
}
