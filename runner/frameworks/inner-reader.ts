import { unique } from '../model/collections.ts';
import type { InnerEvidence, TapReport } from '../model/framework-report.ts';
import { ownRulesIn } from '../model/test.ts';
import type { Execution, Launch } from '../platforms/executor.ts';
import { checkLogEnv } from './check-logs.ts';
import { exitFileEnv } from './exit-files.ts';
import { findFrameworkRuns, type AttemptStart, type ReportingProgram } from './framework-runs.ts';
import { outputLines, uncolouredLines } from './lines.ts';
import {
  pathFinderFor,
  protocolFor,
  readFrameworkReport,
  withProjectPaths,
} from './read-report.ts';
import { mayCheckStatus } from './script-checks.ts';
import { parseTap } from './tap.ts';

/** How much of a program's standard output is held in order to read its report. */
const LARGEST_REPORT = 64 * 2 ** 20;

/** Reads the tests inside one program. To do so it may start the program again, confined. */
export interface InnerReader {
  /** How many bytes of standard output a run must keep for this. */
  stdoutLimit: number;
  /** The variables that a run needs for this. */
  env: Launch['env'];
  read: (execution: Execution, start: AttemptStart) => Promise<InnerEvidence>;
}

/** Returns undefined if the test can have no report to read. */
export function innerReaderFor(program: ReportingProgram): InnerReader | undefined {
  const { test, frameworks, launch, folder } = program;
  // A traced command may start programs that have a framework.
  const mayStartAny = launch.executor.guestRules !== undefined;
  if (test.protocol === 'none' || !(test.protocol || mayStartAny || frameworks.length > 0))
    return undefined;
  // A project's test inherits the user's variables.
  const logs = checkLogEnv(folder).filter(([name]) => !(mayStartAny && name in process.env));
  const wanted = [
    ...(mayStartAny || frameworks.includes('gtest') ? exitFileEnv(folder) : []),
    ...(mayStartAny || frameworks.includes('check') ? logs : []),
  ];
  return {
    stdoutLimit: LARGEST_REPORT,
    env: wanted.filter(([name]) => !launch.env.some(([own]) => own === name)),
    read: (execution, start) => readEvidence(program, execution, start),
  };
}

async function readEvidence(
  program: ReportingProgram,
  execution: Execution,
  start: AttemptStart,
): Promise<InnerEvidence> {
  const { test, launch } = program;
  const named = test.protocol && [test.protocol];
  const unread = { protocols: named ?? [], starts: [], mayCheckStatus: false };
  if (execution.outcome.kind === 'not-run') return unread;
  if (test.protocol === 'tap')
    return { ...unread, tap: readTap(program, execution.stdout.bytes()) };
  if (execution.harness?.report) return { ...unread, tap: execution.harness.report };
  const starts = findFrameworkRuns(program, execution, start);
  const protocols = named ?? unique(starts.flatMap((run) => run.frameworks.map(protocolFor)));
  return {
    protocols,
    starts,
    report: await readFrameworkReport(program, protocols, starts, execution),
    mayCheckStatus: starts.some((run) => run.hasToldOfFailure) && mayCheckStatus(launch),
  };
}

function readTap(program: ReportingProgram, output: Buffer): TapReport {
  const dialect = ownRulesIn(program.test.expectation)?.tap?.dialect ?? 'standard';
  const lines = dialect === 'standard' ? uncolouredLines(output) : outputLines(output);
  return withProjectPaths(parseTap(lines, dialect), pathFinderFor(program));
}
