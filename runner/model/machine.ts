/**
 * Where a block of bytes holds each register. A key is `pc`, a DWARF register number, or a range
 * of them such as `0-31` that lie one word apart. A value is a byte offset.
 */
export type RegisterLayout = Record<string, number>;

/** Offsets from the frame pointer. */
export interface FrameRecord {
  savedPointer: number;
  returnAddress: number;
  /** Of the caller's stack pointer, where the ABI fixes the record's place in the frame. */
  size?: number;
  /** The same, as a lower bound, where it does not. */
  minimumSize?: number;
  /** The code that a function with a record starts with, in hexadecimal. */
  setUp?: string;
}

/** A file in `toolchains/machines/`. Registers go by their DWARF numbers. */
export interface Machine {
  stackPointer: number;
  /** Absent where a call pushes its return address. */
  linkRegister?: number;
  /** What a function may find its frame by. Frame records are chained by the first. */
  framePointers: number[];
  /** How far DWARF's frame address lies above the caller's stack pointer. */
  frameAddressBias?: number;
  frameRecord?: FrameRecord;
  /** The stack pointer points at the caller's, and the return address lies at an offset from that. */
  backChain?: { returnAddress: number };
  /** The instruction set, for the reader of prologues. */
  instructions?: 'aarch64' | 'arm' | 'loongarch' | 'mips' | 'power' | 'riscv';
  /** How a system call instruction starts, in hexadecimal. */
  syscalls: string[];
  /** In the gdb stub's reply to `g`. */
  stub: RegisterLayout;
  /** In a core's `pr_reg`. Absent where qemu writes no core. */
  core?: RegisterLayout;
  /** In the `ucontext_t` that a signal handler is given. */
  context: RegisterLayout;
  /** The code that a signal handler returns to, and the registers above the stack pointer there. */
  signalFrames: { code: string; registers: RegisterLayout }[];
}
