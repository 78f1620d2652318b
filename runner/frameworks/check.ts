import { withUnseenSummary, type FrameworkReport } from '../model/framework-report.ts';
import type { InnerTest } from '../model/result.ts';
import type { Execution } from '../platforms/executor.ts';
import { parseCheck, withoutLoopIndex } from './check-output.ts';
import { joinReports, overlayReports } from './combine-reports.ts';
import type { FrameworkRun } from './framework-runs.ts';
import { uncolouredLines } from './lines.ts';

const parseConsole = (output: Buffer | undefined): ReturnType<typeof parseCheck> =>
  output && parseCheck(uncolouredLines(output), 'console');

/** The TAP log names a loop without the index that failed, so the console's names for it are better. */
function withoutVaguerNames(log: FrameworkReport, printed: FrameworkReport): FrameworkReport {
  const loops = new Set(printed.tests.map(({ name }) => withoutLoopIndex(name)));
  const isVaguer = ({ name, status, location }: InnerTest): boolean =>
    status === 'fail' && !location && loops.has(name);
  return { ...log, tests: log.tests.filter((test) => !isVaguer(test)) };
}

/**
 * A log holds only the last of a program's runners, and the console only what the program lets it
 * print, so both are read.
 */
export function readCheckRuns(
  runs: FrameworkRun[],
  { stdout }: Execution,
): FrameworkReport | undefined {
  const shown = parseConsole(stdout.bytes());
  const filed = runs.map((run) => parseConsole(run.readOwnOutput()));
  const printed = overlayReports([shown, joinReports(filed)]);
  const logged = joinReports(runs.map(({ checkLog }) => checkLog));
  const report = overlayReports([
    logged && printed ? withoutVaguerNames(logged, printed) : logged,
    printed,
  ]);
  // The logs show how the runs ended, even if a test has closed standard output.
  if (report && logged && runs.every(({ checkLog }) => checkLog))
    return { ...report, unfinished: logged.unfinished };
  const due = runs.filter((run, at) => !filed[at] && !run.checkLog && run.exitCode === 0);
  // With the variables and no log, a program never began its tests.
  const isUnseen = due.some(({ isRedirected, hasCheckLogs }) => isRedirected && !hasCheckLogs);
  const isShort = !report?.unfinished && (shown?.summaries ?? 0) < due.length;
  return isUnseen && isShort ? withUnseenSummary(report, 'Check') : report;
}
