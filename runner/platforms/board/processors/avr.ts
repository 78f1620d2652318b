import type { Halt, Inspection, Processor } from './processor.ts';

const DATA_OFFSET = 0x800000;
const [STACK_POINTER_OFFSET, PC_OFFSET] = [33, 35];
const FRAME_POINTER = 28;
const IN_R28_SPL = 0xb7cd;

const stackPointerIn = (registerBytes: Buffer): number =>
  DATA_OFFSET + registerBytes.readUInt16LE(STACK_POINTER_OFFSET) + 1;

async function inspect({ stub, registerBytes, isAtFault }: Halt): Promise<Inspection> {
  const stack = stackPointerIn(registerBytes);
  const pc = registerBytes.readUInt32LE(PC_OFFSET);
  if (pc !== 0 && !isAtFault)
    return { registers: { pc: BigInt(pc), values: [] }, stackPointers: [] };
  // Nothing has run since the call or the interrupt, which pushed an address that counts words.
  const pushed = 2 * ((await stub.read(stack, 2))?.readUInt16BE() ?? 0);
  const registers = { pc: BigInt(isAtFault ? pushed : Math.max(0, pushed - 2)), values: [] };
  const fault = isAtFault
    ? { signal: 'SIGTRAP', cause: 'an interrupt was taken that the program has no handler for' }
    : { signal: 'SIGSEGV', cause: 'call through a null pointer, which restarts the chip' };
  return { registers, stackPointers: [], fault };
}

/** Matches `out SPL, rN`, which follows that of SPH. A fixed frame is made through the frame pointer. */
const mayAllocate = (first: number): boolean =>
  (first & 0xfe0f) === 0xbe0d && ((first >> 4) & 31) !== FRAME_POINTER;

export const avr: Processor = {
  pointerSize: 2,
  dataOffset: DATA_OFFSET,
  registersEnd: 0x136,
  untouchedFrames: 1,
  resumesAfterWatchpoint: false,
  setsFramePointer: (instruction) => instruction === IN_R28_SPL,
  hasFiles: false,
  resetsWholly: false,
  pageSize: 1024,
  loadOption: '-bios',
  optionsByHand: ['-serial', 'stdio'],
  linking: {
    script: 'avr.ld',
    // Without the macro, a failed `assert` aborts and says nothing.
    compileFlags: ['-D__ASSERT_USE_STDERR'],
    // The register allocator that clang uses at O0 refuses ordinary code, and gets some signs wrong.
    clangFlags: ['-fuse-init-array', '-mllvm', '-optimize-regalloc'],
    // On AVR the routines for floating point are in libm, and the plain `printf` leaves them out.
    libraries: {
      freestanding: ['-lm', '-lgcc'],
      hosted: ['-lprintf_flt', '-lscanf_flt', '-lm', '-lc', '-lgcc'],
    },
  },
  pcOffset: PC_OFFSET,
  stackPointerIn,
  framePointerIn: (registerBytes) => DATA_OFFSET + registerBytes.readUInt16LE(FRAME_POINTER),
  mayAllocate,
  inspect,
};
