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

export interface Location {
  file: string;
  line: number;
}

/** A place in a source file, with the lines that explain it. They need not be adjacent. */
export interface Excerpt extends Location {
  lines: { number: number; text: string }[];
}

/** What tells one result from every other in a run. */
export interface ResultKey {
  case: string;
  tuple: string;
  /** `O0`; with `--cc` or `--cpu`, those follow after `+`, as in `O2+clang-14+max`. */
  variant: string;
}

/** One case on one tuple and variant. Its text is raw: each reporter escapes it. */
export interface Result extends ResultKey {
  status: Status;
  /** One line, such as `check 3` or the reason for a skip. Empty for a plain pass. */
  message: string;
  durationMs: number;
  /** The whole `int` that the case returned, not its low byte. */
  exitCode: number | null;
  signal: string | null;
  /** Null unless exactly one line is to blame. */
  location: Location | null;
  threads: Thread[];
  /** The case's source, from the project root. */
  file: string;
  /** The failed check or the top frame; several where any of them could be the one. */
  excerpts?: Excerpt[];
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
  /** How often the case ran, where that was more than once. */
  attempts?: number;
  /** The expected-output file that `--update` rewrote. */
  updated?: string;
  /** It was skipped because the tuple or a tool lacks something, and not because the case says so. */
  unable?: boolean;
}

export const keyOf = (key: ResultKey): string => `${key.case}\0${key.tuple}\0${key.variant}`;

const FAILURES: readonly Status[] = ['fail', 'crash', 'timeout', 'build-error', 'xpass'];

/** The case itself did not do what was expected. */
export const isFailure = (status: Status): boolean => FAILURES.includes(status);

/** A failure, or an error of the emulator or of kit-rt. */
export const isProblem = (status: Status): boolean => isFailure(status) || status === 'error';

/** What `--failed` runs again. A result that was cancelled is not known to pass. */
export const isUnresolved = (status: Status): boolean =>
  isProblem(status) || status === 'cancelled';

export const isPass = (status: Status): boolean => status === 'pass' || status === 'flaky';
