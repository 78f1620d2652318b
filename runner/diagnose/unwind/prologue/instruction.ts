import type { Cursor } from '../../../binary/cursor.ts';

/** The little that an instruction can do to a frame. */
export type Effect =
  /** With no `from`, a constant. */
  | { op: 'add'; to: number; from?: number; amount: number }
  | { op: 'combine'; to: number; from: number; other: number; sign: 1 | -1 }
  | { op: 'store'; from: number; base: number; offset: number }
  | { op: 'clobber'; to: number };

export interface Instruction {
  effects?: Effect[];
  /** A branch's distance from the start of the instruction. */
  jump?: number;
  /** After `away` the next instruction does not follow; after `call` it may. */
  flow?: 'call' | 'away';
  /** It may also do nothing. */
  isConditional?: boolean;
}

/** Reads one instruction, with its delay slot or the block that it makes conditional. */
export type Decoder = (cursor: Cursor) => Instruction;

/** `width` bits of `word`, from bit `low` up. */
export const bits = (word: number, low: number, width: number): number =>
  (word >>> low) & ((1 << width) - 1);

export const signExtend = (value: number, width: number): number =>
  (value << (32 - width)) >> (32 - width);

export const does = (...effects: Effect[]): Instruction => ({ effects });

export const add = (to: number, from: number | undefined, amount: number): Instruction =>
  does({ op: 'add', to, from, amount });

export const combine = (to: number, from: number, other: number, sign: 1 | -1): Instruction =>
  does({ op: 'combine', to, from, other, sign });

export const store = (from: number, base: number, offset: number): Instruction =>
  does({ op: 'store', from, base, offset });

export const clobber = (to: number): Instruction => does({ op: 'clobber', to });
