import type { InputsByBuild } from '../../build/inputs/ledger.ts';
import type { Report } from '../../model/report.ts';
import { isProblem, keyOf, type Result } from '../../model/result.ts';
import { isSkipped, type Job } from '../../sources/job.ts';
import type { Fingerprints } from '../../sources/source.ts';
import type { Narrowed } from '../run.ts';

/** What `--watch` knows of its earlier runs. */
export class WatchState {
  readonly earlierInputs: InputsByBuild = new Map();
  #lastFingerprints = new Map<string, string | undefined>();
  #failures = new Map<string, Result>();
  #current: { touched: Job[]; fingerprints: Fingerprints } | undefined;

  /**
   * Picks the jobs that a change has affected, and keeps the other jobs' failures for the report.
   * Returns undefined if nothing has changed.
   */
  narrow(jobs: Job[], fingerprints: Fingerprints): Narrowed | undefined {
    const before = this.#lastFingerprints;
    this.#lastFingerprints = new Map(jobs.map((job) => [keyOf(job.key), fingerprints.get(job)]));
    const isTouched = (job: Job): boolean =>
      !fingerprints.get(job) || fingerprints.get(job) !== before.get(keyOf(job.key));
    const isSame = !jobs.some(isTouched) && jobs.length === before.size;
    // If every job is a skip, all are kept, since leaving them out would suggest that they had run.
    const touched = jobs.every(isSkipped) ? jobs : jobs.filter(isTouched);
    this.#current = { touched, fingerprints };
    if (isSame) return undefined;
    const standing = jobs.flatMap((job) =>
      isTouched(job) ? [] : (this.#failures.get(keyOf(job.key)) ?? []),
    );
    return { jobs: touched, standing };
  }

  /** Records a finished run's failures, and the fingerprints that its builds have revealed. */
  record({ results }: Report): void {
    this.#failures = new Map(
      results.filter(({ status }) => isProblem(status)).map((one) => [keyOf(one), one]),
    );
    if (!this.#current) return;
    const { touched, fingerprints } = this.#current;
    for (const job of touched) this.#lastFingerprints.set(keyOf(job.key), fingerprints.get(job));
    for (const result of results)
      if (result.status === 'cancelled') this.#lastFingerprints.set(keyOf(result), undefined);
  }

  /**
   * Makes the next run include every job. It is called after an error, so that the error does not
   * stay on the screen when the fix affects no job.
   */
  forget(): void {
    this.#lastFingerprints.clear();
  }
}
