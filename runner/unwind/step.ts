import type { Registers } from '../binary/registers.ts';
import type { RegisterLayout } from '../model/machine.ts';
import type { Library } from './libraries.ts';
import type { Memory } from './memory.ts';
import type { ProgramImage } from './program-image.ts';

/** An address of the process, in terms of the file that it belongs to. */
export interface CodePlace {
  /** The library's image, or the program's if the address is in no library that could be read. */
  image: ProgramImage;
  /** The address as it was when that image was linked. */
  address: bigint;
  library: Library | undefined;
}

/** The program and its memory, as an unwinder sees them. */
export interface Guest {
  program: ProgramImage;
  memory: Memory;
  placeAt(address: bigint): CodePlace;
  vdsoBase: bigint | undefined;
  /** Why some of the program's libraries may be unknown. */
  linkMapDamage: string | undefined;
  /** If `pc` is where a signal handler returns to, gives the possible layouts of the saved registers. */
  signalFrameAt(pc: bigint): RegisterLayout[] | undefined;
}

export interface Position extends Registers {
  /**
   * Whether the frame was interrupted rather than making a call. If so, `pc` is the next
   * instruction to run instead of a return address, and every register is valid.
   */
  isInterrupted: boolean;
  /** Whether the stack pointer's value is only a lower bound. */
  isStackVague?: boolean;
}

export type UnwindStep =
  | { kind: 'caller'; position: Position }
  | { kind: 'completed' }
  | { kind: 'aborted'; reason: string }
  /** This unwinder cannot handle the frame, so the next one is tried. */
  | { kind: 'unrecognized' };

export type Unwinder = (position: Position, guest: Guest) => UnwindStep;

export const UNRECOGNIZED: UnwindStep = { kind: 'unrecognized' };

export const hex = (value: bigint): string => `0x${value.toString(16)}`;

export const unreadable = (address: bigint): UnwindStep => ({
  kind: 'aborted',
  reason: `cannot read the stack at ${hex(BigInt.asUintN(64, address))}`,
});

/**
 * Returns a place within the instruction that a frame is at. One is subtracted from a
 * return address, which may lie beyond the function if the call was its last instruction.
 */
export const placeOf = ({ pc, isInterrupted }: Position, guest: Guest): CodePlace =>
  guest.placeAt(isInterrupted ? pc : pc - 1n);

/** Makes the step to a caller at `pc`. It modifies and keeps `values`, so pass a copy. */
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
