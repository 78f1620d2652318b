import type { Registers } from '../../../binary/registers.ts';
import type { Mode, Tuple } from '../../../model/tuple.ts';
import type { Firmware } from '../firmware.ts';
import type { BoardStub } from '../stub.ts';
import { avr } from './avr.ts';
import { cortexM } from './cortex-m.ts';
import { riscv } from './riscv.ts';

/** Why a program died. `signal` is the one that Linux would send, where there is such a thing. */
export interface BoardFault {
  signal: string;
  cause?: string;
}

/** A machine that stands still. */
export interface Halt {
  stub: BoardStub;
  firmware: Firmware;
  /** The stub's reply to `g`. */
  registerBytes: Buffer;
  /** It has reached the runtime's handler for the faults and interrupts that the program has none for. */
  isAtFault: boolean;
}

export interface Inspection {
  /** These include the special ones that a walk needs. */
  registers: Registers;
  stackPointers: number[];
  /** The fault that the processor is handling, if any. */
  fault?: BoardFault;
}

/** What differs between the families of processors. */
export interface Processor {
  pointerSize: number;
  /** What the gdb stub and an ELF file add to a pointer, where code and data have separate addresses. */
  dataOffset: number;
  /** Pointers below this one lead to registers, which no guard may cover. */
  registersEnd: number;
  /** How many frames can be made in a row with no write: the callee's, and the caller's unless a call pushes. */
  untouchedFrames: 1 | 2;
  /** qemu can go on from a watchpoint. On AVR it would do part of the instruction twice. */
  resumesAfterWatchpoint: boolean;
  /** Whether an instruction sets the frame pointer. It is needed where compilers write no call-frame information. */
  setsFramePointer?: (instruction: number) => boolean;
  /** Whether an instruction that starts with these two halves sets the stack pointer as `alloca` does. */
  mayAllocate: (first: number, second: number) => boolean;
  hasFiles: boolean;
  /** qemu's reset leaves no trace of the program before, so a board can run one after another. */
  resetsWholly: boolean;
  /** A breakpoint slows down all the code in a page of this size. */
  pageSize: number;
  loadOption: string;
  optionsByHand: string[];
  linking: {
    script: string;
    compileFlags: string[];
    clangFlags: string[];
    libraries: Record<Mode, string[]>;
  };
  /** Where the program counter lies in the stub's reply to `g`. */
  pcOffset: number;
  /** Gives the address of the last byte that was pushed, from that reply. */
  stackPointerIn(registerBytes: Buffer): number;
  framePointerIn(registerBytes: Buffer): number;
  inspect(halt: Halt): Promise<Inspection>;
}

const PROCESSORS: Record<string, Processor> = { 'cortex-m': cortexM, 'riscv-bare': riscv, avr };

export function processorOf({ arch }: Tuple): Processor {
  const processor = PROCESSORS[arch];
  if (!processor) throw new Error(`no board has the architecture ${arch}`);
  return processor;
}
