import type { StubEnd } from '../../gdb/packets.ts';

/** Signal names in the order of gdb's signal numbers, which start at 1. */
const NAMES =
  `HUP INT QUIT ILL TRAP ABRT EMT FPE KILL BUS SEGV SYS PIPE ALRM TERM URG STOP TSTP CONT
CHLD TTIN TTOU IO XCPU XFSZ VTALRM PROF WINCH LOST USR1 USR2 PWR`
    .split(/\s/)
    .map((name) => `SIG${name}`);

/** Returns undefined for a real-time signal, whose number differs between guest and host. */
const nameOfSignal = (number: number): string | undefined => NAMES[number - 1];

/** gdb's number for a signal that it has no name for. */
const UNKNOWN_SIGNAL = 143;

export const isKnownToGdb = (name: string): boolean => NAMES.includes(name);

/** Gives gdb's number for the signal as the two hexadecimal digits that packets use. */
export const digitsOfSignal = (name: string): string =>
  (NAMES.indexOf(name) + 1 || UNKNOWN_SIGNAL).toString(16).padStart(2, '0');

export const isSameSignal = (number: number, name: string): boolean =>
  nameOfSignal(number) === (isKnownToGdb(name) ? name : undefined);

export const describeEnd = (event: StubEnd): string =>
  event.kind === 'exited'
    ? `exited with status ${event.code}`
    : `was killed by ${nameOfSignal(event.signal) ?? 'a real-time signal'}`;
