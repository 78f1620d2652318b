import { floatPushOrPop, LR, PC, pop, push, rotateRight, SP } from './arm.ts';
import {
  add,
  bits,
  clobber,
  signExtend,
  store,
  type Decoder,
  type Instruction,
} from './instruction.ts';

/**
 * Makes a Thumb decoder. It keeps state, because an `it` instruction makes up to four following
 * instructions conditional.
 */
export function thumbDecoder(): Decoder {
  const remaining = new Map<number, number>();
  return (cursor) => {
    const left = remaining.get(cursor.offset) ?? 0;
    const first = cursor.u16();
    if (first >> 8 === 0xbf && first & 0xf) {
      remaining.set(cursor.offset, 4 - Math.log2(first & -first));
      return {};
    }
    const instruction = first >= 0xe800 ? wide(first, cursor.u16()) : narrow(first);
    if (left > 1) remaining.set(cursor.offset, left - 1);
    return { ...instruction, isConditional: left > 0 };
  };
}

function narrow(word: number): Instruction {
  const [low, high, byte] = [word & 7, bits(word, 8, 3), word & 0xff];
  if (word >> 9 === 0x5a) return push(byte | (bits(word, 8, 1) << LR));
  if (word >> 9 === 0x5e) return pop(byte | (bits(word, 8, 1) << PC));
  if (word >> 8 === 0xb0) return add(SP, SP, (word & 0x80 ? -4 : 4) * (word & 0x7f));
  if (word >> 11 === 0x15) return add(high, SP, 4 * byte);
  if (word >> 11 === 0x12) return store(high, SP, 4 * byte);
  if (word >> 12 === 3) return add(high, high, word & 0x800 ? -byte : byte);
  if (word >> 11 === 0x1c) return { flow: 'away', jump: 4 + 2 * signExtend(word, 11) };
  if (word >> 8 === 0xde) return { flow: 'away' }; // udf
  if (word >> 8 === 0xdf) return {}; // svc
  if (word >> 12 === 0xd) return { jump: 4 + 2 * signExtend(word, 8) };
  if ((word & 0xf500) === 0xb100) return { jump: 4 + 64 * bits(word, 9, 1) + 2 * bits(word, 3, 5) };
  const [rd, rm] = [(bits(word, 7, 1) << 3) | low, bits(word, 3, 4)];
  if (word >> 8 === 0x47)
    return word & 0x80 ? { flow: 'call' } : { flow: 'away', isReturn: rm === LR };
  if (word >> 8 === 0x44 || word >> 8 === 0x46) {
    if (rd === PC) return { flow: 'away' };
    return word >> 8 === 0x46 ? add(rd, rm, 0) : clobber(rd);
  }
  if ([0x04, 0x09, 0x13, 0x14].includes(word >> 11)) return clobber(high); // mov, ldr, adr
  const isArithmetic =
    word < 0x2000 || (word >> 10 === 0x10 && ![8, 10, 11].includes(bits(word, 6, 4)));
  return isArithmetic || [0x0b, 0x0d, 0x0f, 0x11].includes(word >> 11) ? clobber(low) : {};
}

function wide(first: number, second: number): Instruction {
  const [rn, rt, rd] = [first & 0xf, second >> 12, bits(second, 8, 4)];
  if (first >> 11 === 0x1e && second & 0x8000) return branch(first, second);
  if (first === 0xe92d) return push(second);
  if (first === 0xe8bd) return pop(second);
  if (first === 0xf84d && rd === 0xd) return push(1 << rt, second & 0xff);
  if (first === 0xf85d && rd === 0xb) return pop(1 << rt, second & 0xff);
  if (first === 0xe96d) return push((1 << rt) | (1 << rd), 4 * (second & 0xff));
  if (first === 0xe8fd) return pop((1 << rt) | (1 << rd), 4 * (second & 0xff));
  if (first >> 4 === 0xf8c) return store(rt, rn, second & 0xfff);
  if (first >> 4 === 0xe8d && second >> 5 === 0x780) return { flow: 'away' }; // tbb, tbh
  if ((first & 0xff70) === 0xf850) return rt === PC ? { flow: 'away' } : clobber(rt);
  const field = (bits(first, 10, 1) << 11) | (bits(second, 12, 3) << 8) | (second & 0xff);
  const expanded = field < 0x100 ? field : rotateRight(0x80 | (field & 0x7f), field >> 7);
  if ((first & 0xfbe0) === 0xf100) return add(rd, rn, expanded);
  if ((first & 0xfbe0) === 0xf1a0) return add(rd, rn, -expanded);
  if ((first & 0xfbf0) === 0xf200) return add(rd, rn, field);
  if ((first & 0xfbf0) === 0xf2a0) return add(rd, rn, -field);
  if (first >> 11 === 0x1e || first >> 9 === 0x75) return clobber(rd); // other arithmetic
  return floatPushOrPop((first << 16) | second) ?? {};
}

function branch(first: number, second: number): Instruction {
  if (second & 0x4000) return { flow: 'call' };
  const [sign, j1, j2] = [bits(first, 10, 1), bits(second, 13, 1), bits(second, 11, 1)];
  const low = (second & 0x7ff) << 1;
  if (second & 0x1000) {
    const top = (sign << 2) | ((j1 ^ sign ^ 1) << 1) | (j2 ^ sign ^ 1);
    return { flow: 'away', jump: 4 + signExtend((top << 22) | ((first & 0x3ff) << 12) | low, 25) };
  }
  if (bits(first, 7, 3) === 7) return {}; // hints and barriers
  const top = (sign << 2) | (j2 << 1) | j1;
  return { jump: 4 + signExtend((top << 18) | ((first & 0x3f) << 12) | low, 21) };
}
