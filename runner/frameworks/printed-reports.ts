// Finds the report of each cmocka or doctest program that a test started: in the test's output, in a
// file, or else by running the program again.
import {
  withMissingSummary,
  withUnseenSummary,
  type FrameworkReport,
} from '../model/framework-report.ts';
import type { Answer } from '../platforms/confined-run.ts';
import type { Execution } from '../platforms/executor.ts';
import { overlayReports } from './combine-reports.ts';
import type { FrameworkRun } from './framework-runs.ts';

export interface PrintedReport extends FrameworkReport {
  /** How many runs of tests it shows to have ended. One program may have several. */
  summaries: number;
  /** The format leaves out something that can fail a run, such as the start of a group that exits. */
  isPartial?: boolean;
}

/** What is particular to one framework. */
export interface ReportFinder {
  title: string;
  /** Reads the report that the run wrote to files of its own. */
  readFiles: (run: FrameworkRun) => PrintedReport | undefined;
  /** Runs the program again in a format that names each test as it begins. */
  rerun: (run: FrameworkRun) => Promise<{ answer: Answer; report: PrintedReport | undefined }>;
  /** Whether the run was told to print its report elsewhere, in another format, or not at all. */
  isDiverted: (run: FrameworkRun) => boolean;
  /** A run that was not diverted and printed nothing cannot have begun its tests. */
  flushesFirstLine: boolean;
  /** Adds the tests that the report does not name. */
  withAllNames?: (report: FrameworkReport, run: FrameworkRun) => Promise<FrameworkReport>;
}

/** Checks a report against second runs of the programs whose endings it leaves in doubt. */
async function withSecondRuns(
  finder: ReportFinder,
  printed: PrintedReport | undefined,
  runs: FrameworkRun[],
): Promise<FrameworkReport | undefined> {
  const isShort = (printed?.summaries ?? 0) < runs.length;
  const isInDoubt = isShort || Boolean(printed?.isPartial) || Boolean(printed?.unfinished);
  let report: FrameworkReport | undefined = printed;
  for (const run of runs) {
    if (report?.unfinished?.running) break;
    const isOutOfSight = run.isRedirected || finder.isDiverted(run);
    // One program's several summaries could stand in for another's.
    if (run.exitCode === undefined || !(isInDoubt || (isOutOfSight && runs.length > 1))) continue;
    const { answer, report: again } = await finder.rerun(run);
    const hasEnded = again !== undefined && !again.unfinished;
    // A second run that ends in another way says nothing about the first.
    if (answer.wasStopped ? hasEnded : answer.exitCode === run.exitCode)
      report = overlayReports([report, again]);
    else if (!isShort || run.exitCode !== 0 || report?.unfinished) continue;
    else if (isOutOfSight) report = withUnseenSummary(report, finder.title);
    else if (!finder.flushesFirstLine) report = withMissingSummary(report, finder.title);
  }
  return report;
}

/** `shown` is the report in the test's own output. */
export async function findPrintedReports(
  finder: ReportFinder,
  shown: PrintedReport | undefined,
  runs: FrameworkRun[],
  { outcome }: Execution,
): Promise<FrameworkReport | undefined> {
  const files = runs.map((run) => ({ writers: [run], printed: finder.readFiles(run) }));
  const unfiled = files.flatMap(({ writers, printed }) => (printed ? [] : writers));
  const places = [{ writers: unfiled, printed: shown }, ...files.filter(({ printed }) => printed)];
  const reports: (FrameworkReport | undefined)[] = [];
  for (const { writers, printed } of places) {
    const report =
      outcome.kind === 'exited' ? await withSecondRuns(finder, printed, writers) : printed;
    const only = writers.length === 1 ? writers[0] : undefined;
    reports.push((report && only && (await finder.withAllNames?.(report, only))) ?? report);
  }
  return overlayReports(reports);
}
