// qemu and the program share an exit status and standard error. This file tells whose a failure is.
import { constants } from 'node:os';
import type { Outcome } from '../../model/outcome.ts';
import { notRun, type Evidence } from '../interpret.ts';

/** How qemu's own complaints and failed assertions begin. A case can print the same. */
const LIKE_QEMU = /^(?:(?:\S*\/)?qemu[-\w]*: (?!uncaught target signal)|ERROR:\S+\.c:\d+:).*/m;

/** qemu fails by one of these signals, or by exiting with 1 or 255. */
const FAULT_SIGNALS = ['SIGABRT', 'SIGSEGV', 'SIGBUS', 'SIGILL', 'SIGTRAP', 'SIGFPE'];

/**
 * The outcome in case qemu itself has failed, where neither the status nor the record rules that
 * out. It rests on text that the case could have printed, so qemu's own log must confirm it.
 */
export function suspectedFault({ ending, record, stderr }: Evidence): Outcome | undefined {
  const couldBeQemu =
    ending.kind === 'exited'
      ? [1, 255].includes(ending.code) && record.exitCode === undefined
      : ending.kind === 'signalled' && FAULT_SIGNALS.includes(ending.signal);
  const complaint = couldBeQemu ? LIKE_QEMU.exec(stderr.text()) : null;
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
