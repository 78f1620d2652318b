// Finds the programs with a test framework that one run of a test started.
import type { Workspace } from '../host/process/workspace.ts';
import type { FrameworkStart } from '../model/framework-report.ts';
import type { Framework, Test } from '../model/test.ts';
import { runConfined, type Answer } from '../platforms/confined-run.ts';
import type { Execution, Launch, StartedGuest } from '../platforms/executor.ts';
import { CHECK_LOG_VARIABLES, takeCheckLog } from './check-logs.ts';
import { EXIT_FILE_VARIABLE, takeExitFile } from './exit-files.ts';
import { readOutputFile } from './guest-files.ts';
import type { PrintedReport } from './printed-reports.ts';
import { frameworksIn } from './signatures.ts';

/** A built test whose output may hold a framework's report. */
export interface ReportingProgram {
  test: Test;
  launch: Launch;
  /** The frameworks that were recognised in the test's own program. */
  frameworks: Framework[];
  root: string;
  /** The scratch folder of the test. */
  folder: string;
  workspace: Workspace;
}

/** Where and when one attempt began. */
export interface AttemptStart {
  /** The program's working directory, unless it has its own. */
  runFolder: string;
  notBefore: number;
}

export type AskProgram = (
  args: string[],
  purpose: 'listing' | 'rerun',
  moreEnv?: Launch['env'],
) => Promise<Answer>;

/** One start of a program that has a framework. */
export interface FrameworkRun extends FrameworkStart {
  frameworks: Framework[];
  args: string[];
  env: Launch['env'];
  cwd: string;
  /** It is undefined if the program was killed, or is still running. */
  exitCode: number | undefined;
  /** A time before its start, by which its files are told from those of earlier runs. */
  notBefore: number;
  /** Its standard output was not that of the test's command. */
  isRedirected: boolean;
  /** Gives what it printed, if that went to a file which no other program wrote to. */
  readOwnOutput: () => Buffer | undefined;
  /** It got the variable without which GoogleTest cannot say so. A script may have cleared it. */
  hasExitFile: boolean;
  /** It got a variable that has Check write a log for kit-rt. */
  hasCheckLogs: boolean;
  checkLog: PrintedReport | undefined;
  ask: AskProgram;
}

const LONGEST_LISTING_MS = 30_000;

function askerFor({ workspace }: ReportingProgram, launch: Launch): AskProgram {
  // A framework would be stopped for writing to the files that these name.
  const env = launch.env.filter(
    ([name]) => ![EXIT_FILE_VARIABLE, 'XML_OUTPUT_FILE', 'CMOCKA_XML_FILE'].includes(name),
  );
  return (args, purpose, moreEnv = []) => {
    const limit = purpose === 'listing' ? LONGEST_LISTING_MS : Infinity;
    return runConfined(workspace, {
      ...launch,
      args,
      env: [...env, ...moreEnv],
      timeoutMs: Math.min(launch.timeoutMs, limit),
    });
  };
}

function ownOutputOf({ redirection, pid }: StartedGuest, all: StartedGuest[]): Buffer | undefined {
  if (!redirection) return undefined;
  const { target, offset } = redirection;
  const isShared = all.some((other) => other.pid !== pid && other.redirection?.target === target);
  return isShared ? undefined : readOutputFile(target)?.subarray(offset);
}

/** Call this once for each execution, since it removes the files that GoogleTest and Check left. */
export function findFrameworkRuns(
  program: ReportingProgram,
  execution: Execution,
  { runFolder, notBefore }: AttemptStart,
): FrameworkRun[] {
  const { outcome } = execution;
  const ownExitCode = outcome.kind === 'exited' ? outcome.code : undefined;
  const describe = (frameworks: Framework[], guest: StartedGuest | undefined): FrameworkRun => {
    const launch = guest?.launch() ?? program.launch;
    const pid = guest?.pid ?? 0;
    const checkLog = frameworks.includes('check') ? takeCheckLog(program.folder, pid) : undefined;
    return {
      file: launch.program,
      frameworks,
      args: launch.args,
      env: launch.env,
      cwd: launch.cwd ?? runFolder,
      exitCode: guest ? guest.exitCode : ownExitCode,
      notBefore,
      isRedirected: guest?.redirection !== undefined,
      readOwnOutput: () => (guest ? ownOutputOf(guest, guests) : undefined),
      hasToldOfFailure:
        program.frameworks.length === 0 && Boolean(guest?.exitCode || guest?.signal),
      hasLeftEarly: takeExitFile(program.folder, pid) || checkLog?.unfinished !== undefined,
      hasExitFile: !guest || launch.env.some(([name]) => name === EXIT_FILE_VARIABLE),
      hasCheckLogs:
        !guest ||
        launch.env.some(
          ([name, file]) => CHECK_LOG_VARIABLES.includes(name) && file.startsWith(program.folder),
        ),
      checkLog,
      ask: askerFor(program, launch),
    };
  };
  const guests = execution.guests ?? [];
  if (program.frameworks.length > 0) {
    const isOwnGuest = program.launch.executor.guestLaunchOf?.(program.launch) !== undefined;
    return [describe(program.frameworks, isOwnGuest ? guests[0] : undefined)];
  }
  const found = guests.filter((guest) => frameworksIn(guest.program).length > 0);
  // What such a program starts, as for a death test, is for its own tests to judge.
  const pids = new Set(found.map(({ pid }) => pid));
  return found
    .filter(({ parent }) => !pids.has(parent))
    .map((guest) => describe(frameworksIn(guest.program), guest));
}
