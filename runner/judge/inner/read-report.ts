import path from 'node:path';
import type { Execution } from '../../execute/executor.ts';
import { isFile } from '../../host/files/files.ts';
import type { Protocol } from '../../model/protocol.ts';
import type { Test } from '../../model/test.ts';
import { languageOf } from '../../model/text/language.ts';
import { parseCatch2Console } from './catch2-console.ts';
import type { AskProgram } from './catch2-questions.ts';
import { completeCatch2Report } from './catch2.ts';
import type { DeclaredTest, FrameworkReport } from './framework-report.ts';
import { parseGoogleTest } from './gtest.ts';
import { uncolouredLines } from './lines.ts';
import type { Framework } from '../../model/test.ts';
import { sourcePathFinder } from './source-paths.ts';
import { explainUnityExit } from './unity-exit.ts';
import { parseUnity } from './unity.ts';

/** A built test whose output may hold a framework's report. */
export interface ReportingProgram {
  test: Test;
  file: string;
  /** The frameworks that were recognised in the file. */
  frameworks: Framework[];
  root: string;
  ask: AskProgram;
}

type FindPath = (printed: string) => string;

const ancestorsOf = (file: string): string[] =>
  file === path.dirname(file) ? [] : [path.dirname(file), ...ancestorsOf(path.dirname(file))];

/** A build tree's root is the folder of its tests or one of the folders above its programs. */
export const pathFinderFor = ({ test, file, root }: ReportingProgram): FindPath =>
  sourcePathFinder(root, [test.invocation.cwd ?? [], ancestorsOf(file).slice(0, -1)].flat());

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

function readUnity(
  { test, root }: ReportingProgram,
  { stdout, stderr, outcome }: Execution,
  findPath: FindPath,
): FrameworkReport | undefined {
  // A project may define `UNITY_OUTPUT_CHAR` to write to standard error.
  const report =
    parseUnity(uncolouredLines(stdout.bytes())) ?? parseUnity(uncolouredLines(stderr.bytes()));
  // After a crash or a hang the end of the output is lost in a buffer, so only a stack can tell.
  if (outcome.kind !== 'exited') return report?.unfinished ? { ...report, unfinished: {} } : report;
  if (report && (!report.unfinished || report.unfinished.running)) return report;
  const printed = report?.tests.at(-1)?.location?.file;
  const source = printed === undefined ? test.file : path.resolve(root, findPath(printed));
  return languageOf(source) && isFile(source) ? explainUnityExit(report, source) : report;
}

/** Reads the report of the first framework that printed one. */
export async function readFrameworkReport(
  program: ReportingProgram,
  protocols: Protocol[],
  execution: Execution,
): Promise<FrameworkReport | undefined> {
  const { test, frameworks, ask } = program;
  const findPath = pathFinderFor(program);
  const lines = (): Iterable<string> => uncolouredLines(execution.stdout.bytes());
  for (const protocol of protocols) {
    let report: FrameworkReport | undefined;
    if (protocol === 'gtest') report = parseGoogleTest(lines());
    if (protocol === 'unity') report = readUnity(program, execution, findPath);
    if (protocol === 'catch2') {
      report = await completeCatch2Report(parseCatch2Console(lines()), {
        args: test.invocation.args,
        outcome: execution.outcome,
        version: frameworks.find((one) => one === 'catch2-v2' || one === 'catch2-v3'),
        ask,
      });
    }
    if (report) return withProjectPaths(report, findPath);
  }
  return undefined;
}
