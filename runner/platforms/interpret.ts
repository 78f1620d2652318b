import type { FinishedProcess } from '../host/process/child.ts';
import type { ProcessEnding } from '../host/process/ending.ts';
import type { Outcome } from '../model/outcome.ts';
import { StreamCapture } from '../model/stream-capture.ts';
import type { Artifacts, Execution } from './executor.ts';
import type { StatusRecord } from './status-record.ts';

/** The raw facts about how one run ended, from which its outcome is worked out. */
export interface Evidence extends Omit<FinishedProcess, 'record'> {
  ending: Exclude<ProcessEnding, { kind: 'cancelled' }>;
  record: StatusRecord;
  counts?: Artifacts['counts'];

  /** Whether the program contains the runtime's start-up code, which writes the status record. */
  reportsStatus: boolean;
  isHosted: boolean;
  timeoutMs: number;
}

/** qemu prints this when a signal kills the program. The outcome already names the signal. */
const DEATH_NOTICE = /qemu: uncaught target signal \d+ .*\n/;
/** An earlier notice is that of a child, and may be why the program failed. */
export const LAST_NOTICE = new RegExp(`${DEATH_NOTICE.source}$`);

/**
 * Turns the evidence into an execution. An executor can pass `outcome` to override the usual
 * interpretation, as when it has found that the emulator itself failed.
 */
export function executionOf(evidence: Evidence, outcome = interpret(evidence)): Execution {
  const { stdout, stderr, durationMs, record, counts } = evidence;
  const { finding, skipReason } = record;
  const shown = outcome.kind === 'exited' ? stderr : withoutDeathNotices(stderr, LAST_NOTICE);
  return { outcome, stdout, stderr: shown, durationMs, finding, skipReason, artifacts: { counts } };
}

export function withoutDeathNotices(stream: StreamCapture, notice = DEATH_NOTICE): StreamCapture {
  if (!stream.bytes().includes('qemu: uncaught target signal')) return stream;
  const bytes = stream.isWhole ? stream.bytes() : Buffer.from(stream.text());
  const kept = bytes.toString('latin1').replace(new RegExp(notice, 'g'), '');
  return StreamCapture.of(Buffer.from(kept, 'latin1'));
}

/** The outcome of a process that started, where nothing but its ending is known. */
export function plainOutcome(
  ending: Exclude<ProcessEnding, { kind: 'cancelled' | 'not-started' }>,
  timeoutMs: number,
): Outcome {
  if (ending.kind === 'timed-out') return { kind: 'timed-out', afterMs: timeoutMs };
  return ending.kind === 'exited'
    ? ending
    : { kind: 'signalled', signal: ending.signal, reachedCase: true };
}

/**
 * Works out the outcome, using the status record to tell the program's own ending from a failure of
 * the emulator.
 */
function interpret(evidence: Evidence): Outcome {
  const { ending, record, reportsStatus } = evidence;
  const stderr = evidence.stderr.text();
  if (ending.kind === 'not-started')
    return notRun(
      `${record.hasStarted || ending.isLost ? 'was lost' : 'did not start'}: ${ending.reason}`,
    );
  if (ending.kind === 'timed-out') return plainOutcome(ending, evidence.timeoutMs);

  const { failedCheck } = record;
  const reachedCase = record.hasStarted || !reportsStatus;
  const how = ending.kind === 'exited' ? `exited ${ending.code}` : `died of ${ending.signal}`;
  const said = stderr.trim().split('\n', 1)[0];
  const beforeCase = notRun(`${how} before the case started${said ? `: ${said}` : ''}`);
  if (ending.kind === 'signalled') {
    // glibc's start-up code runs before the runtime's, and the code under test can crash it. An
    // early signal in a hosted program is therefore not blamed on the emulator.
    if (!reachedCase && !evidence.isHosted && !DEATH_NOTICE.test(stderr)) return beforeCase;
    return { kind: 'signalled', signal: ending.signal, reachedCase, failedCheck };
  }
  if (!reachedCase) return beforeCase;
  return { kind: 'exited', code: fullExitCode(ending.code, record) ?? ending.code, failedCheck };
}

/**
 * Returns the full exit code from the status record, provided that the process's exit status agrees
 * with it. The runtime exits with 255 when the code does not fit in a status.
 */
function fullExitCode(status: number, { exitCode }: StatusRecord): number | undefined {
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
