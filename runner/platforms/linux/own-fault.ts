// qemu and the program share one exit status and one standard error. These functions work out which
// of the two caused a failure.
import { constants } from 'node:os';
import type { Outcome } from '../../model/outcome.ts';
import { LAST_NOTICE, notRun, type Evidence } from '../interpret.ts';

/** Matches qemu's own error messages and failed assertions. A case could print the same text. */
const LIKE_QEMU =
  /^(?:(?:\S*\/)?qemu[-\w]*: (?!uncaught target signal)|ERROR:\S+\.c:\d+:|Unhandled (?:trap|program exception): ).*/m;

/** When qemu itself fails, it dies of one of these signals or exits with 1 or 255. */
const FAULT_SIGNALS = ['SIGABRT', 'SIGSEGV', 'SIGBUS', 'SIGILL', 'SIGTRAP', 'SIGFPE'];

/**
 * Returns a `not-run` outcome if the run looks like a failure of qemu itself. The suspicion rests
 * on text that the case could have printed, so the caller must confirm it from qemu's log.
 */
export function suspectedFault({ ending, record, stderr }: Evidence): Outcome | undefined {
  const couldBeQemu =
    ending.kind === 'exited'
      ? [1, 255].includes(ending.code) && record.exitCode === undefined
      : ending.kind === 'signalled' && FAULT_SIGNALS.includes(ending.signal);
  const complaint = couldBeQemu ? LIKE_QEMU.exec(stderr.text()) : null;
  return complaint ? notRun(`failed: ${complaint[0]}`) : undefined;
}

/** Where qemu exits 1 over a trap, a case that has closed its standard error hides qemu's notice. */
export const suspectedTrap = ({ ending, record, reportsStatus }: Evidence): Outcome | undefined =>
  reportsStatus && ending.kind === 'exited' && ending.code === 1 && record.exitCode === undefined
    ? notRun('exited 1, though the case did not; it may have met a trap that it cannot deliver')
    : undefined;

/** qemu 7.2 dies of SIGBUS, with no notice, if a core needs a page past the end of a mapped file. */
export const mayHaveDiedOfCore = ({ ending, stderr }: Evidence): boolean =>
  ending.kind === 'signalled' && ending.signal === 'SIGBUS' && !LAST_NOTICE.test(stderr.text());

/** Whether qemu's log of system calls and signals shows that the guest caused this ending. */
export function programCausedEnding(ending: Evidence['ending'], log: string): boolean {
  // A case that closes all its descriptors also closes the log, which then stops at that call.
  if (/\b(?:close|close_range|dup[23])\([^)]*\)\s*$/.test(log)) return true;
  if (ending.kind === 'exited') return /\bexit(?:_group)?\(-?\d+\)/.test(log);
  if (ending.kind !== 'signalled') return false;
  // Signals are compared by number, since qemu may log SIGABRT under its other name, SIGIOT.
  const numbers: Partial<Record<string, number>> = constants.signals;
  return Array.from(log.matchAll(/--- (SIG\w+) /g)).some(
    ([, name = '']) => numbers[name] === numbers[ending.signal],
  );
}
