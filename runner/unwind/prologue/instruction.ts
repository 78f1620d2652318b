import type { Cursor } from '../../binary/cursor.ts';

/** An effect of an instruction on registers or the stack, as far as it matters for unwinding. */
export type Effect =
  /** Sets `to` to `from` plus `amount`, or to just `amount` if there is no `from`. */
  | { op: 'add'; to: number; from?: number; amount: number }
  | { op: 'combine'; to: number; from: number; other: number; sign: 1 | -1 }
  | { op: 'store'; from: number; base: number; offset: number }
  | { op: 'clobber'; to: number };

export interface Instruction {
  effects?: Effect[];
  /** A branch's distance from the start of the instruction. */
  jump?: number;
  /** `away` never falls through to the next instruction. A `call` may return to it. */
  flow?: 'call' | 'away';
  /** Whether it returns to the caller. The LoongArch decoder does not say so. */
  isReturn?: boolean;
  /** Whether it jumps to an address that the code has worked out, as through a table. */
  isComputed?: boolean;
  /** Whether the instruction has a condition, and so may do nothing. */
  isConditional?: boolean;
}

/** Decodes the instruction at the cursor. A branch is decoded together with its delay slot. */
export type Decoder = (cursor: Cursor) => Instruction;

/** Extracts `width` bits of `word`, starting at bit `low`. */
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
