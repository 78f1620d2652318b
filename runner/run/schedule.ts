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
  isEnclosed: false,
  wasEnclosureTrue: false,
  onceItCounts: (action) => action(),
  noteFailure() {},
  onDrop() {},
};

/** The jobs of one stint, or all those that have no turn. */
interface JobGroup<J> extends Pace, Pick<JobStart, 'stint' | 'fault'> {
  waiting: Set<J>;
  unfinished: Set<string>;
  statuses: Map<string, Status>;
  free: number;
  /** How many of the cores that all turns share it may ask for. */
  mostCores: number;
  /** Other variants are still being built, so it runs only light jobs, and one at a time. */
  isTentative: () => boolean;
  onEnd: () => void;
  onError: (error: unknown) => void;
}

type RunJob<J> = (job: J, start: JobStart) => Promise<Status>;

const keyBeside = ({ key }: Scheduled, id: string): string => keyOf({ ...key, case: id });

const shareOf = ({ test }: Scheduled, most: number): number =>
  Math.min(most, Math.max(1, test.conditions.weight));

/**
 * Runs jobs, each in their order as far as their conditions allow. Jobs with no turn go at the `usual`
 * pace. Those of all turns share `cores`, and the earlier turn gets them first.
 */
export class Scheduler<J extends Scheduled> {
  readonly #usual: Pace;
  readonly #runJob: RunJob<J>;
  /** By the order of their turns. A turn that has no stint under way has a gap. */
  readonly #groups: (JobGroup<J> | undefined)[] = [];
  readonly #lockHolders = new Map<string, JobGroup<J>>();
  #cores: number;
  #busyCores = 0;

  constructor({ cores, ...usual }: Pace & { cores: number }, runJob: RunJob<J>) {
    this.#cores = cores;
    this.#usual = usual;
    this.#runJob = runJob;
  }

  /**
   * Resolves when these jobs have ended. None may come before one that it must follow, and all the jobs
   * of a turn must come at once. `Turn` explains `isWanted`.
   */
  async run(jobs: J[], isWanted?: Promise<boolean>): Promise<void> {
    let isTentative = isWanted !== undefined;
    void isWanted?.then((isSo) => {
      isTentative = !isSo;
      this.#startWhatFits();
    });
    const turns = Array.from(
      groupBy(jobs, (job) => job.turn),
      ([turn, own]) => {
        const rank = this.#groups.push(undefined) - 1;
        const pace = turn ? { width: turn.workers, stride: 1 } : this.#usual;
        this.#cores = Math.max(this.#cores, turn?.workers ?? 0);
        const runGroup = (stint: Stint, fault?: Error): Promise<void> =>
          new Promise((onEnd, onError) => {
            this.#groups[rank] = {
              ...pace,
              stint,
              fault,
              waiting: new Set(own),
              unfinished: new Set(own.map(({ key }) => keyOf(key))),
              statuses: new Map(),
              free: pace.width,
              mostCores: turn ? this.#cores : 0,
              isTentative: () => isTentative,
              onEnd,
              onError,
            };
            // A stint that only waits has no job whose end would show that it was dropped.
            stint.onDrop(() => this.#startWhatFits());
            this.#startWhatFits();
          });
        return turn ? turn.take(runGroup, isWanted) : runGroup(COUNTS_AT_ONCE);
      },
    );
    await Promise.all(turns);
  }

  async #start(job: J, group: JobGroup<J>): Promise<void> {
    const { statuses, stint, fault } = group;
    const { locks } = job.test.conditions;
    const [places, cores] = [shareOf(job, group.width), shareOf(job, group.mostCores)];
    group.waiting.delete(job);
    group.free -= places;
    this.#busyCores += cores;
    for (const lock of locks) this.#lockHolders.set(lock, group);
    const statusOf: JobStart['statusOf'] = (id) => statuses.get(keyBeside(job, id));
    statuses.set(keyOf(job.key), await this.#runJob(job, { statusOf, fault, stint }));
    group.unfinished.delete(keyOf(job.key));
    group.free += places;
    this.#busyCores -= cores;
    for (const lock of locks) this.#lockHolders.delete(lock);
    this.#startWhatFits();
  }

  /** Returns false if a job waits for cores. Later jobs wait too, so that it keeps its place. */
  #startIn(group: JobGroup<J>): boolean {
    if (group.free < group.stride) return true;
    for (const job of group.waiting) {
      const { after, locks, weight } = job.test.conditions;
      if (group.isTentative() && (weight > 1 || group.free < group.width)) break;
      if (after.some((id) => group.unfinished.has(keyBeside(job, id)))) continue;
      const holders = locks.flatMap((lock) => this.#lockHolders.get(lock) ?? []);
      if (holders.includes(group)) continue;
      // Another turn's lock must not change the order of this one's jobs.
      if (holders.length > 0 || shareOf(job, group.width) > group.free) break;
      if (this.#busyCores + shareOf(job, group.mostCores) > this.#cores) return false;
      this.#start(job, group).catch(group.onError);
    }
    return true;
  }

  #startWhatFits(): void {
    let hasCores = true;
    for (const [rank, group] of this.#groups.entries()) {
      if (!group) continue;
      if (group.stint.isDropped) group.waiting.clear();
      if (group.waiting.size > 0) hasCores &&= this.#startIn(group);
      else if (group.free === group.width) {
        this.#groups[rank] = undefined;
        group.onEnd();
      }
    }
  }
}
