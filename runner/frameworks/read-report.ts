import path from 'node:path';
import {
  NO_TESTS,
  withUnseenSummary,
  type DeclaredTest,
  type FrameworkReport,
} from '../model/framework-report.ts';
import type { Protocol } from '../model/protocol.ts';
import { isFailure, type InnerTest } from '../model/result.ts';
import type { Framework } from '../model/test.ts';
import type { Execution } from '../platforms/executor.ts';
import { hasOtherCatch2Totals, parseCatch2Console } from './catch2-console.ts';
import { catch2OutputFiles } from './catch2-questions.ts';
import { readCatch2Runs } from './catch2.ts';
import { readCheckRuns } from './check.ts';
import { readCmockaRuns } from './cmocka.ts';
import { joinReports } from './combine-reports.ts';
import { readDoctestRuns } from './doctest.ts';
import type { FrameworkRun, ReportingProgram } from './framework-runs.ts';
import { parseGoogleTest } from './gtest.ts';
import { readOutputFile } from './guest-files.ts';
import { uncolouredLines } from './lines.ts';
import { sourcePathFinder, type FindPath } from './source-paths.ts';
import { readUnityRuns } from './unity-runs.ts';
import { parseUnity } from './unity.ts';

export const protocolFor = (framework: Framework): Protocol =>
  framework === 'catch2-v2' || framework === 'catch2-v3' ? 'catch2' : framework;

const RUNS_NO_GOOGLE_TESTS = /^(?:--gtest_list_tests|--help$|-[h?]$)/;

const ancestorsOf = (file: string): string[] =>
  file === path.dirname(file) ? [] : [path.dirname(file), ...ancestorsOf(path.dirname(file))];

/** A build tree's root is the folder of its tests or one of the folders above its programs. */
export const pathFinderFor = (
  { launch, root }: ReportingProgram,
  file = launch.program,
): FindPath => sourcePathFinder(root, [launch.cwd ?? [], ancestorsOf(file).slice(0, -1)].flat());

export function withProjectPaths<R extends FrameworkReport>(report: R, findPath: FindPath): R {
  const place = <T extends DeclaredTest>(test: T): T =>
    test.location && Number.isSafeInteger(test.location.line)
      ? { ...test, location: { file: findPath(test.location.file), line: test.location.line } }
      : { ...test, location: undefined };
  const running = report.unfinished?.running;
  return {
    ...report,
    tests: report.tests.map(place),
    declared: report.declared?.map(place),
    unfinished: report.unfinished && { running: running && place(running) },
  };
}

function readGoogleTestRuns(
  lines: Iterable<string>,
  runs: FrameworkRun[],
  isFiled: (run: FrameworkRun) => boolean,
): FrameworkReport | undefined {
  const report = parseGoogleTest(lines);
  if (runs.some((run) => run.hasLeftEarly))
    return { ...NO_TESTS, ...report, unfinished: report?.unfinished ?? {} };
  const due = runs.filter(({ args }) => !args.some((arg) => RUNS_NO_GOOGLE_TESTS.test(arg)));
  const unfiled = due.filter((run) => !isFiled(run) && !run.hasToldOfFailure);
  const isShort = !report?.unfinished && (report?.summaries ?? 0) < unfiled.length;
  return isShort && unfiled.some((run) => !run.hasExitFile)
    ? withUnseenSummary(report, 'GoogleTest')
    : report;
}

type ReadRuns = (
  runs: FrameworkRun[],
  execution: Execution,
) => FrameworkReport | undefined | Promise<FrameworkReport | undefined>;

/** These also find the reports that went to files. */
const WHOLE_READERS: Partial<Record<Protocol, ReadRuns>> = {
  cmocka: readCmockaRuns,
  check: readCheckRuns,
  doctest: readDoctestRuns,
};

/** Reads GoogleTest, Unity or Catch2. The reports in files come first, and only if they have failures. */
async function readWithFiledFailures(
  program: ReportingProgram,
  protocol: Protocol,
  runs: FrameworkRun[],
  execution: Execution,
  findPath: FindPath,
): Promise<FrameworkReport | undefined> {
  const lines = uncolouredLines(execution.stdout.bytes());
  const filed = new Map(runs.map((run) => [run, readFiledReport(protocol, run)]));
  const isFiled = (run: FrameworkRun): boolean => filed.get(run) !== undefined;
  let report: FrameworkReport | undefined;
  if (protocol === 'gtest') report = readGoogleTestRuns(lines, runs, isFiled);
  if (protocol === 'unity')
    report = await readUnityRuns(
      program,
      runs.filter((run) => !isFiled(run)),
      execution,
      findPath,
    );
  if (protocol === 'catch2')
    report = await readCatch2Runs(parseCatch2Console(lines), runs, execution, isFiled);
  // A script may also print the file, and its failures must then not count twice.
  const shown = new Set(report?.tests.flatMap((test) => (isFailure(test.status) ? test.name : [])));
  const isNew = ({ name, status }: InnerTest): boolean => isFailure(status) && !shown.has(name);
  const hidden = [...filed.values()].flatMap((one) =>
    one?.failed && (shown.size === 0 || one.tests.some(isNew)) ? one : [],
  );
  return joinReports([...hidden, report]);
}

/** Reads the report of each framework that printed one. A single program has at most one. */
export async function readFrameworkReport(
  program: ReportingProgram,
  protocols: Protocol[],
  allRuns: FrameworkRun[],
  execution: Execution,
): Promise<FrameworkReport | undefined> {
  const findPath = pathFinderFor(program, allRuns[0]?.file);
  const reports: FrameworkReport[] = [];
  for (const protocol of protocols) {
    const runs = allRuns.filter((run) => run.frameworks.map(protocolFor).includes(protocol));
    const readRuns = WHOLE_READERS[protocol];
    const report = await (readRuns
      ? readRuns(runs, execution)
      : readWithFiledFailures(program, protocol, runs, execution, findPath));
    if (report) reports.push(report);
    if (report && allRuns.length <= 1) break;
  }
  const joined = joinReports(reports);
  return joined && withProjectPaths(joined, findPath);
}

// A program's report may go to a file instead of the test's output, and is then read from there.

function parseCatch2(output: Buffer): FrameworkReport | undefined {
  const { tests = [], totals } = parseCatch2Console(uncolouredLines(output)) ?? {};
  if (totals) return { tests, total: totals.total, failed: totals.failed };
  return hasOtherCatch2Totals(output.subarray(-4096).toString()) ? NO_TESTS : undefined;
}

/** Returns the report that a program wrote to a file, if the report is whole. */
function readFiledReport(
  protocol: Protocol,
  { readOwnOutput, args, cwd }: FrameworkRun,
): FrameworkReport | undefined {
  const named = protocol === 'catch2' ? catch2OutputFiles(args) : [];
  return [readOwnOutput(), ...named.map((file) => readOutputFile(path.resolve(cwd, file)))]
    .map((output) => {
      if (!output) return undefined;
      if (protocol === 'catch2') return parseCatch2(output);
      return (protocol === 'gtest' ? parseGoogleTest : parseUnity)(uncolouredLines(output));
    })
    .find((report) => report && !report.unfinished);
}
