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

export const [ZERO, RA, SP] = [0, 1, 2];

export const decodeRiscv: Decoder = (cursor) => {
  const low = cursor.u16();
  const is64 = cursor.encoding.wordSize === 8;
  return (low & 3) === 3 ? full(low | (cursor.u16() << 16), is64) : compressed(low, is64);
};

/** Gathers a scattered immediate. `places` says where each bit goes, from bit `top` down. */
function gather(word: number, top: number, places: number[]): number {
  return places.reduce((sum, place, index) => sum | (bits(word, top - index, 1) << place), 0);
}

const jumpThrough = (target: number, link: number): Instruction =>
  link === ZERO ? { flow: 'away', isReturn: target === RA } : { flow: 'call' };

function full(word: number, is64: boolean): Instruction {
  const [rd, kind, rs1, rs2] = [
    bits(word, 7, 5),
    bits(word, 12, 3),
    bits(word, 15, 5),
    bits(word, 20, 5),
  ];
  switch (word & 0x7f) {
    case 0x13: // addi
    case 0x1b: // addiw
      return kind === 0 ? add(rd, rs1 || undefined, word >> 20) : clobber(rd);
    case 0x37: // lui
      return add(rd, undefined, word & ~0xfff);
    case 0x33: // add, sub
      if (kind !== 0 || (word >>> 25) & ~0x20) return clobber(rd);
      return combine(rd, rs1, rs2, word >>> 25 ? -1 : 1);
    case 0x23: // sd, sw
      return kind === (is64 ? 3 : 2) ? store(rs2, rs1, ((word >> 25) << 5) | rd) : {};
    case 0x63: {
      // conditional branches
      const jump =
        ((word >> 31) << 12) | (bits(word, 25, 6) << 5) | gather(word, 11, [4, 3, 2, 1, 11]);
      return { jump };
    }
    case 0x6f: {
      // jal
      const jump =
        ((word >> 31) << 20) |
        (word & 0xff000) |
        (bits(word, 20, 1) << 11) |
        (bits(word, 21, 10) << 1);
      return rd === ZERO ? { jump, flow: 'away' } : { flow: 'call' };
    }
    case 0x67: // jalr
      return jumpThrough(rs1, rd);
    case 0x03: // loads
    case 0x17: // auipc
    case 0x2f: // atomics
    case 0x3b: // 32-bit arithmetic
      return clobber(rd);
    case 0x73: // ebreak, unimp, or a read of a control register
      return word === 0x100073 || word === (0xc0001073 | 0) ? { flow: 'away' } : clobber(rd);
    default:
      return {};
  }
}

function compressed(word: number, is64: boolean): Instruction {
  const [rd, rs2] = [bits(word, 7, 5), bits(word, 2, 5)];
  const [shortHigh, shortLow] = [8 + (rd & 7), 8 + (rs2 & 7)];
  const small = signExtend((bits(word, 12, 1) << 5) | rs2, 6);
  // The first octal digit of each case is the instruction's quadrant, and the second its funct3.
  switch (((word & 3) << 3) | (word >> 13)) {
    case 0o00: // c.unimp, c.addi4spn
      if (word === 0) return { flow: 'away' };
      return add(shortLow, SP, gather(word, 12, [5, 4, 9, 8, 7, 6, 2, 3]));
    case 0o02: // c.lw
      return clobber(shortLow);
    case 0o03: // c.ld
      return is64 ? clobber(shortLow) : {};
    case 0o10: // c.addi
      return add(rd, rd, small);
    case 0o11: // c.addiw, c.jal
      return is64 ? add(rd, rd, small) : { flow: 'call' };
    case 0o12: // c.li
      return add(rd, undefined, small);
    case 0o13: // c.lui, c.addi16sp
      if (rd !== SP) return add(rd, undefined, small << 12);
      return add(SP, SP, ((small >> 5) << 9) | gather(word, 6, [4, 6, 8, 7, 5]));
    case 0o14: // arithmetic
      return clobber(shortHigh);
    case 0o15: // c.j
      return {
        flow: 'away',
        jump: signExtend(gather(word, 12, [11, 4, 9, 8, 10, 6, 7, 3, 2, 1, 5]), 12),
      };
    case 0o16: // c.beqz
    case 0o17: // c.bnez
      return {
        jump: ((small >> 5) << 8) | (bits(word, 10, 2) << 3) | gather(word, 6, [7, 6, 2, 1, 5]),
      };
    case 0o20: // c.slli
    case 0o22: // c.lwsp
      return clobber(rd);
    case 0o23: // c.ldsp
      return is64 ? clobber(rd) : {};
    case 0o24: // c.jr, c.jalr, c.ebreak, c.mv, c.add
      if (rs2 === ZERO) return rd === ZERO ? { flow: 'away' } : jumpThrough(rd, bits(word, 12, 1));
      return bits(word, 12, 1) ? combine(rd, rd, rs2, 1) : add(rd, rs2, 0);
    case 0o26: // c.swsp
      return is64 ? {} : store(rs2, SP, gather(word, 12, [5, 4, 3, 2, 7, 6]));
    case 0o27: // c.sdsp
      return is64 ? store(rs2, SP, gather(word, 12, [5, 4, 3, 8, 7, 6])) : {};
    default:
      return {};
  }
}
