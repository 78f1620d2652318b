import type { FinishedProcess, ProcessEnding } from '../host/process/child.ts';
import { StreamCapture } from '../host/process/stream-capture.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Execution } from './executor.ts';
import type { StatusRecord } from './status-record.ts';

/** All that is known of how one run ended. */
export interface Evidence extends FinishedProcess {
  ending: Exclude<ProcessEnding, { kind: 'cancelled' }>;
  record: StatusRecord;

  /** The program has the start-up code that writes the record. */
  reportsStatus: boolean;
  isHosted: boolean;
  timeoutMs: number;
}

/** What qemu prints when a guest dies. It adds nothing to the signal's name. */
const DEATH_NOTICE = /qemu: uncaught target signal \d+ .*\n/;

/** Turns the evidence into an execution. `outcome` is given by an executor that knows better. */
export function executionOf(evidence: Evidence, outcome = interpret(evidence)): Execution {
  const { stdout, stderr, durationMs } = evidence;
  const printed = outcome.kind === 'exited' ? '' : stderr.text();
  const withoutNotice = DEATH_NOTICE.test(printed)
    ? StreamCapture.of(Buffer.from(printed.replace(DEATH_NOTICE, '')))
    : stderr;
  return { outcome, stdout, stderr: withoutNotice, durationMs };
}

/** Tells the program's own ending from a failure of the emulator, as far as the status record does. */
function interpret(evidence: Evidence): Outcome {
  const { ending, record, reportsStatus } = evidence;
  const stderr = evidence.stderr.text();
  if (ending.kind === 'not-started')
    return notRun(`${record.hasStarted ? 'was lost' : 'did not start'}: ${ending.reason}`);
  if (ending.kind === 'timed-out') return { kind: 'timed-out', afterMs: evidence.timeoutMs };

  const { failedCheck } = record;
  const reachedCase = record.hasStarted || !reportsStatus;
  const how = ending.kind === 'exited' ? `exited ${ending.code}` : `died of ${ending.signal}`;
  const said = stderr.trim().split('\n', 1)[0];
  const beforeCase = notRun(`${how} before the case started${said ? `: ${said}` : ''}`);
  if (ending.kind === 'signalled') {
    // glibc's start-up runs before ours, and the code under test can crash it.
    if (!reachedCase && !evidence.isHosted && !DEATH_NOTICE.test(stderr)) return beforeCase;
    return { kind: 'signalled', signal: ending.signal, reachedCase, failedCheck };
  }
  if (!reachedCase) return beforeCase;
  return { kind: 'exited', code: wholeCode(ending.code, record) ?? ending.code, failedCheck };
}

/** The recorded code, if the process did end with it. The runtime leaves with 255 for what does not fit. */
function wholeCode(status: number, { exitCode }: StatusRecord): number | undefined {
  if (exitCode === undefined) return undefined;
  const fits = exitCode >= 0 && exitCode <= 255;
  return status === exitCode || (!fits && [255, exitCode & 255].includes(status))
    ? exitCode
    : undefined;
}

export const notRun = (what: string): Outcome => ({
  kind: 'not-run',
  reason: `the emulator ${what}`.slice(0, 400),
});
