import { isDeepStrictEqual } from 'node:util';
import { keyOf } from '../model/result.ts';
import type { Job } from '../sources/job.ts';

type RunJobs = (jobs: Job[], isWanted?: Promise<boolean>) => Promise<void>;

/** Runs the tests of variants that are built while others are not, before the run has its plan. */
export class HeadStart {
  readonly #runJobs: RunJobs;
  readonly #jobs: Job[] = [];
  readonly #running: Promise<void>[] = [];
  readonly #isWanted: Promise<boolean>;
  #decide: (isWanted: boolean) => void = () => {};
  #isDecided = false;

  constructor(runJobs: RunJobs) {
    this.#runJobs = runJobs;
    this.#isWanted = new Promise((resolve) => (this.#decide = resolve));
  }

  /** Only a turn can hold its jobs' effects back. */
  add(jobs: Job[]): void {
    if (this.#isDecided || !jobs.every(({ turn }) => turn)) return;
    this.#jobs.push(...jobs);
    this.#running.push(this.#runJobs(jobs, this.#isWanted));
  }

  /** Runs the plan's jobs. The head start counts if it has just the jobs of the plan's first turns. */
  async runAll(jobs: Job[]): Promise<void> {
    const started = new Set(this.#jobs.map(({ turn }) => turn));
    const keysOf = (some: Job[]): string[] => some.map(({ key }) => keyOf(key));
    const [first, others] = [true, false].map((isSo) =>
      jobs.filter(({ turn }) => started.has(turn) === isSo),
    ) as [Job[], Job[]];
    const leading = jobs.filter(({ turn }) => turn).slice(0, first.length);
    if (![first, leading].every((some) => isDeepStrictEqual(keysOf(some), keysOf(this.#jobs)))) {
      await this.drop();
      return this.#runJobs(jobs);
    }
    this.#isDecided = true;
    this.#decide(true);
    await Promise.all([...this.#running, this.#runJobs(others)]);
  }

  async drop(): Promise<void> {
    this.#isDecided = true;
    this.#decide(false);
    await Promise.allSettled(this.#running);
  }
}
