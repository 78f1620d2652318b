import { add, bits, clobber, combine, signExtend, store, type Decoder } from './instruction.ts';

const ZERO = 0;

export const decodeLoongarch: Decoder = (cursor) => {
  const word = cursor.u32();
  const [rd, rj, rk] = [word & 31, bits(word, 5, 5), bits(word, 10, 5)];
  const [major, immediate] = [word >>> 26, signExtend(word >> 10, 12)];
  const far = (width: number): number => 4 * signExtend((word << 16) | bits(word, 10, 16), width);
  if (major >= 0x16 && major <= 0x1b) return { jump: far(16) }; // beq, bne, blt, bge, bltu, bgeu
  if (major >= 0x10 && major <= 0x12) return { jump: far(21) }; // beqz, bnez, bceqz
  if (major === 0x14) return { flow: 'away', jump: far(26) };
  if (major === 0x15) return { flow: 'call' };
  if (major === 0x13) return { flow: rd !== ZERO ? 'call' : 'away' };
  if (word >>> 22 === 0x0b) return add(rd, rj || undefined, immediate); // addi.d
  // A prologue uses ori only to fill in the low bits of a constant, where it acts as an add.
  if (word >>> 22 === 0x0e) return add(rd, rj || undefined, immediate & 0xfff);
  if (word >>> 25 === 0x0a) return add(rd, undefined, (word >> 5) << 12); // lu12i.w
  if (word >>> 22 === 0xa7) return store(rd, rj, immediate); // st.d
  if (word >>> 15 === 0x2a && rk === ZERO) return add(rd, rj || undefined, 0); // move
  if (word >>> 15 === 0x21 || word >>> 15 === 0x23)
    return combine(rd, rj, rk, word & 0x10000 ? -1 : 1);
  const isInteger = major <= 7 && word >>> 24 !== 1 && word >>> 17 !== 0x15;
  const isLoad = word >>> 24 === 0x28 || word >>> 24 === 0x26;
  return isInteger || isLoad ? clobber(rd) : {};
};
