import type { Child, ChildOptions, FinishedProcess } from '../host/process/child.ts';
import type { StreamCapture } from '../host/process/stream-capture.ts';
import type { Workspace } from '../host/process/workspace.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Invocation } from '../model/test.ts';
import type { Tuple } from '../model/tuple.ts';

/**
 * A way to run programs of one tuple. A member marked `?` is an ability that only some executors
 * have, so callers ask for the ability and never for the kind of emulator.
 */
export interface Executor {
  /** The emulator's path and its options. It is empty where programs run directly. */
  emulator: string[];
  /** Runs the program once with nothing attached to it, and says what happened. */
  run: (workspace: Workspace, launch: Launch, options: ExecuteOptions) => Promise<Execution>;
  /** Starts the program as `run` would, for a caller that watches it and does not judge it. */
  start: (workspace: Workspace, launch: Launch, options: StartOptions) => Child;
  /** Like `start`, but the program waits for a debugger to connect to this socket. */
  startWithGdbStub?: (
    workspace: Workspace,
    launch: Launch,
    options: StartOptions,
    socketPath: string,
  ) => Child;
  /** Whether `run` can save the program's core on this machine. */
  canWriteCore?: () => boolean;
  /** Asks the emulator whether it has a CPU of this name. */
  acceptsCpu?: (
    cpu: string,
    runTool: (command: string[]) => Promise<FinishedProcess>,
  ) => Promise<boolean>;
}

/** All that it takes to run one built test. */
export interface Launch extends Invocation {
  executor: Executor;
  tuple: Tuple;
  /** The absolute path of the executable. */
  program: string;
}

export interface ExecuteOptions {
  /** The working directory to create. The caller removes it, and the `FOLDER.*` files beside it. */
  folder: string;
  /** The program has the start-up code that writes a status record. */
  reportsStatus: boolean;
  isHosted: boolean;
  /** Save the program's core on a crash and at the deadline. Ask `canWriteCore` first. */
  wantsCore?: boolean;
  /** Log the program's system calls. An executor that cannot do so gives no log. */
  wantsStrace?: boolean;
  stdoutLimit?: number;
}

export interface StartOptions extends Pick<ChildOptions, 'onStdout' | 'timeoutMs'> {
  /** An empty folder in the scratch folder. */
  cwd: string;
  /** Shell redirections, such as `2>&1`. */
  redirections?: string;
}

/** What one run of a program gave. */
export interface Execution {
  outcome: Outcome;
  stdout: StreamCapture;
  stderr: StreamCapture;
  durationMs: number;
  coreFile?: string;
  strace?: StreamCapture;
}
