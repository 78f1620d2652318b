// Unity says nothing until a test has ended, so an exit inside one shows only as a missing summary.
import path from 'node:path';
import { isFile } from '../host/files/files.ts';
import { PASS_CODES } from '../judge/ending.ts';
import {
  NO_TESTS,
  withMissingSummary,
  withUnseenSummary,
  type FrameworkReport,
} from '../model/framework-report.ts';
import { languageOf } from '../model/text/language.ts';
import type { Execution } from '../platforms/executor.ts';
import type { FrameworkRun, ReportingProgram } from './framework-runs.ts';
import { uncolouredLines } from './lines.ts';
import type { FindPath } from './source-paths.ts';
import { explainUnityExit, isUnityRunner } from './unity-exit.ts';
import { parseUnity, type UnityReport } from './unity.ts';

/** A project may define `UNITY_OUTPUT_CHAR` to write to standard error. */
const parseOutput = ({
  stdout,
  stderr,
}: Pick<Execution, 'stdout' | 'stderr'>): UnityReport | undefined =>
  parseUnity(uncolouredLines(stdout.bytes())) ?? parseUnity(uncolouredLines(stderr.bytes()));

export async function readUnityRuns(
  { test, root }: ReportingProgram,
  runs: FrameworkRun[],
  execution: Execution,
  findPath: FindPath,
): Promise<FrameworkReport | undefined> {
  const withExitingTest = (report: UnityReport | undefined): FrameworkReport | undefined => {
    if (report && (!report.unfinished || report.unfinished.running)) return report;
    const printed = report?.tests.at(-1)?.location?.file;
    const source = printed === undefined ? test.file : path.resolve(root, findPath(printed));
    return languageOf(source) && isFile(source) ? explainUnityExit(report, source) : report;
  };
  const { outcome } = execution;
  const printed = parseOutput(execution);
  // After a crash or a hang the end of the output is lost in a buffer, so only a stack can tell.
  if (outcome.kind !== 'exited')
    return printed?.unfinished ? { ...printed, unfinished: {} } : printed;
  const report = withExitingTest(printed);

  // With arguments a program may only list its tests, and a case may link Unity and not use it.
  const due = runs.filter(({ args }) => args.length === 0);
  const summaries = printed?.summaries ?? 0;
  const hasPassCode = outcome.code === PASS_CODES[test.mode];
  if (!hasPassCode || report?.unfinished || summaries >= due.length) return report;
  // A runner that never calls `UNITY_END` has no summary to miss.
  if (report && summaries === 0) return report;
  if (!execution.guests && !test.sources.files.some(isUnityRunner)) return report;
  const unseen = due.filter(({ isRedirected }) => isRedirected);
  if (summaries < due.length - unseen.length) return withMissingSummary(report, 'Unity');
  let unknown = 0;
  for (const { ask } of unseen) {
    const answer = await ask([], 'rerun');
    if (answer.wasStopped) unknown++;
    if (answer.exitCode !== 0) continue;
    const again = withExitingTest(parseOutput(answer));
    if (!again) return withMissingSummary(report, 'Unity');
    if (again.unfinished) return { ...NO_TESTS, ...report, unfinished: again.unfinished };
  }
  const isShort = summaries < due.length - unseen.length + unknown;
  return isShort ? withUnseenSummary(report, 'Unity') : report;
}
