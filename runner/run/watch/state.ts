import type { InputsByBuild } from '../../build/inputs/ledger.ts';
import type { Report } from '../../model/report.ts';
import { isProblem, keyOf, type Result } from '../../model/result.ts';
import { isSkipped, type Job } from '../../plan/job.ts';
import type { Fingerprints } from '../fingerprints.ts';
import type { Narrowed } from '../run.ts';
import { WatchedFiles } from './watched-files.ts';

/** What `--watch` knows of its earlier runs. */
export class WatchState {
  readonly earlierInputs: InputsByBuild = new Map();
  readonly files = new WatchedFiles();
  #before = new Map<string, string | undefined>();
  #failures = new Map<string, Result>();
  #current: { jobs: Job[]; touched: Job[]; fingerprints: Fingerprints } | undefined;

  /** The jobs that a change touched. Failures that it did not touch stay in the report. */
  narrow(jobs: Job[], fingerprints: Fingerprints): Narrowed | undefined {
    const before = this.#before;
    this.#before = new Map(jobs.map((job) => [keyOf(job.key), fingerprints.get(job)]));
    this.files.learn(jobs, fingerprints.snapshot);
    const isTouched = (job: Job): boolean =>
      !fingerprints.get(job) || fingerprints.get(job) !== before.get(keyOf(job.key));
    const isSame = !jobs.some(isTouched) && jobs.length === before.size;
    // Where every job is a skip, all are kept: left out, they would pass for cases that had run.
    const touched = jobs.every(isSkipped) ? jobs : jobs.filter(isTouched);
    this.#current = { jobs, touched, fingerprints };
    if (isSame) return undefined;
    const standing = jobs.flatMap((job) =>
      isTouched(job) ? [] : (this.#failures.get(keyOf(job.key)) ?? []),
    );
    return { jobs: touched, standing };
  }

  /** Takes in a finished run, whose builds have now said what they read. */
  record({ results }: Report): void {
    this.#failures = new Map(
      results.filter(({ status }) => isProblem(status)).map((one) => [keyOf(one), one]),
    );
    if (!this.#current) return;
    const { jobs, touched, fingerprints } = this.#current;
    this.files.learn(jobs, fingerprints.snapshot);
    for (const job of touched) this.#before.set(keyOf(job.key), fingerprints.get(job));
    for (const result of results) {
      if (result.status === 'cancelled') this.#before.set(keyOf(result), undefined);
    }
  }

  /** After an error, the next good save runs everything, so that the screen is never left on the error. */
  forget(): void {
    this.#before.clear();
  }
}
