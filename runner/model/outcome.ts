import type { Location } from './result.ts';

/** What happened to a case. Whether that is good is for `judge` to say. */
export type Outcome =
  /** `failedCheck` is set when a `<kit/check.h>` check failed, whatever the code. */
  | { kind: 'exited'; code: number; failedCheck?: FailedCheck }
  | { kind: 'signalled'; signal: string; reachedCase: boolean; failedCheck?: FailedCheck }
  | { kind: 'timed-out'; afterMs: number }
  /** `wasRejected`: the compiler or linker refused the code, rather than crashing or hanging. */
  | { kind: 'not-built'; summary: string; diagnostics: string; wasRejected: boolean }
  /** The emulator failed, so nothing is known of the case. */
  | { kind: 'not-run'; reason: string };

export interface FailedCheck extends Location {
  number: number;
}
