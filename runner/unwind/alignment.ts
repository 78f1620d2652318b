// Reads the instruction that raised SIGBUS, since qemu's cores and older stubs do not give its address.
import { Cursor } from '../binary/cursor.ts';
import { bits, signExtend } from './prologue/instruction.ts';
import { placeOf, type Guest, type Position } from './step.ts';

/** An access whose address, the sum of two registers and an offset, must be a multiple of `alignment`. */
interface Access {
  base: number;
  index?: number;
  offset?: number;
  alignment: number;
}

export interface Misalignment {
  address: bigint;
  alignment: number;
}

/** Finds the size whose list has the opcode. */
const sizeIn = (opcodesBySize: Record<number, number[]>, opcode: number): number =>
  Number(Object.entries(opcodesBySize).find(([, opcodes]) => opcodes.includes(opcode))?.[0] ?? 1);

/** The forms for another address space have 0x10 added. */
const SPARC_OPCODES = {
  2: [0x02, 0x06, 0x0a],
  4: [0x00, 0x04, 0x08, 0x0f, 0x20, 0x24, 0x2c],
  8: [0x03, 0x07, 0x0b, 0x0e, 0x22, 0x23, 0x26, 0x27, 0x2e],
};

function sparc(word: number): Access | undefined {
  if (word >>> 30 !== 3) return undefined;
  const opcode = bits(word, 19, 6);
  const access = { base: bits(word, 14, 5), alignment: sizeIn(SPARC_OPCODES, opcode & ~0x10) };
  if (opcode === 0x3c || opcode === 0x3e) return access; // cas
  return bits(word, 13, 1)
    ? { ...access, offset: signExtend(word, 13) }
    : { ...access, index: word & 31 };
}

const MIPS_OPCODES = {
  2: [0x21, 0x25, 0x29],
  4: [0x23, 0x27, 0x2b, 0x30, 0x31, 0x38, 0x39],
  8: [0x34, 0x35, 0x37, 0x3c, 0x3d, 0x3f],
};

function mips(word: number, cursor: Cursor): Access {
  // A fault in a delay slot stops at the branch before it, and no branch has such a high opcode.
  const access = word >>> 31 ? word : cursor.u32();
  return {
    base: bits(access, 21, 5),
    offset: signExtend(access, 16),
    alignment: sizeIn(MIPS_OPCODES, access >>> 26),
  };
}

/** Only exclusive accesses and those of several words need alignment. `word` may be two Thumb halves. */
function arm(word: number, isThumb: boolean): Access | undefined {
  const [base, sign] = [bits(word, 16, 4), bits(word, 23, 1) ? 1 : -1];
  const byOffset = (bytes: number): Access => ({
    base,
    offset: bits(word, 24, 1) ? sign * bytes : 0,
    alignment: 4,
  });
  const group = bits(word, 25, 3);
  if (group === 6) return byOffset(4 * (word & 0xff)); // vldr, vstr
  if (isThumb) {
    if (group !== 4 || word >>> 28 !== 0xe) return undefined;
    if (!bits(word, 22, 1)) return { base, alignment: 4 }; // ldm, stm
    if (bits(word, 24, 1) || bits(word, 21, 1)) return byOffset(4 * (word & 0xff)); // ldrd, strd
    return sign < 0
      ? { base, offset: 4 * (word & 0xff), alignment: 4 }
      : { base, alignment: 1 << bits(word, 4, 2) }; // ldrex
  }
  if (group === 4) return { base, alignment: 4 };
  if ((word & 0x0f8000f0) === 0x01800090)
    return { base, alignment: [4, 8, 1, 2][bits(word, 21, 2)] ?? 1 };
  if ((word & 0x0e1000d0) !== 0xd0) return undefined;
  if (bits(word, 22, 1)) return byOffset((bits(word, 8, 4) << 4) | (word & 15));
  return sign > 0 && bits(word, 24, 1) ? { base, index: word & 15, alignment: 4 } : undefined;
}

/** On the remaining machines, only atomic accesses need alignment. */
function aarch64(word: number): Access | undefined {
  const [isExclusive, isAtomic] = [bits(word, 24, 6) === 8, (word & 0x3f200c00) === 0x38200000];
  const isPair = isExclusive && bits(word, 21, 3) % 2 === 1 && !bits(word, 23, 1);
  const alignment = isPair ? 8 << bits(word, 30, 1) : 1 << (word >>> 30);
  return isExclusive || isAtomic ? { base: bits(word, 5, 5), alignment } : undefined;
}

const riscv = (word: number): Access | undefined =>
  (word & 0x7f) === 0x2f
    ? { base: bits(word, 15, 5), alignment: 1 << bits(word, 12, 3) }
    : undefined;

const POWER_OPCODES = { 2: [116, 726], 4: [20, 150], 8: [84, 214], 16: [276, 182] };

const power = (word: number): Access | undefined =>
  word >>> 26 === 31
    ? {
        base: bits(word, 11, 5),
        index: bits(word, 16, 5) || undefined,
        alignment: sizeIn(POWER_OPCODES, bits(word, 1, 10)),
      }
    : undefined;

function accessAt(top: Position, guest: Guest): Access | undefined {
  const { image, address } = placeOf(top, guest);
  const { executable, machine } = image;
  const code = Buffer.from(executable.codeFrom(address).subarray(0, 8));
  if (code.length < 8) return undefined;
  const cursor = new Cursor(code, executable.header);
  const word = cursor.u32();
  if (machine.registerWindows) return sparc(word);
  if (machine.instructions === 'mips') return mips(word, cursor);
  if (machine.instructions === 'aarch64') return aarch64(code.readUInt32LE());
  if (machine.instructions === 'riscv') return riscv(word);
  if (machine.instructions === 'power') return power(word);
  const symbol = machine.instructions === 'arm' ? image.functionAt(address) : undefined;
  if (!symbol?.isThumb) return symbol && arm(word, false);
  const first = word & 0xffff;
  // The one short instruction that needs alignment is ldm or stm.
  return first >> 12 === 0xc
    ? { base: bits(first, 8, 3), alignment: 4 }
    : arm((first << 16) | (word >>> 16), true);
}

/** Gives undefined unless the thread has stopped at an access whose address is seen to be misaligned. */
export function misalignmentAt(top: Position, guest: Guest): Misalignment | undefined {
  const access = accessAt(top, guest);
  if (!access) return undefined;
  const { base, index, offset = 0, alignment } = access;
  const [first, second] = [top.values[base], index === undefined ? 0n : top.values[index]];
  if (first === undefined || second === undefined) return undefined;
  const address = BigInt.asUintN(
    8 * guest.program.executable.header.wordSize,
    first + second + BigInt(offset),
  );
  return address % BigInt(alignment) === 0n ? undefined : { address, alignment };
}
