import type { Registers } from '../../binary/registers.ts';
import type { RegisterLayout } from '../../model/machine.ts';
import type { Memory } from './memory.ts';
import type { ProgramImage } from './program-image.ts';

/** All that an unwinder sees. */
export interface Guest {
  program: ProgramImage;
  memory: Memory;
  /** How far above its linked addresses the program was loaded. */
  bias: bigint;
  /** Where the interrupted registers lie, if a signal handler returns to `pc`. */
  signalFrameAt(pc: bigint): RegisterLayout | undefined;
}

export interface Position extends Registers {
  /** `pc` is the next instruction to run, not a return address, and every register is live. */
  isInterrupted: boolean;
  /** The stack pointer is only a lower bound. */
  isStackVague?: boolean;
}

export type UnwindStep =
  | { kind: 'caller'; position: Position }
  | { kind: 'completed' }
  | { kind: 'aborted'; reason: string }
  /** Hands over to the next unwinder. */
  | { kind: 'unrecognized' };

export type Unwinder = (position: Position, guest: Guest) => UnwindStep;

export const UNRECOGNIZED: UnwindStep = { kind: 'unrecognized' };

export const hex = (value: bigint): string => `0x${value.toString(16)}`;

export const unreadable = (address: bigint): UnwindStep => ({
  kind: 'aborted',
  reason: `cannot read the stack at ${hex(BigInt.asUintN(64, address))}`,
});

/**
 * The linked address of the instruction that a frame is at. A return address lies after its call,
 * which may be the last instruction of a function.
 */
export const linkedAddress = ({ pc, isInterrupted }: Position, { bias }: Guest): bigint =>
  pc - bias - (isInterrupted ? 0n : 1n);

/** `values` become the caller's own. */
export function returnTo(pc: bigint, values: Position['values'], { program }: Guest): UnwindStep {
  const { linkRegister } = program.machine;
  if (linkRegister !== undefined) values[linkRegister] = undefined;
  return {
    kind: 'caller',
    position: { pc: pc & program.executable.codeMask, values, isInterrupted: false },
  };
}

export const startsWith = (code: Uint8Array | undefined, hexBytes: string): boolean =>
  code !== undefined &&
  Buffer.from(code.subarray(0, hexBytes.length / 2)).toString('hex') === hexBytes;
