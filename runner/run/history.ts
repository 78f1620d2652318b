import { cacheKeyOf } from '../host/cache/digest.ts';
import { isProblem, keyOf, type Result } from '../model/result.ts';
import { isSkipped, type Job } from '../sources/job.ts';
import type { Fingerprints } from '../sources/source.ts';
import type { Engine } from './engine.ts';

/** The last run of one result. */
interface LastRun {
  /** It is present only if the result was as expected. */
  fingerprint?: string;
  durationMs: number;
  /** The start of the hash of a program that has passed. */
  passedHash?: string;
  /** A series was tried with this fingerprint, and did not suit the program. */
  needsOwnEmulator?: boolean;
}

type Past = [key: string, LastRun];

const HASH_DIGITS = 16;
const MOST_REMEMBERED = 200_000;

/** Remembers each result's last run, for `--changed`, for series, and for starting the slowest tests first. */
export class History {
  readonly #engine: Engine;
  readonly #key: string;
  readonly #past: Map<Past[0], Past[1]>;
  readonly #newResults: (LastRun & { job: Job; wasAsExpected: boolean })[] = [];
  readonly #unsuited = new Set<Job>();

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#key = cacheKeyOf('history', engine.settings.root);
    this.#past = this.#read();
  }

  /**
   * Returns the jobs that have changed since they last went as expected. If every job is a skip,
   * all are returned, since leaving them out would suggest that they had run and passed.
   */
  changedOf(jobs: Job[], fingerprints: Fingerprints): Job[] {
    if (jobs.every(isSkipped)) return jobs;
    return jobs.filter((job) => {
      const fingerprint = fingerprints.get(job);
      return !fingerprint || this.#past.get(keyOf(job.key))?.fingerprint !== fingerprint;
    });
  }

  durationOf(job: Job): number {
    return this.#past.get(keyOf(job.key))?.durationMs ?? 0;
  }

  /** Whether the job went as expected the last time, and within this time. */
  wasQuick(job: Job, limitMs: number): boolean {
    const past = this.#past.get(keyOf(job.key));
    return past?.fingerprint !== undefined && past.durationMs < limitMs;
  }

  /** Gives the `passedHash` of a job that has passed with this fingerprint, unless it is to stay out of series. */
  hashForSeries(job: Job, fingerprint: string | undefined): string | undefined {
    const past = this.#past.get(keyOf(job.key));
    const isSame = fingerprint !== undefined && past?.fingerprint === fingerprint;
    return isSame && !past.needsOwnEmulator ? past.passedHash : undefined;
  }

  keepOutOfSeries(job: Job): void {
    this.#unsuited.add(job);
  }

  record(job: Job, { status, durationMs, updated, binaryHash }: Result): void {
    if (status === 'cancelled') return;
    const wasAsExpected = !isProblem(status) && status !== 'flaky' && updated === undefined;
    const passedHash = status === 'pass' ? binaryHash?.slice(0, HASH_DIGITS) : undefined;
    this.#newResults.push({ job, wasAsExpected, durationMs, passedHash });
  }

  /** Merges the new results into a fresh read of the history, which another run may have saved. */
  save(fingerprints: Fingerprints): void {
    if (this.#newResults.length === 0) return;
    const merged = this.#read();
    for (const { job, wasAsExpected, durationMs, passedHash } of this.#newResults) {
      const fingerprint = wasAsExpected ? fingerprints.getAfterRun(job) : undefined;
      const key = keyOf(job.key);
      const past = merged.get(key);
      const needsOwnEmulator =
        this.#unsuited.has(job) ||
        (past?.fingerprint === fingerprint ? past?.needsOwnEmulator : undefined);
      merged.delete(key);
      merged.set(key, { fingerprint, durationMs, passedHash, needsOwnEmulator });
    }
    this.#engine.cache.put(this.#key, [...merged].slice(-MOST_REMEMBERED));
  }

  #read(): Map<Past[0], Past[1]> {
    return new Map(this.#engine.cache.get<Past[]>(this.#key)?.facts);
  }
}
