import type { ChildOptions, FinishedProcess } from '../host/process/child.ts';
import type { GuestRules, TracedGuest } from '../host/process/tracer.ts';
import type { Workspace } from '../host/process/workspace.ts';
import type { CrashOrHang, ObservedRun } from '../model/outcome.ts';
import type { MemoryUse } from '../model/result.ts';
import type { StreamCapture } from '../model/stream-capture.ts';
import type { Invocation } from '../model/test.ts';
import type { Tuple } from '../model/tuple.ts';
import type { ProgramCounts } from './tallies.ts';

/**
 * Runs the programs of one tuple. The optional members are abilities that only some executors have.
 * Callers check for the member they need, never for the kind of emulator.
 */
export interface Executor {
  /**
   * The emulator's path and its options, which may hold `{program}` and `{cpu}`. It is empty where
   * programs run directly.
   */
  emulator: string[];
  /** A command that runs the program by hand, if that is not `emulator`, the program and its arguments. */
  commandByHand?: (launch: Launch) => string[];
  /** The emulator's options that choose the CPU. */
  cpuOptions?: (cpu: string) => string[];
  /** The folder in which the emulator looks first for a dynamic program's loader and libraries. */
  libraryRoot?: string;
  /** The emulator's option that sets the program's `argv[0]`. */
  argv0Option?: string;
  /** The emulator's options that log system calls to a file. `%d` stands for the process id. */
  straceOptions?: (file: string) => string[];
  /** With these, the programs that a started program starts in turn run under the emulator too. */
  guestRules?: GuestRules;
  /** The emulator may exit 1 over a trap, so every program runs under the tracer, which mends that. */
  mendsTraps?: boolean;
  /** Says why only `run` can start a program, and no command of the host's. */
  whyNoGuests?: string;
  /** A folder of kit-rt's in which the programs may write, besides the scratch folder. */
  ownFolder?: string;
  /** Says whether another variant may be using the very names that the programs give temporary files. */
  sharesTemporaryNames?: () => boolean;
  /** Kills a program before it changes anything outside those folders. See `confinement.ts`. */
  isConfined?: boolean;
  /** A program can reach no file outside its run's folder, and so needs no confinement. */
  reachesOnlyItsFolder?: boolean;
  /** For an executor of commands: if this command is itself one of the tuple's programs, starts that. */
  guestLaunchOf?: (launch: Launch) => Launch | undefined;
  /** Runs the program once, with no debugger attached, and reports what happened. */
  run: (workspace: Workspace, launch: Launch, options: ExecuteOptions) => Promise<Execution>;
  /**
   * Gives a cheaper `run`, in which programs share one start of the emulator and can change nothing
   * outside themselves. It is for a launch with no arguments, variables or input, and may throw
   * `NeedsOwnEmulator`. `buildLoader` builds `toolchains/series/series.c` for the tuple, if it can.
   */
  runInSeries?: (
    buildLoader: () => Promise<string | undefined>,
  ) => Promise<Executor['run'] | undefined>;
  /** The limit to set on core files so that a crash leaves one. It is 0 if none can be had here. */
  coreLimit?: () => number;
  /** Asks the emulator whether it has a CPU of this name. */
  acceptsCpu?: (
    cpu: string,
    runTool: (command: string[]) => Promise<FinishedProcess>,
  ) => Promise<boolean>;
}

/** How many programs share one start of the emulator. */
export const LONGEST_SERIES = 16;

/** A program could not be run to its end in a series. It has had no effect. */
export class NeedsOwnEmulator extends Error {
  /** The cause was the program itself, and not another in its series. */
  readonly isLasting: boolean;

  constructor({ isLasting }: { isLasting: boolean }) {
    super();
    this.isLasting = isLasting;
  }
}

/** Everything needed to run one built test. */
export interface Launch extends Invocation {
  executor: Executor;
  tuple: Tuple;
  /** The absolute path of the executable. */
  program: string;
  /** What the program gets as `argv[0]`, if that is not its path. */
  argv0?: string;
  /**
   * For an executor that `reachesOnlyItsFolder`: the program may also read these real folders, in which
   * `cwd` lies. What it writes still goes with the run's folder.
   */
  readableFolders?: string[];
}

export interface ExecuteOptions {
  /** The working directory, empty or yet to be made. The caller removes it, and the `FOLDER.*` files beside it. */
  folder: string;
  /** Whether the program contains the runtime's start-up code, which writes a status record. */
  reportsStatus: boolean;
  isHosted: boolean;
  /** The artifacts to leave. An executor passes over those that it cannot make here. */
  wanted?: Partial<Record<keyof Artifacts, boolean>>;
  stdoutLimit?: number;
  /** Only an executor with `whyNoGuests` heeds these three. Standard error goes into standard output. */
  joinsOutput?: boolean;
  /** Receives the output as it comes. */
  onOutput?: (chunk: Buffer, descriptor: number) => void;
  /** Gives all of standard input, in place of the launch's. It is called only if the program reads. */
  readInput?: () => Promise<Uint8Array>;
  /** With this, each command must wait in the supervisor's queue. */
  queue?: Pick<ChildOptions, 'sharedCores' | 'onStart'>;
}

/** What a run leaves besides its output. The files go with the run's folder. */
export interface Artifacts {
  /** The core file of a program that crashed or timed out. */
  core?: string;
  /** The log of system calls. */
  strace?: StreamCapture;
  /** What each program and library has counted for `--coverage`. */
  counts?: ProgramCounts[];
}

/** The outcome and output of one run of a program. */
export interface Execution extends ObservedRun {
  durationMs: number;
  artifacts: Artifacts;
  memory?: MemoryUse;
  culprit?: Culprit;
  /** Starts, alone, the first of the tuple's programs that a traced command started. */
  firstGuest?: Launch;
  /** Each start of one of the tuple's programs, in order. Only a traced command has this. */
  guests?: StartedGuest[];
}

export interface StartedGuest extends TracedGuest {
  /** Describes how to start it again, alone. */
  launch: () => Launch;
}

/** A program that crashed or hung. */
export interface Culprit {
  /** Starts that program alone, as it was started. */
  launch: Launch;
  ending: CrashOrHang;
  /** It is known only for a program that a traced command started. */
  pid?: number;
  coreFile?: string;
  /** Gives what the program read from a pipe, which `launch` lacks. It runs the command again. */
  recoverInput?: (options: { isConfined: boolean }) => Promise<PipedInput>;
}

export interface PipedInput {
  bytes?: Buffer;
  /** What kept the command from running as far as the program. It completes "a second run ...". */
  obstacle?: string;
}
