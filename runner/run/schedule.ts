// Runs a project's tests in an order that its build system could have chosen. The variants take
// turns, since their tests share the source folder, ports and whatever else has a fixed name.
import type { Verdict } from '../judge/ending.ts';
import { judgeUnready } from '../judge/unready.ts';
import { groupBy } from '../model/collections.ts';
import type { Status } from '../model/result.ts';
import { isRunnable, type Job } from '../sources/job.ts';

/** Takes one job to its result. If `settle` gives a verdict, the test is not run. */
export type RunJob = (job: Job, settle: () => Verdict | undefined) => Promise<Status>;

/** `jobs` must have each test after those that it comes after. At most `workers` run at once. */
export async function runInTurns(jobs: Job[], workers: number, runJob: RunJob): Promise<void> {
  for (const own of groupBy(jobs, ({ key }) => `${key.tuple} ${key.variant}`).values()) {
    const turn = own.find(isRunnable)?.turn;
    // If the tree cannot be brought up to date, each of its jobs reports why.
    const fault = await turn?.begin().then(
      () => undefined,
      (error: Error) => error,
    );
    await runOneVariant(own, workers, (job, settle) =>
      runJob(job, () => {
        if (fault) throw fault;
        return settle();
      }),
    );
    await turn?.end();
  }
}

async function runOneVariant(jobs: Job[], workers: number, runJob: RunJob): Promise<void> {
  const waiting = new Set(jobs);
  const unfinished = new Set(jobs.map(({ key }) => key.case));
  const statuses = new Map<string, Status>();
  const running = new Set<Promise<void>>();
  const heldLocks = new Set<string>();
  let free = workers;

  function start(job: Job, share: number, locks: string[]): void {
    waiting.delete(job);
    free -= share;
    for (const lock of locks) heldLocks.add(lock);
    const done = runJob(job, () => judgeUnready(job.test, statuses)).then((status) => {
      statuses.set(job.key.case, status);
      unfinished.delete(job.key.case);
      free += share;
      for (const lock of locks) heldLocks.delete(lock);
      running.delete(done);
    });
    running.add(done);
  }

  while (unfinished.size > 0) {
    for (const job of waiting) {
      const { after = [], locks = [], processors = 1 } = job.test.project ?? {};
      if (after.some((id) => unfinished.has(id)) || locks.some((lock) => heldLocks.has(lock)))
        continue;
      const share = Math.min(workers, Math.max(1, processors));
      // Later tests wait too, so that one which needs many workers keeps its place.
      if (share > free) break;
      start(job, share, locks);
    }
    await Promise.race(running);
  }
}
