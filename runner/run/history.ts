import { cacheKeyOf } from '../host/cache/digest.ts';
import { isProblem, keyOf, type Result } from '../model/result.ts';
import { isSkipped, type Job } from '../plan/job.ts';
import type { Engine } from './engine.ts';
import type { Fingerprints } from './fingerprints.ts';

/** `fingerprint` is there only if the result was as expected. */
type Past = [key: string, { fingerprint?: string; durationMs: number }];

const MOST_REMEMBERED = 200_000;

/** How each of a project's results last went, for `--changed` and for running the slowest first. */
export class History {
  readonly #engine: Engine;
  readonly #key: string;
  readonly #past: Map<Past[0], Past[1]>;
  readonly #news: { job: Job; isSettled: boolean; durationMs: number }[] = [];

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#key = cacheKeyOf('history', engine.settings.root);
    this.#past = this.#read();
  }

  /** Where every job is a skip, all are kept: left out, they would pass for cases that had run. */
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

  record(job: Job, { status, durationMs, updated }: Result): void {
    if (status === 'cancelled') return;
    const isSettled = !isProblem(status) && status !== 'flaky' && updated === undefined;
    this.#news.push({ job, isSettled, durationMs });
  }

  /** Reads again first, since another run may have saved in the meantime. */
  save(fingerprints: Fingerprints): void {
    if (this.#news.length === 0) return;
    const merged = this.#read();
    for (const { job, isSettled, durationMs } of this.#news) {
      const fingerprint = isSettled ? fingerprints.getAfterRun(job) : undefined;
      merged.delete(keyOf(job.key));
      merged.set(keyOf(job.key), { fingerprint, durationMs });
    }
    this.#engine.cache.put(this.#key, [...merged].slice(-MOST_REMEMBERED));
  }

  #read(): Map<Past[0], Past[1]> {
    return new Map(this.#engine.cache.get<Past[]>(this.#key)?.facts);
  }
}
