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

const [SP, LR] = [1, 65];

export const decodePower: Decoder = (cursor) => {
  const word = cursor.u32();
  const [opcode, rt, ra] = [word >>> 26, bits(word, 21, 5), bits(word, 16, 5)];
  const immediate = signExtend(word, 16);
  const isConditional = (rt & 0x14) !== 0x14;
  const isBranch = opcode === 16 || opcode === 18 || (opcode === 19 && bits(word, 1, 9) === 16);
  const usesCounter = bits(word, 10, 1) === 1;
  if (isBranch && word & 1) return { flow: 'call' };
  // Opcode 1 is a prefix, which forms a single instruction with the word after it.
  if (opcode === 1) cursor.skip(4);
  // prettier-ignore
  switch (opcode) {
    case 14: return add(rt, ra || undefined, immediate);
    case 15: return add(rt, ra || undefined, immediate << 16);
    case 16: return { flow: 'away', jump: immediate & ~3, isConditional };
    case 18: return { flow: 'away', jump: signExtend(word, 26) & ~3 };
    case 19: return isBranch ? { flow: 'away', isConditional, isReturn: !usesCounter, isComputed: usesCounter } : {};
    // A prologue uses ori only to fill in the low bits of a constant, where it acts as an add.
    case 24: return add(ra, rt, word & 0xffff);
    case 31: return extended(bits(word, 1, 10), rt, ra, bits(word, 11, 5));
    case 32: case 34: case 58: return clobber(rt);
    case 21: case 28: case 30: return clobber(ra);
    case 62: return word & 1 ? add(ra, ra, immediate & ~3) : store(rt, ra, immediate & ~3);
    default: return {};
  }
};

function extended(operation: number, rt: number, ra: number, rb: number): Instruction {
  if (operation === 339) return ra === 8 && rb === 0 ? add(rt, LR, 0) : clobber(rt); // mflr
  if (operation === 444) return rt === rb ? add(ra, rt, 0) : clobber(ra); // mr
  if (operation === 266) return combine(rt, ra, rb, 1); // add
  if (operation === 181) return ra === SP ? combine(SP, SP, rb, 1) : clobber(ra); // stdux
  if (operation === 4 && rt === 31) return { flow: 'away' }; // trap
  return operation === 40 || operation === 104 || operation === 21 ? clobber(rt) : {};
}
