import type { Location } from './result.ts';

/** What happened to a case. Whether that is good is for `judge` to say. */
export type Outcome =
  /** `failedCheck` is set when a `<kit/check.h>` check failed, whatever the code. */
  | { kind: 'exited'; code: number; failedCheck?: FailedCheck }
  | { kind: 'signalled'; signal: string; reachedCase: boolean; failedCheck?: FailedCheck }
  | { kind: 'timed-out'; afterMs: number }
  | BuildFailure
  /** The emulator failed, so nothing is known of the case. */
  | { kind: 'not-run'; reason: string };

export interface FailedCheck extends Location {
  number: number;
}

export interface BuildFailure {
  kind: 'not-built';
  /** The first error in a few words, or what became of the tool. */
  summary: string;
  /** All that the tools printed. */
  diagnostics: string;
  /** The error messages alone, which is what an expected build error is matched against. */
  errors: string;
  /** True if a tool refused the code, and false if it crashed, hung or did not start. */
  wasRejected: boolean;
}
