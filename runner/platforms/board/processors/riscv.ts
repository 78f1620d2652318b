import { readRegisters } from '../../../binary/registers.ts';
import { TRAP_HANDLER, TRAP_RETURN } from '../../../unwind/unwinders/exception.ts';
import { bytesOfEscaped, bytesOfHex } from '../../gdb/packets.ts';
import { toHex, type BoardStub } from '../stub.ts';
import type { BoardFault, Halt, Inspection, Processor } from './processor.ts';
import { WITH_PICOLIBC } from './with-picolibc.ts';

const PC_OFFSET = 128;
const [STACK_POINTER, FRAME_POINTER] = [2, 8];
const IS_INTERRUPT = 2 ** 31;

/** By the value of `mcause`. `@` stands for the address or the instruction in `mtval`. */
const CAUSES: Record<number, [signal: string, meaning: string]> = {
  0: ['SIGBUS', 'jump to the misaligned address @'],
  1: ['SIGSEGV', 'jump to @, where there is no code'],
  2: ['SIGILL', 'illegal instruction'],
  3: ['SIGTRAP', 'ebreak, with no debugger'],
  4: ['SIGBUS', 'misaligned read of @'],
  5: ['SIGSEGV', 'read of @, where there is no memory that may be read'],
  6: ['SIGBUS', 'misaligned write to @'],
  7: ['SIGSEGV', 'write to @, where there is no memory that may be written'],
  8: ['SIGSYS', 'ecall, and the program has no trap handler'],
  11: ['SIGSYS', 'ecall, and the program has no trap handler'],
};

export function describeTrap(mcause: number, mtval: number): BoardFault {
  if (mcause >= IS_INTERRUPT) {
    const cause = `interrupt ${mcause - IS_INTERRUPT} was taken, and the program has no trap handler`;
    return { signal: 'SIGTRAP', cause };
  }
  const [signal, meaning] = CAUSES[mcause] ?? ['SIGSEGV', 'a fault at @'];
  const isNullCall = mcause === 1 && mtval === 0;
  const what = isNullCall
    ? 'call through a null pointer'
    : meaning.replace('@', `0x${toHex(mtval)}`);
  return { signal, cause: `${what} (mcause ${mcause})` };
}

async function readDescription(stub: BoardStub, name: string): Promise<string> {
  for (let text = ''; ;) {
    const reply = await stub.request(`qXfer:features:read:${name}:${toHex(text.length)},7d0`);
    text += Buffer.from(bytesOfEscaped(reply.slice(1))).toString('latin1');
    if (!reply.startsWith('m')) return text;
  }
}

/** Each version of qemu numbers the control registers in its own way, and describes that in XML. */
async function readControlRegisters(stub: BoardStub, names: string[]): Promise<number[]> {
  await readDescription(stub, 'target.xml');
  const described = await readDescription(stub, 'riscv-csr.xml');
  return Promise.all(
    names.map(async (name) => {
      const number = new RegExp(`<reg name="${name}"[^>]* regnum="(\\d+)"`).exec(described)?.[1];
      const reply = await stub.request(`p${toHex(Number(number))}`);
      return Buffer.from(bytesOfHex(reply)).readUInt32LE();
    }),
  );
}

async function inspect({ stub, registerBytes, isAtFault }: Halt): Promise<Inspection> {
  const encoding = { wordSize: 4, isLittleEndian: true } as const;
  const registers = readRegisters(registerBytes, { pc: PC_OFFSET, '0-31': 0 }, encoding);
  const names = ['mtvec', 'mepc', 'mcause', 'mtval'];
  const [mtvec = 0, mepc = 0, mcause = 0, mtval = 0] = await readControlRegisters(stub, names);
  // A handler of the program's may have jumped to the runtime's.
  registers.values[TRAP_HANDLER] = isAtFault ? registers.pc : BigInt(mtvec - (mtvec % 4));
  registers.values[TRAP_RETURN] = BigInt(mepc);
  return {
    registers,
    stackPointers: [Number(registers.values[STACK_POINTER])],
    fault: isAtFault ? describeTrap(mcause, mtval) : undefined,
  };
}

/** Matches `c.mv sp, rN`, `mv sp, rN`, and any operation on two registers whose result goes to sp. */
const mayAllocate = (first: number, second: number): boolean =>
  (first & 0xff83) === 0x8102 ||
  ((first & 0x7fff) === 0x0113 && second >> 4 === 0) ||
  (first & 0x0fff) === 0x0133;

export const riscv: Processor = {
  ...WITH_PICOLIBC,
  // qemu's reset leaves most registers, and any locked PMP region, as they were.
  resetsWholly: false,
  pcOffset: PC_OFFSET,
  stackPointerIn: (registerBytes) => registerBytes.readUInt32LE(4 * STACK_POINTER),
  framePointerIn: (registerBytes) => registerBytes.readUInt32LE(4 * FRAME_POINTER),
  mayAllocate,
  inspect,
};
