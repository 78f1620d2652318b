import { VERSION } from '../host/package.ts';
import { now } from '../host/process/clock.ts';
import { summarize } from '../model/coverage-summary.ts';
import type { Coverage } from '../model/coverage.ts';
import { Cancelled, undefinedOn } from '../model/errors.ts';
import type { RunEvent } from '../model/events.ts';
import { nothingRanProblems, REPORT_VERSION, type Report, type RunInfo } from '../model/report.ts';

type Ending = Pick<Report, 'complete' | 'results' | 'problems'> &
  Partial<Pick<Report, 'suites' | 'shard' | 'unusedExpected' | 'agreement'>>;

/** Assembles the report of a run, whose time counts from when this is made. */
export class RunRecord {
  /** It is set before `finish`, in a run with `--coverage`. */
  coverage: Coverage | undefined;
  readonly #clock = now();
  #info: RunInfo = { runner: VERSION, startedAt: new Date().toISOString(), suites: [] };

  /** Takes what is known before the first test, and gives the event that says so. */
  start(info: Omit<RunInfo, 'runner' | 'startedAt'>, total: number): RunEvent {
    this.#info = { ...this.#info, ...info };
    return { type: 'run-started', info: this.#info, total };
  }

  finish({ complete, results, problems = [], ...rest }: Ending): Report {
    const durationMs = Math.round(now() - this.#clock);
    const report: Report = {
      version: REPORT_VERSION,
      complete,
      ...this.#info,
      ...rest,
      durationMs,
      results,
    };
    const all = [...problems, ...nothingRanProblems(report)];
    const coverage = this.coverage && { coverage: summarize(this.coverage, report) };
    return { ...report, ...coverage, problems: all.length > 0 ? all : undefined };
  }
}

/**
 * Gives undefined if the work is cancelled. A run that is interrupted before its first test thus
 * still writes a report, which replaces the last run's.
 */
export const unlessCancelled = <T>(work: Promise<T> | undefined): Promise<T | undefined> =>
  Promise.resolve(work).catch(undefinedOn(Cancelled));
