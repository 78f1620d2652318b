import {
  add,
  bits,
  clobber,
  combine,
  signExtend,
  store,
  type Decoder,
  type Instruction,
} from './instruction.ts';

const ZERO = 0;
/** Position-independent code calls through this register, and makes its tail calls through it too. */
const T9 = 25;
export const SP = 29;
const RA = 31;

/** Makes a decoder for the code at `start`, which it needs because `j` has an absolute target. */
export const mipsDecoder =
  (start: bigint): Decoder =>
  (cursor) => {
    const here = Number(start & 0xfffffffn) + cursor.offset;
    const word = cursor.u32();
    const branch = branchOf(word, here);
    if (!branch) return nonBranch(word, cursor.encoding.wordSize);
    return { ...nonBranch(cursor.u32(), cursor.encoding.wordSize), ...branch };
  };

function branchOf(word: number, here: number): Instruction | undefined {
  const [opcode, rs, rt] = [word >>> 26, bits(word, 21, 5), bits(word, 16, 5)];
  const jump = 4 + 4 * signExtend(word, 16);
  if (opcode === 0 && (word & 0x3f) === 8)
    return { flow: 'away', isReturn: rs === RA || rs === T9 };
  if ((opcode === 0 && (word & 0x3f) === 9) || opcode === 3) return { flow: 'call' };
  if (opcode === 2) return { flow: 'away', jump: bits(word, 0, 26) * 4 - here };
  if (opcode === 1 && rt >> 2 === 4) return { flow: 'call' };
  if (opcode === 4 && rs === rt) return { flow: 'away', jump };
  const isOnSign = opcode === 1 && rt < 4;
  const isOnFloat = opcode === 0x11 && rs === 8;
  return isOnSign || isOnFloat || (opcode & ~0x13) === 4 ? { jump } : undefined;
}

function nonBranch(word: number, wordSize: number): Instruction {
  const [opcode, rs, rt] = [word >>> 26, bits(word, 21, 5), bits(word, 16, 5)];
  const immediate = signExtend(word, 16);
  if (opcode === 0) return special(word & 0x3f, bits(word, 11, 5), rs, rt);
  if (opcode === 0x09 || opcode === 0x19) return add(rt, rs || undefined, immediate); // addiu
  if (opcode === 0x0f) return add(rt, undefined, immediate << 16); // lui
  // A prologue uses ori only to fill in the low bits of a constant, where it acts as an add.
  if (opcode === 0x0d) return add(rt, rs || undefined, word & 0xffff);
  if (opcode === (wordSize === 8 ? 0x3f : 0x2b)) return store(rt, rs, immediate); // sd, sw
  const isArithmeticOrLoad = opcode >> 3 === 1 || opcode >> 3 === 4 || opcode === 0x37;
  return isArithmeticOrLoad ? clobber(rt) : {};
}

function special(operation: number, rd: number, rs: number, rt: number): Instruction {
  const isAdd = operation === 0x21 || operation === 0x2d;
  if ((isAdd || operation === 0x25) && rt === ZERO) return add(rd, rs || undefined, 0); // move
  if (isAdd) return combine(rd, rs, rt, 1);
  if (operation === 0x23 || operation === 0x2f) return combine(rd, rs, rt, -1);
  if (operation === 0x0d) return { flow: 'call' }; // break, which rarely returns
  const isTrapOrSyscall = operation >> 3 === 6 || operation === 0x0c;
  return isTrapOrSyscall ? {} : clobber(rd);
}
