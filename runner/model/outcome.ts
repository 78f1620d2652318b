import type { TapReport } from './framework-report.ts';
import type { Location, Verdict } from './result.ts';
import type { SanitizerFinding } from './sanitizer.ts';
import type { StreamCapture } from './stream-capture.ts';

/** What happened to a test's program. `judge/` decides whether that is a pass or a failure. */
export type Outcome =
  /** `failedCheck` is set if a check is known to have failed, whatever the exit code. */
  | { kind: 'exited'; code: number; failedCheck?: FailedCheck }
  /** `reachedCase` is false if the program died during start-up, before the test's own code. */
  | {
      kind: 'signalled';
      signal: string;
      reachedCase: boolean;
      failedCheck?: FailedCheck;
      /** What the platform knows of why, such as the meaning of a board's fault registers. */
      cause?: string;
    }
  | { kind: 'timed-out'; afterMs: number }
  | BuildFailure
  /** A project's test has a command that cannot be started, which its build system calls a failure. */
  | { kind: 'unstarted'; reason: string }
  /** The emulator failed, so nothing is known of the case. */
  | { kind: 'not-run'; reason: string };

/** All that the judge sees of one run of a program. */
export interface ObservedRun {
  outcome: Outcome;
  stdout: StreamCapture;
  stderr: StreamCapture;
  finding?: SanitizerFinding;
  /** The reason that the case gave to `kit_skip`. */
  skipReason?: string;
  /** In a command that may start many programs, this is the one that crashed or hung. */
  culprit?: { ending: CrashOrHang };
  harness?: HarnessWord;
}

/** What a project's own harness, such as Automake's, has made of a run. */
export interface HarnessWord {
  verdict: Verdict;
  /** The tests inside the program, if the harness has read them. */
  report?: TapReport;
  /** Something that went wrong, though the harness calls the run a pass. */
  hint?: string;
}

export interface FailedCheck extends Location {
  number: number;
  /** What would have hidden the failure, if the case gave it only as a status. */
  note?: string;
}

export interface BuildFailure {
  kind: 'not-built';
  /** The first error in a few words, or a description of how the tool itself failed. */
  summary: string;
  /** Everything that the build tools printed. */
  diagnostics: string;
  /** The error messages alone, which is what an expected build error is matched against. */
  errors: string;
  /** True if a tool refused the code, and false if it crashed, hung or did not start. */
  wasRejected: boolean;
  /** The tool was stopped for taking too much time or memory. */
  hasOverrun?: boolean;
  /** This is known only where each step is a command of its own. `peer` is the second compiler. */
  step?: 'compile' | 'peer' | 'link';
  /** The file with everything that a project's build printed. `diagnostics` is then a part of it. */
  log?: string;
  /** What a project's configure step may have failed for want of, the likeliest first. */
  missing?: MissingPart[];
}

/** Something that a build needs. A `dependency` is a name that CMake, Meson or pkg-config looks up. */
export interface MissingPart {
  kind: 'header' | 'library' | 'dependency';
  name: string;
}

export type CrashOrHang =
  { kind: 'signalled'; signal: string; cause?: string } | { kind: 'timed-out' };
