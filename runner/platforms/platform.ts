import type { Workspace } from '../host/process/workspace.ts';
import type { WorkerPool } from '../host/worker-pool.ts';
import type { Sanitizer } from '../model/sanitizer.ts';
import type { Test } from '../model/test.ts';
import type { Mode, Tuple } from '../model/tuple.ts';
import type { WalkSubject } from '../unwind/tasks.ts';
import type { WalkedProcess } from '../unwind/walked-process.ts';
import type { Culprit, Executor, Launch } from './executor.ts';

/** Where the programs of a tuple run. `choose.ts` picks one for each tuple. */
export interface Platform {
  libc: CLibrary;
  /** What the platform puts into each case's program. Without it, that is what Linux needs. */
  programParts?(tuple: Tuple, mode: Mode): ProgramParts;
  /** Gives a folder with copies of those libraries that the emulator cannot run as they are, if any. */
  mendLibraries?(tuple: Tuple, find: FindLibrary): Promise<string | undefined>;
  /** Says why the tuple can never run a test that is otherwise sound. */
  whyCannotRun?(tuple: Tuple, test: Test): string | undefined;
  /** Whether `--cpu` has any effect on the tuple. */
  takesCpu(tuple: Tuple): boolean;
  /** Says how to start programs. `emulator` is the tuple's command, with its path looked up. */
  executorFor(tuple: Tuple, emulator: string[], needs: ProgramNeeds): Executor;
  /** Reads the threads of a program that died. Without it, results have no stacks. */
  readThreads?(workspace: Workspace, death: Death): Promise<DeadProcess>;
  /** Hands the terminal to gdb, and gives its exit status. Without it, there is no `debug`. */
  debug?(workspace: Workspace, launch: Launch, session: GdbSession): Promise<number>;
}

export interface ProgramParts {
  /** The folder with the runtime's `freestanding.c`, `hosted.c` and `atomics.c`. */
  runtimeFolder: string;
  runtimeFlags: string[];
  /** These are for the case and the runtime alike. */
  compileFlags: string[];
  clangFlags: string[];
  /** Further sources to link. */
  files: string[];
  linkerScript: string;
  linkFlags: string[];
  lldFlags: string[];
  libraries: string[];
}

/** What a program needs beyond its own file. A freestanding one needs nothing. */
export interface ProgramNeeds {
  /** The folder with the tuple's loader and shared libraries. */
  libraryRoot?: string;
  /** The program loads nothing from that folder, but must not load the host's libraries either. */
  isStatic?: boolean;
  sanitizers?: Sanitizer[];
}

/** Asks a compiler where it finds one of the tuple's libraries. */
export type FindLibrary = (name: string) => Promise<string | undefined>;

/** Knows where the C library of a platform's tuples is. */
export interface CLibrary {
  /** The flags that point clang at each place where the library may be, the likeliest first. */
  searchFlags(tuple: Tuple): string[][];
  isInstalled(tuple: Tuple, find: FindLibrary): Promise<boolean>;
  locate(tuple: Tuple, find: FindLibrary): Promise<TupleLibraries>;
  /** The `libraryRoot` for a program that kit-rt did not build, where there is no compiler to ask. */
  likelyRoot(tuple: Tuple): string | undefined;
}

export interface TupleLibraries {
  /** The folder with the tuple's `lib` and `include`. It is undefined where that is the host's `/`. */
  libraryRoot: string | undefined;
  /** The path of the tuple's shared C library, if the compiler finds one. */
  libc: string | undefined;
  /** The prefix of the GCC whose libraries clang uses, such as `/usr`. */
  gccPrefix: string | undefined;
  /** The root is no sysroot, so a compiler also searches the host's headers and libraries. */
  showsHost: boolean;
  /** A program that comes with the library, and a text that it prints under a working emulator. */
  selfTest: { program: string; prints: string } | undefined;
}

/** A program that crashed or hung, and the means to walk its stacks. */
export interface Death extends Culprit {
  subject: WalkSubject;
  pool: WorkerPool;
  /** A second run may repeat the program's side effects. */
  mayRepeatSideEffects: boolean;
}

export interface DeadProcess extends WalkedProcess {
  isFromSecondRun: boolean;
}

export interface GdbSession {
  /** The folder from which the relative paths of source files count. */
  cwd: string;
  /** The function at which the program first stops. */
  entryPoint: string;
  /** Source folders whose path in the debug information differs from their real path. */
  sourceFolders: { recorded: string; real: string }[];
  /** Receives the program's standard output and standard error. */
  onOutput: (chunk: Buffer) => void;
  signal: AbortSignal;
}
