import { constants } from 'node:os';
import type { ProcessEnding } from '../host/process/child.ts';
import type { Outcome } from '../model/outcome.ts';
import type { StatusRecord } from './status-record.ts';

export interface Evidence {
  ending: Exclude<ProcessEnding, { kind: 'cancelled' }>;
  record: StatusRecord;
  stderr: string;
  /** The program has the start-up code that writes the record. */
  reportsStatus: boolean;
  isHosted: boolean;
  timeoutMs: number;
}

/** What qemu prints when a guest dies. It adds nothing to the signal's name. */
export const DEATH_NOTICE = /qemu: uncaught target signal \d+ .*\n/;

/** How qemu's own complaints and failed assertions begin. A case can print the same. */
const LIKE_QEMU = /^(?:(?:\S*\/)?qemu[-\w]*: (?!uncaught target signal)|ERROR:\S+\.c:\d+:).*/m;

/** qemu fails by one of these signals, or by exiting with 1 or 255. */
const FAULT_SIGNALS = ['SIGABRT', 'SIGSEGV', 'SIGBUS', 'SIGILL', 'SIGTRAP', 'SIGFPE'];

/** Tells the case's own ending from a failure of the emulator, as far as the status record does. */
export function interpret(evidence: Evidence): Outcome {
  const { ending, record, stderr, reportsStatus } = evidence;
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

/**
 * The outcome in case qemu itself has failed, where neither the status nor the record rules that
 * out. It rests on text that the case could have printed, so qemu's own log must confirm it.
 */
export function suspectedFault({ ending, record, stderr }: Evidence): Outcome | undefined {
  const couldBeQemu =
    ending.kind === 'exited'
      ? [1, 255].includes(ending.code) && record.exitCode === undefined
      : ending.kind === 'signalled' && FAULT_SIGNALS.includes(ending.signal);
  const complaint = couldBeQemu ? LIKE_QEMU.exec(stderr) : null;
  return complaint ? notRun(`failed: ${complaint[0]}`) : undefined;
}

/** Whether qemu's log of system calls and signals shows the guest bringing this ending about. */
export function isGuestsDoing(ending: Evidence['ending'], log: string): boolean {
  // The log is a descriptor like any other, so a case that closes them all cuts it short.
  if (/\b(?:close|close_range|dup[23])\([^)]*\)\s*$/.test(log)) return true;
  if (ending.kind === 'exited') return /\bexit(?:_group)?\(-?\d+\)/.test(log);
  if (ending.kind !== 'signalled') return false;
  // By number, since qemu may call SIGABRT by its other name, SIGIOT.
  const numbers: Partial<Record<string, number>> = constants.signals;
  return Array.from(log.matchAll(/--- (SIG\w+) /g)).some(
    ([, name = '']) => numbers[name] === numbers[ending.signal],
  );
}

/** The recorded code, if the process did end with it. The runtime leaves with 255 for what does not fit. */
function wholeCode(status: number, { exitCode }: StatusRecord): number | undefined {
  if (exitCode === undefined) return undefined;
  const fits = exitCode >= 0 && exitCode <= 255;
  return status === exitCode || (!fits && [255, exitCode & 255].includes(status))
    ? exitCode
    : undefined;
}

const notRun = (what: string): Outcome => ({
  kind: 'not-run',
  reason: `the emulator ${what}`.slice(0, 400),
});
