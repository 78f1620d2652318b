// Decides when each job starts. It knows nothing of what a job does.
import { groupBy } from '../model/collections.ts';
import { keyOf, type ResultKey, type Status } from '../model/result.ts';
import type { Test } from '../model/test.ts';
import type { Stint, Turn } from '../sources/job.ts';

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
  /** Nobody may hear of the job until this counts. */
  stint: Stint;
}

/** How many jobs may be under way, and how many of those places must be free before more start. */
export interface Pace {
  width: number;
  stride: number;
}

const COUNTS_AT_ONCE: Stint = {
  isEarly: false,
  isDropped: false,
  onceItCounts: (action) => action(),
};

/** The jobs of one stint, or all those that have no turn. */
interface Group<J> extends Pace, Pick<JobStart, 'stint' | 'fault'> {
  waiting: Set<J>;
  unfinished: Set<string>;
  statuses: Map<string, Status>;
  free: number;
  /** How many of the cores that all turns share it may ask for. */
  mostCores: number;
  onEnd: () => void;
  onError: (error: unknown) => void;
}

/**
 * Runs the jobs, each in their order as far as their conditions allow. Jobs with no turn go at the
 * `usual` pace. Those of all turns share `cores`, and the earlier turn gets them first. No job may come
 * before one that it must follow.
 */
export async function schedule<J extends Scheduled>(
  jobs: J[],
  { cores, ...usual }: Pace & { cores: number },
  runJob: (job: J, start: JobStart) => Promise<Status>,
): Promise<void> {
  const byTurn = [...groupBy(jobs, (job) => job.turn)];
  const groups: (Group<J> | undefined)[] = [];
  const lockHolders = new Map<string, Group<J>>();
  const allCores = Math.max(cores, ...byTurn.map(([turn]) => turn?.workers ?? 0));
  let freeCores = allCores;

  const keyBeside = ({ key }: J, id: string): string => keyOf({ ...key, case: id });
  const shareOf = ({ test }: J, most: number): number =>
    Math.min(most, Math.max(1, test.conditions.weight));

  async function run(job: J, group: Group<J>): Promise<void> {
    const { statuses, stint, fault } = group;
    const { locks } = job.test.conditions;
    const [places, jobCores] = [shareOf(job, group.width), shareOf(job, group.mostCores)];
    group.waiting.delete(job);
    group.free -= places;
    freeCores -= jobCores;
    for (const lock of locks) lockHolders.set(lock, group);
    const statusOf: JobStart['statusOf'] = (id) => statuses.get(keyBeside(job, id));
    statuses.set(keyOf(job.key), await runJob(job, { statusOf, fault, stint }));
    group.unfinished.delete(keyOf(job.key));
    group.free += places;
    freeCores += jobCores;
    for (const lock of locks) lockHolders.delete(lock);
    startWhatFits();
  }

  /** Returns false if a job waits for cores. Later jobs wait too, so that it keeps its place. */
  function startIn(group: Group<J>): boolean {
    if (group.free < group.stride) return true;
    for (const job of group.waiting) {
      const { after, locks } = job.test.conditions;
      if (after.some((id) => group.unfinished.has(keyBeside(job, id)))) continue;
      const holders = locks.flatMap((lock) => lockHolders.get(lock) ?? []);
      if (holders.includes(group)) continue;
      // Another turn's lock must not change the order of this one's jobs.
      if (holders.length > 0 || shareOf(job, group.width) > group.free) break;
      if (shareOf(job, group.mostCores) > freeCores) return false;
      run(job, group).catch(group.onError);
    }
    return true;
  }

  function startWhatFits(): void {
    let hasCores = true;
    for (const [rank, group] of groups.entries()) {
      if (!group) continue;
      if (group.stint.isDropped) group.waiting.clear();
      if (group.waiting.size > 0) hasCores &&= startIn(group);
      else if (group.free === group.width) {
        groups[rank] = undefined;
        group.onEnd();
      }
    }
  }

  await Promise.all(
    byTurn.map(([turn, own], rank) => {
      const pace = turn ? { width: turn.workers, stride: 1 } : usual;
      const runGroup = (stint: Stint, fault?: Error): Promise<void> =>
        new Promise((onEnd, onError) => {
          groups[rank] = {
            ...pace,
            stint,
            fault,
            waiting: new Set(own),
            unfinished: new Set(own.map(({ key }) => keyOf(key))),
            statuses: new Map(),
            free: pace.width,
            mostCores: turn ? allCores : 0,
            onEnd,
            onError,
          };
          startWhatFits();
        });
      return turn ? turn.take(runGroup) : runGroup(COUNTS_AT_ONCE);
    }),
  );
}
