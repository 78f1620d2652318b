import { Cursor } from '../../binary/cursor.ts';
import type { Executable } from '../../binary/executable.ts';
import type { Machine } from '../../model/machine.ts';
import { decodeArm, LR, SP as ARM_SP } from './arm.ts';
import type { Decoder, Effect } from './instruction.ts';
import { mipsDecoder, SP as MIPS_SP } from './mips.ts';
import { decodeRiscv, SP as RISCV_SP } from './riscv.ts';
import { thumbDecoder } from './thumb.ts';

/** What it takes to read code backwards, from an address whose function has no known start. */
export interface InstructionSet {
  newDecoder: () => Decoder;
  alignment: number;
  /** Whether an instruction starts at `offset`, rather than the second half of one. */
  isBoundary: (cursor: Cursor, offset: number) => boolean;
  /** Whether an instruction could be the one that makes room for the return address. */
  mayOpenFrame: (effects: Effect[]) => boolean;
  /** Whether an instruction could come before that one in a prologue, and affect the frame. */
  mayBePrelude: (effects: Effect[]) => boolean;
}

/** The number of bytes by which an instruction lowers a register. */
const loweringOf = ([effect]: Effect[], register: number): number =>
  effect?.op === 'add' && effect.to === register && effect.from === register ? -effect.amount : 0;

const storedBy = (effects: Effect[]): number[] =>
  effects.flatMap((effect) => (effect.op === 'store' ? effect.from : []));

const ARM_PROLOGUES: Pick<InstructionSet, 'mayOpenFrame' | 'mayBePrelude'> = {
  mayOpenFrame: (effects) => loweringOf(effects, ARM_SP) > 0 && storedBy(effects).includes(LR),
  // A function may first extend its stacked arguments with those in the registers up to r3. Nothing
  // else is accepted, since the constants that lie before a function can look like any push.
  mayBePrelude(effects) {
    const [bytes, stored] = [loweringOf(effects, ARM_SP), storedBy(effects)];
    return (
      bytes > 0 && bytes <= 16 && stored.every((from, index) => from === 4 - stored.length + index)
    );
  },
};

/**
 * A halfword that cannot begin a long instruction always ends an instruction. The halfwords that
 * follow it therefore pair up for as long as each could begin one.
 */
const byPairing =
  (beginsLong: (halfword: number) => boolean): InstructionSet['isBoundary'] =>
  ({ bytes, encoding }, offset) => {
    let start = offset;
    while (start >= 2 && beginsLong(new Cursor(bytes, encoding, start - 2).u16())) start -= 2;
    return (offset - start) % 4 === 0;
  };

const RISCV: InstructionSet = {
  newDecoder: () => decodeRiscv,
  alignment: 2,
  isBoundary: byPairing((halfword) => (halfword & 3) === 3),
  mayOpenFrame: (effects) => loweringOf(effects, RISCV_SP) > 0,
  // The size of a large frame is loaded as a constant.
  mayBePrelude: ([effect]) => effect?.op === 'add' && effect.from === undefined,
};

const MIPS: InstructionSet = {
  // Only `j` needs the code's address, and a library has no such jump.
  newDecoder: () => mipsDecoder(0n),
  alignment: 4,
  isBoundary: () => true,
  mayOpenFrame: (effects) => loweringOf(effects, MIPS_SP) > 0,
  mayBePrelude: () => false,
};

const THUMB: InstructionSet = {
  ...ARM_PROLOGUES,
  newDecoder: thumbDecoder,
  alignment: 2,
  // Higher halfwords are far more often the top of a negative constant just before a function.
  isBoundary: byPairing((halfword) => halfword >= 0xe800 && halfword < 0xff00),
};

const ARM: InstructionSet = {
  ...ARM_PROLOGUES,
  newDecoder: () => decodeArm,
  alignment: 4,
  isBoundary: () => true,
};

const SAMPLED_WORDS = 8;

/** Gives undefined on the other machines, whose code `entries.ts` can read forwards. */
export function instructionSetAt(
  executable: Executable,
  { instructions }: Machine,
  address: bigint,
): InstructionSet | undefined {
  if (instructions === 'riscv') return RISCV;
  if (instructions === 'mips') return MIPS;
  if (instructions !== 'arm') return undefined;
  return [0n, BigInt(4 * SAMPLED_WORDS - 4)].some((back) =>
    looksLikeArm(executable, (address & ~3n) - back),
  )
    ? ARM
    : THUMB;
}

/**
 * A stripped file does not say which code is Thumb. Most A32 instructions have the condition
 * "always" or are vector instructions, and Thumb code seldom puts those bits atop a word.
 */
function looksLikeArm(executable: Executable, start: bigint): boolean {
  const cursor = new Cursor(executable.codeFrom(start), executable.header);
  if (cursor.bytes.length < 4 * SAMPLED_WORDS) return false;
  const tops = Array.from({ length: SAMPLED_WORDS }, () => cursor.u32() >>> 24);
  return tops.filter((top) => top >= 0xe0 && top <= 0xf5).length >= SAMPLED_WORDS - 1;
}
