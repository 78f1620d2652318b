import type { StubEnd } from './packets.ts';

/** By gdb's numbers, from 1. */
const NAMES =
  `HUP INT QUIT ILL TRAP ABRT EMT FPE KILL BUS SEGV SYS PIPE ALRM TERM URG STOP TSTP CONT
CHLD TTIN TTOU IO XCPU XFSZ VTALRM PROF WINCH LOST USR1 USR2 PWR`
    .split(/\s/)
    .map((name) => `SIG${name}`);

/** Undefined for a real-time signal, whose number differs between the guest and the host. */
const nameOfSignal = (number: number): string | undefined => NAMES[number - 1];

export const isSameSignal = (number: number, name: string): boolean =>
  nameOfSignal(number) === (NAMES.includes(name) ? name : undefined);

export const describeEnd = (event: StubEnd): string =>
  event.kind === 'exited'
    ? `exited with status ${event.code}`
    : `was killed by ${nameOfSignal(event.signal) ?? 'a real-time signal'}`;
