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

export const [SP, LR, PC] = [13, 14, 15];
const ALWAYS = 14;

const registersIn = (mask: number): number[] =>
  Array.from({ length: 16 }, (_, register) => register).filter(
    (register) => mask & (1 << register),
  );

export function push(mask: number, size = 4 * registersIn(mask).length): Instruction {
  const stores = registersIn(mask).map((from, index): Effect => ({
    op: 'store',
    from,
    base: SP,
    offset: 4 * index,
  }));
  return does({ op: 'add', to: SP, from: SP, amount: -size }, ...stores);
}

export function pop(mask: number, size = 4 * registersIn(mask).length): Instruction {
  if (mask & (1 << PC)) return { flow: 'away' };
  const loads = registersIn(mask).map((to): Effect => ({ op: 'clobber', to }));
  return does(...loads, { op: 'add', to: SP, from: SP, amount: size });
}

/** Decodes `vpush` and `vpop`, which have the same encoding in A32 and Thumb. */
export function floatPushOrPop(word: number): Instruction | undefined {
  const kind = word & 0x0fbf0e00;
  if (kind !== 0x0d2d0a00 && kind !== 0x0cbd0a00) return undefined;
  return add(SP, SP, (kind === 0x0d2d0a00 ? -4 : 4) * (word & 0xff));
}

export const rotateRight = (value: number, by: number): number =>
  (value >>> by) | (value << (32 - by));

export const decodeArm: Decoder = (cursor) => {
  const word = cursor.u32();
  const condition = word >>> 28;
  if (condition > ALWAYS) return bits(word, 25, 3) === 5 ? { flow: 'call' } : {};
  return { ...unconditional(word & 0x0fffffff), isConditional: condition !== ALWAYS };
};

function unconditional(word: number): Instruction {
  const [rn, rd, rm] = [bits(word, 16, 4), bits(word, 12, 4), word & 0xf];
  if (word >> 24 === 0xa) return { flow: 'away', jump: 8 + 4 * signExtend(word, 24) };
  if (word >> 24 === 0xb || word >> 4 === 0x12fff3) return { flow: 'call' };
  if (word >> 4 === 0x12fff1) return { flow: 'away', isReturn: rm === LR };
  if ((word & 0xff000f0) === 0x7f000f0) return { flow: 'away' }; // udf
  if (word >> 16 === 0x92d) return push(word & 0xffff);
  if (word >> 16 === 0x8bd) return pop(word & 0xffff);
  if (word >> 16 === 0x52d) return push(1 << rd, word & 0xfff);
  if (word >> 16 === 0x49d) return pop(1 << rd, word & 0xfff);
  if (word >> 20 === 0x58) return store(rd, rn, word & 0xfff);
  const isLoad = word >> 26 === 1 && bits(word, 20, 1) === 1 && (word & 0x2000010) !== 0x2000010;
  if (!isLoad && !isDataProcessing(word)) return floatPushOrPop(word) ?? {};
  if (rd === PC) return { flow: 'away' };
  const immediate = rotateRight(word & 0xff, 2 * bits(word, 8, 4));
  if (word >> 21 === 0x14) return add(rd, rn, immediate);
  if (word >> 21 === 0x12) return add(rd, rn, -immediate);
  return (word & 0xfef0ff0) === 0x1a00000 ? add(rd, rm, 0) : clobber(rd);
}

/** Excludes comparisons, multiplications and halfword transfers, which share this opcode space. */
const isDataProcessing = (word: number): boolean =>
  word >> 26 === 0 && bits(word, 23, 2) !== 2 && (word & 0x2000090) !== 0x90;
