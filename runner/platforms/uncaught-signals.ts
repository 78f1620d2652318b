// Since version 8.2, qemu catches a signal only if it dumps core or the guest handles it. Any other
// signal that ends a program kills qemu at once, and the gdb stub never reports it.
import { constants } from 'node:os';
import { REAL_TIME_SIGNAL } from '../model/text/signals.ts';

export const UNCAUGHT_SIGNALS =
  'HUP INT USR1 USR2 PIPE ALRM TERM STKFLT XCPU XFSZ VTALRM PROF IO PWR SYS'
    .split(' ')
    .map((name) => `SIG${name}`);

const REAL_TIME_NUMBERS = Array.from({ length: 33 }, (_, index) => 32 + index);

export const mayGoUncaught = (signal: string): boolean =>
  signal === REAL_TIME_SIGNAL || UNCAUGHT_SIGNALS.includes(signal);

/** The host's numbers for a signal's name. Only the name for real-time signals has several. */
export const numbersOf = (signal: string): number[] =>
  signal === REAL_TIME_SIGNAL ? REAL_TIME_NUMBERS : [constants.signals[signal as NodeJS.Signals]];
