import {
  add,
  bits,
  clobber,
  does,
  signExtend,
  store,
  type Decoder,
  type Effect,
  type Instruction,
} from './instruction.ts';

const [FP, LR, SP] = [11, 14, 15];
const ALWAYS = 15;
/** The last byte of each comparison that branches by a distance. */
const COMPARES_AND_BRANCHES = [0x44, 0x45, 0x64, 0x65, 0x76, 0x77, 0x7c, 0x7d, 0x7e, 0x7f];

export const decodeS390x: Decoder = (cursor) => {
  const first = cursor.u16();
  const [opcode, r1, r2] = [first >> 8, bits(first, 4, 4), first & 15];
  // The top two bits give the length.
  const second = opcode >= 0x40 ? cursor.u16() : 0;
  const third = opcode >= 0xc0 ? cursor.u16() : 0;
  const [short, long] = [signExtend(second, 16), (second << 16) | third];
  // prettier-ignore
  switch (opcode) {
    case 0x00: return { flow: 'away' };
    case 0x07: // bcr
      if (r1 === 0 || r2 === 0) return {};
      return { flow: 'away', isConditional: r1 !== ALWAYS, isReturn: r2 === LR, isComputed: r2 !== LR };
    case 0x0d: return r2 === 0 ? clobber(r1) : { flow: 'call' }; // basr
    case 0x41: return loadAddress(r1, r2, second >> 12, second & 0xfff); // la
    case 0x47: return r1 === 0 ? {} : { flow: 'away', isConditional: r1 !== ALWAYS, isComputed: true }; // bc
    case 0x84: case 0x85: return { jump: 2 * short }; // brxh, brxle
    case 0xa7:
      if (r2 === 4) return branch(r1, short);
      if (r2 === 5) return r1 === LR ? { flow: 'call' } : { flow: 'away', jump: 2 * short }; // bras
      if (r2 === 6 || r2 === 7) return { jump: 2 * short }; // brct
      return r2 === 0xb ? add(r1, r1, short) : {}; // aghi
    case 0xb3: return onFloatRegister(first, bits(second, 4, 4), second & 15);
    case 0xb9: return onRegisters(first, bits(second, 4, 4), second & 15);
    case 0xc0: return r2 === 4 ? branch(r1, long) : r2 === 5 ? { flow: 'call' } : {};
    case 0xc2: return r2 === 8 ? add(r1, r1, long) : {}; // agfi
    case 0xe3: case 0xeb: return withDisplacement(opcode, r1, r2, second, third);
    case 0xec:
      if (COMPARES_AND_BRANCHES.includes(third & 0xff)) return { jump: 2 * short };
      return (third & 0xff) === 0xd9 ? add(r1, r2, short) : {}; // aghik
    default: return {};
  }
};

function branch(mask: number, halfwords: number): Instruction {
  if (mask === 0) return {};
  // A jump into its own second half is how compilers trap.
  if (halfwords === 1) return mask === ALWAYS ? { flow: 'away' } : {};
  return mask === ALWAYS ? { flow: 'away', jump: 2 * halfwords } : { jump: 2 * halfwords };
}

const loadAddress = (to: number, index: number, base: number, offset: number): Instruction =>
  index === 0 && base !== 0 ? add(to, base, offset) : clobber(to);

function onRegisters(opcode: number, to: number, from: number): Instruction {
  if (opcode === 0xb904) return add(to, from, 0); // lgr
  // agr, sgr, ngr and their forms with three operands
  return [0x08, 0x09, 0x80, 0xe4, 0xe8, 0xe9].includes(opcode & 0xff) ? clobber(to) : {};
}

/** A function that calls nothing may keep its registers in floating-point ones, numbered here from 16. */
function onFloatRegister(opcode: number, to: number, from: number): Instruction {
  if (opcode === 0xb3c1) return add(16 + to, from, 0); // ldgr
  return opcode === 0xb3cd ? add(to, 16 + from, 0) : {}; // lgdr
}

function withDisplacement(
  opcode: number,
  r1: number,
  r2: number,
  second: number,
  third: number,
): Instruction {
  const [base, operation] = [second >> 12, (opcode << 8) | (third & 0xff)];
  const offset = (signExtend(third >> 8, 8) << 12) | (second & 0xfff);
  if (operation === 0xe371) return loadAddress(r1, r2, base, offset); // lay
  if (operation === 0xe324) return r2 === 0 ? store(r1, base, offset) : {}; // stg
  if (operation === 0xe304) return clobber(r1); // lg
  const saved = [FP, LR].filter((register) => r1 <= register && register <= r2);
  if (operation === 0xeb24)
    // stmg
    return does(
      ...saved.map((from): Effect => ({
        op: 'store',
        from,
        base,
        offset: offset + 8 * (from - r1),
      })),
    );
  if (operation !== 0xeb04) return {};
  // This is lmg. Each register has a fixed place above the stack pointer on entry, which gives that away.
  return does(
    ...(r2 === SP ? [{ op: 'add', to: SP, from: base, amount: offset - 8 * r1 } as const] : []),
    ...saved.map((to): Effect => ({ op: 'clobber', to })),
  );
}
