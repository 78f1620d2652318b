/**
 * Maps registers to their byte offsets in a block of memory. A key is `pc`, a DWARF register
 * number, or a range such as `0-31` for registers that are stored one word apart.
 */
export type RegisterLayout = Record<string, number>;

/**
 * Describes where a function saves its caller's frame pointer and its return address. The numbers
 * are byte offsets from the frame pointer.
 */
export interface FrameRecord {
  savedPointer: number;
  returnAddress: number;
  /** The offset at which the caller's stack pointer points, if the ABI fixes it. */
  size?: number;
  /** A lower bound for `size`, given if the ABI lets the record lie anywhere in the frame. */
  minimumSize?: number;
  /** The machine code, in hexadecimal, at the start of a function that sets up a record. */
  setUp?: string;
}

/**
 * Describes an architecture's registers and stack frames, as read from a file in
 * `toolchains/machines/`. Registers are identified by their DWARF numbers.
 */
export interface Machine {
  /** The name that gdb's `set architecture` takes. */
  gdbArchitecture: string;
  stackPointer: number;
  /** This is absent on machines where a call pushes its return address onto the stack. */
  linkRegister?: number;
  /** The registers that can serve as a frame pointer. The first one links the frame records. */
  framePointers: number[];
  /** How far DWARF's frame address lies above the caller's stack pointer. */
  frameAddressBias?: number;
  frameRecord?: FrameRecord;
  /**
   * This is set if the word at the stack pointer holds the caller's stack pointer. `returnAddress`
   * is the offset of the return address from the caller's stack pointer.
   */
  backChain?: { returnAddress: number };
  /**
   * This is set on SPARC. `numberAt` is the byte of the stub's reply that says which window is the
   * current one, and `numberIn` the stub's number for the register that ends in that byte.
   * `stackBias` is how far below its frame the stack pointer lies.
   */
  registerWindows?: { count: number; numberAt: number; numberIn: number; stackBias: number };
  /** The instruction set, which selects the decoder for function prologues. */
  instructions?:
    'aarch64' | 'arm' | 'i386' | 'loongarch' | 'mips' | 'power' | 'riscv' | 's390x' | 'x86-64';
  /** Compilers keep their unwind tables correct at every instruction, and not just at calls. */
  hasExactTables?: boolean;
  /** The first bytes of each kind of system call instruction, in hexadecimal. */
  syscalls: string[];
  /** The layout of the registers in the gdb stub's reply to a `g` packet. */
  stub: RegisterLayout;
  /** The layout of `pr_reg` in a core file. It is absent if qemu writes no core file. */
  core?: RegisterLayout;
  /** The layout of the registers in the `ucontext_t` that a signal handler is given. */
  context: RegisterLayout;
  /**
   * Each entry has the machine code that a signal handler returns to, and the layout of the saved
   * registers relative to the stack pointer at that point. Entries with the same code are the
   * layouts of different versions of qemu.
   */
  signalFrames: { code: string; registers: RegisterLayout }[];
  /** How a processor with no operating system enters a handler, for walks that lead out of one. */
  exceptions?: 'cortex-m' | 'riscv';
}
