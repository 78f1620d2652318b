import type { OutputVote } from './agreement.ts';
import type { Thread } from './stack.ts';

export const STATUSES = [
  'pass',
  'fail',
  'crash',
  'timeout',
  'build-error',
  'error',
  'skip',
  'xfail',
  'xpass',
  'flaky',
  'cancelled',
] as const;

export type Status = (typeof STATUSES)[number];

/** The status and message from comparing what happened with what a test expects. */
export interface Verdict {
  status: Status;
  message: string;
}

export interface Location {
  file: string;
  line: number;
}

/** A place in a source file, with the lines that explain it. Those lines need not be adjacent. */
export interface Excerpt extends Location {
  lines: { number: number; text: string }[];
}

/** One of the two files of an `abi` finding. */
export interface PairFile {
  /** The path, relative to the project root. */
  file: string;
  /** The compiler, with the flags that the other file did not get. */
  compiler: string;
  /** `caller`, `callee` or `caller and callee`. It is absent if the file holds neither. */
  role?: string;
  text: string;
}

/** One of the tests inside a program, as its framework reported it. Its text is raw. */
export interface InnerTest {
  name: string;
  status: Status;
  /** What the framework said of the test. It may have several lines, and is empty for a pass. */
  message: string;
  durationMs?: number;
  /** The first assertion that failed, or else the place that the framework gives for the test. */
  location?: Location;
  /** The Catch2 sections or TAP subtests in it that failed. */
  failedParts?: string[];
}

/** How a test fails. Known failures and `compare` tell one failure from another by this. */
export interface FailureWay {
  /** The status and the steady part of the message, such as `crash: SIGSEGV`. */
  how: string;
  /** The inner tests that failed, sorted by name. */
  tests?: string[];
  /** How many more inner tests failed than `tests` lists. */
  unnamed?: number;
}

/** The bytes that a program takes of a board. `ram` is that of its variables, without stack and heap. */
export interface MemoryUse {
  flash: number;
  ram: number;
}

/** Identifies a result uniquely within a run. */
export interface ResultKey {
  case: string;
  tuple: string;
  /** The level, then any `--cc` and `--cpu`, joined by `+`: `O0` or `O2+clang-14+max`. */
  variant: string;
}

/** The result of one case on one variant. Its text is raw, so each reporter must escape it. */
export interface Result extends ResultKey {
  status: Status;
  /** One line, such as `check 3` or the reason for a skip. Empty for a plain pass. */
  message: string;
  durationMs: number;
  /** The whole `int` that the case returned, not its low byte. */
  exitCode: number | null;
  signal: string | null;
  /** The source line to blame, or null unless there is exactly one. */
  location: Location | null;
  threads: Thread[];
  /** The path of the case's source file, relative to the project root. */
  file: string;
  /**
   * The source around the failed check or the top stack frame. There are several excerpts if more
   * than one place could be to blame.
   */
  excerpts?: Excerpt[];
  /** Both files of an `abi` finding, whole. */
  pair?: PairFile[];
  /** The tests inside the program, if a framework's report was read. */
  tests?: InnerTest[];
  /** How many more tests ran than `tests` lists, because they had no name or were too many. */
  unlistedTests?: number;
  /** How the test failed, also as an `xfail`. A failure that nothing may excuse has none. */
  way?: FailureWay;
  /** The ways in which the test is known to fail, if it has failed in another. */
  knownWays?: string[];
  /** A unified diff from the expected output to the actual one. */
  diff?: string;
  stdout?: string;
  stderr?: string;
  /** What the compiler and linker printed. */
  diagnostics?: string;
  /** The system calls, with `--strace`. */
  strace?: string;
  hint?: string;
  /** Says that the stacks come from a second run, or why there are none. */
  stackNote?: string;
  /** A shell command that runs this result again. Absent on a pass or a skip. */
  rerun?: string;
  /** Shell commands that build and run the case. */
  commands?: string[];
  /** SHA-256 of the program. */
  binaryHash?: string;
  memory?: MemoryUse;
  /** How often the case ran, where that was more than once. */
  attempts?: number;
  /** The file that `--update` or `--update-known` rewrote because of this result. */
  updated?: string;
  /** The case was skipped because the tuple or a tool lacks something, not at its own request. */
  unable?: boolean;
  /** Another shard owns this result. This one has it too, as a fixture or as a failed build. */
  borrowed?: boolean;
  /** With `--agree`, this stands for the output of a program that ended well. */
  vote?: OutputVote;
}

/** The id of the result that stands for a variant's tests when they cannot be listed. */
export const BUILD_RESULT_ID = '(build)';

export const keyOf = (key: ResultKey): string => `${key.case}\0${key.tuple}\0${key.variant}`;

const FAILURES: readonly Status[] = ['fail', 'crash', 'timeout', 'build-error', 'xpass'];

/** Whether the case itself did not do what was expected. */
export const isFailure = (status: Status): boolean => FAILURES.includes(status);

/** Whether the status is a failure, or an error of the emulator or of kit-rt. */
export const isProblem = (status: Status): boolean => isFailure(status) || status === 'error';

/** Whether `--failed` runs the result again. A cancelled result counts, as it has not passed. */
export const isUnresolved = (status: Status): boolean =>
  isProblem(status) || status === 'cancelled';

export const isPass = (status: Status): boolean => status === 'pass' || status === 'flaky';
