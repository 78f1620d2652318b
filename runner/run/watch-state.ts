import path from 'node:path';
import { searchPathOf } from '../build/flag-inputs.ts';
import { foldersUnder } from '../discover/walk.ts';
import { isFolder } from '../host/files.ts';
import type { Report } from '../model/report.ts';
import { isProblem, keyOf, type Result } from '../model/result.ts';
import type { Settings } from '../model/settings.ts';
import { unique } from '../model/words.ts';
import { isSkipped, type Job } from './plan.ts';
import type { Narrowed } from './run.ts';

/** What `--watch` knows of its earlier runs. */
export class WatchState {
  /** Every file that some job depends on. */
  files = new Set<string>();
  #fingerprints = new Map<string, string | undefined>();
  #failures = new Map<string, Result>();

  /** The jobs that a change touched. Failures that it did not touch stay in the report. */
  narrow(jobs: Job[], fingerprints: Map<Job, string | undefined>): Narrowed | undefined {
    const before = this.#fingerprints;
    this.#fingerprints = new Map(jobs.map((job) => [keyOf(job.key), fingerprints.get(job)]));
    this.files = new Set(jobs.flatMap(filesOf));
    const isTouched = (job: Job): boolean =>
      fingerprints.get(job) === undefined || fingerprints.get(job) !== before.get(keyOf(job.key));
    const touched = jobs.filter(isTouched);
    if (touched.length === 0 && jobs.length === before.size) return undefined;
    const standing = jobs.flatMap((job) =>
      isTouched(job) ? [] : (this.#failures.get(keyOf(job.key)) ?? []),
    );
    return { jobs: touched, standing };
  }

  record({ results }: Report): void {
    this.#failures = new Map(
      results.filter(({ status }) => isProblem(status)).map((one) => [keyOf(one), one]),
    );
    for (const result of results) {
      if (result.status === 'cancelled') this.#fingerprints.set(keyOf(result), undefined);
    }
  }

  /** After an error, the next good save runs everything, so that the screen is never left on the error. */
  forget(): void {
    this.#fingerprints.clear();
  }

  /** Where a save could matter: a new case, a new header that shadows an old one, or a known file. */
  foldersToWatch({ root, paths, cflags }: Settings): string[] {
    const { quoted, angled } = searchPathOf(cflags);
    const trees = [...paths, ...[...quoted, ...angled].map((folder) => path.resolve(root, folder))];
    const beside = [...paths, ...this.files]
      .filter((file) => !file.startsWith('/usr/'))
      .map((file) => path.dirname(file));
    return unique([
      root,
      ...beside,
      ...trees.filter(isFolder).flatMap((tree) => foldersUnder(tree)),
    ]);
  }
}

function filesOf(job: Job): string[] {
  const { testCase, options, variant } = job;
  const built = isSkipped(job)
    ? []
    : [...job.build.scanned, ...job.build.named, job.toolchain.compiler?.path];
  const own = [
    testCase.file,
    testCase.expectedFile,
    options.stdinFile,
    ...options.sources,
    variant.tuple.own?.compile?.[0],
  ];
  return [...own, ...built].filter((file) => file !== undefined);
}
