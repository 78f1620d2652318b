// Finds the programs with a test framework that one run of a test started.
import { isFile, readStart, statOf } from '../host/files/files.ts';
import type { Workspace } from '../host/process/workspace.ts';
import type { FrameworkStart } from '../model/framework-report.ts';
import type { Framework, Test } from '../model/test.ts';
import { runConfined, type Answer } from '../platforms/confined-run.ts';
import type { Execution, Launch, StartedGuest } from '../platforms/executor.ts';
import { EXIT_FILE_VARIABLE, takeExitFile } from './exit-files.ts';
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

export type AskProgram = (args: string[], purpose: 'listing' | 'rerun') => Promise<Answer>;

/** One start of a program that has a framework. */
export interface FrameworkRun extends FrameworkStart {
  frameworks: Framework[];
  args: string[];
  cwd: string;
  /** Its standard output was not that of the test's command. */
  isRedirected: boolean;
  /** Gives what it printed, if that went to a file which no other program wrote to. */
  readOwnOutput: () => Buffer | undefined;
  /** It got the variable without which GoogleTest cannot say so. A script may have cleared it. */
  hasExitFile: boolean;
  ask: AskProgram;
}

const LONGEST_LISTING_MS = 30_000;

function askerFor({ workspace }: ReportingProgram, launch: Launch): AskProgram {
  // A framework would be stopped for writing to the files that these name.
  const env = launch.env.filter(
    ([name]) => ![EXIT_FILE_VARIABLE, 'XML_OUTPUT_FILE'].includes(name),
  );
  return (args, purpose) => {
    const limit = purpose === 'listing' ? LONGEST_LISTING_MS : Infinity;
    return runConfined(workspace, {
      ...launch,
      args,
      env,
      timeoutMs: Math.min(launch.timeoutMs, limit),
    });
  };
}

const LARGEST_OUTPUT_FILE = 64 * 2 ** 20;

export const readOutputFile = (file: string): Buffer | undefined =>
  isFile(file)
    ? readStart(file, Math.min(statOf(file)?.size ?? 0, LARGEST_OUTPUT_FILE))
    : undefined;

function ownOutputOf({ redirection, pid }: StartedGuest, all: StartedGuest[]): Buffer | undefined {
  if (!redirection) return undefined;
  const { target, offset } = redirection;
  const isShared = all.some((other) => other.pid !== pid && other.redirection?.target === target);
  return isShared ? undefined : readOutputFile(target)?.subarray(offset);
}

/** Call this once for each execution, since it removes the files that GoogleTest left. */
export function findFrameworkRuns(program: ReportingProgram, execution: Execution): FrameworkRun[] {
  const describe = (frameworks: Framework[], guest: StartedGuest | undefined): FrameworkRun => {
    const launch = guest?.launch() ?? program.launch;
    return {
      file: launch.program,
      frameworks,
      args: launch.args,
      cwd: launch.cwd ?? program.folder,
      isRedirected: guest?.redirection !== undefined,
      readOwnOutput: () => (guest ? ownOutputOf(guest, guests) : undefined),
      hasToldOfFailure:
        program.frameworks.length === 0 && Boolean(guest?.exitCode || guest?.signal),
      hasLeftEarly: takeExitFile(program.folder, guest?.pid ?? 0),
      hasExitFile: !guest || launch.env.some(([name]) => name === EXIT_FILE_VARIABLE),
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
