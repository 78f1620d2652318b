import { readRegisters } from '../../../binary/registers.ts';
import { within } from '../../../host/process/clock.ts';
import { PROCESS_STACK } from '../../../unwind/unwinders/exception.ts';
import { describeException, isFaultException } from './cortex-m-faults.ts';
import type { BoardFault, Halt, Inspection, Processor } from './processor.ts';
import { WITH_PICOLIBC } from './with-picolibc.ts';

const [STACK_OFFSET, LINK_OFFSET, PC_OFFSET] = [52, 56, 60];
/** The fields of xPSR. */
const [EXCEPTION_NUMBER, THUMB_STATE] = [0x1ff, 1 << 24];
const USES_PROCESS_STACK = 4;
/** CFSR, HFSR, DFSR, MMFAR and BFAR follow one another here. */
const FAULT_REGISTERS = 0xe000ed28;
const FRAME_POINTER = 7;
const STEP_MS = 1000;

/**
 * qemu 7.2 does not show PSP, so the processor is made to run the one instruction of the runtime's
 * that reads it. A processor that sleeps takes no step, and then it stays unknown.
 */
async function readProcessStack({
  stub,
  firmware,
  registerBytes,
}: Halt): Promise<number | undefined> {
  const changed = Buffer.from(registerBytes);
  changed.writeUInt32LE((firmware.fault & ~1) >>> 0, PC_OFFSET);
  changed.writeUInt32LE(THUMB_STATE, changed.length - 4);
  await stub.request(`G${changed.toString('hex')}`);
  const step = stub.request('s');
  if ((await within(STEP_MS, step)) === undefined) stub.interrupt();
  await step;
  const after = await stub.readRegisters();
  await stub.request(`G${registerBytes.toString('hex')}`);
  const hasStepped = after.readUInt32LE(PC_OFFSET) !== changed.readUInt32LE(PC_OFFSET);
  return hasStepped ? after.readUInt32LE(0) : undefined;
}

/** `frame` is where the processor has stacked its registers, if the handler has not yet moved on. */
async function readFault(halt: Halt, exception: number, frame?: number): Promise<BoardFault> {
  const { stub, registerBytes } = halt;
  const status = (await stub.read(FAULT_REGISTERS, 20)) ?? Buffer.alloc(20);
  const stacked = frame === undefined ? undefined : await stub.read(frame, 32);
  const pc = stacked?.readUInt32LE(24);
  return describeException({
    exception,
    cfsr: status.readUInt32LE(0),
    mmfar: status.readUInt32LE(12),
    bfar: status.readUInt32LE(16),
    interrupted:
      stacked && pc !== undefined
        ? {
            pc,
            isThumb: (stacked.readUInt32LE(28) & THUMB_STATE) !== 0,
            instruction: (await stub.read(pc, 2))?.readUInt16LE(),
            lowRegisters: Array.from({ length: 8 }, (_, number) =>
              (number < 4 ? stacked : registerBytes).readUInt32LE(4 * number),
            ),
          }
        : undefined,
  });
}

async function inspect(halt: Halt): Promise<Inspection> {
  const { registerBytes, isAtFault } = halt;
  const encoding = { wordSize: 4, isLittleEndian: true } as const;
  const registers = readRegisters(registerBytes, { pc: PC_OFFSET, '0-14': 0 }, encoding);
  const stack = registerBytes.readUInt32LE(STACK_OFFSET);
  // xPSR comes last, after registers whose number depends on the version of qemu.
  const exception = registerBytes.readUInt32LE(registerBytes.length - 4) & EXCEPTION_NUMBER;
  if (exception === 0) return { registers, stackPointers: [stack] };

  const processStack = await readProcessStack(halt);
  if (processStack !== undefined) registers.values[PROCESS_STACK] = BigInt(processStack);
  const frame = registerBytes.readUInt32LE(LINK_OFFSET) & USES_PROCESS_STACK ? processStack : stack;
  const fault =
    isAtFault || isFaultException(exception)
      ? await readFault(halt, exception, isAtFault ? frame : undefined)
      : undefined;
  return { registers, stackPointers: processStack ? [stack, processStack] : [stack], fault };
}

/** Matches `mov sp, rN`, unless it only returns to the frame pointer, and `sub sp, sp, rN`. */
const mayAllocate = (first: number, second: number): boolean =>
  ((first & 0xff87) === 0x4685 && ((first >> 3) & 15) !== FRAME_POINTER) ||
  (first === 0xebad && (second & 0x0f00) === 0x0d00);

export const cortexM: Processor = {
  ...WITH_PICOLIBC,
  resetsWholly: true,
  pcOffset: PC_OFFSET,
  stackPointerIn: (registerBytes) => registerBytes.readUInt32LE(STACK_OFFSET),
  framePointerIn: (registerBytes) => registerBytes.readUInt32LE(4 * FRAME_POINTER),
  mayAllocate,
  inspect,
};
