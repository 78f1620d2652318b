import { Cursor, FormatError, type Encoding } from './cursor.ts';
import type { LinkedSection } from './executable.ts';
import type { RegisterRule, UnwindRow } from './unwind-row.ts';

/** An entry of `.ARM.exidx`. It covers the code from `start` up to the next entry's start. */
export interface IndexEntry {
  start: bigint;
  /** The unwind instructions themselves, or where in `.ARM.extab` they are. */
  word: number;
  wordAddress: bigint;
}

const [SP, LR, PC] = [13, 14, 15];
const CANNOT_UNWIND = 1;
const FINISH = 0xb0;

const relative = (address: bigint, word: number): bigint => address + BigInt((word << 1) >> 1);

export function readIndex({ bytes, address }: LinkedSection, encoding: Encoding): IndexEntry[] {
  const cursor = new Cursor(bytes, encoding);
  const entries: IndexEntry[] = [];
  while (!cursor.isAtEnd) {
    const at = address + BigInt(cursor.offset);
    entries.push({ start: relative(at, cursor.u32()), word: cursor.u32(), wordAddress: at + 4n });
  }
  return entries;
}

/**
 * Returns the unwind rules that hold after the function's prologue, or undefined if the entry says
 * that the function cannot be unwound.
 */
export function rowOfIndexEntry(
  entry: IndexEntry,
  table: LinkedSection | undefined,
  encoding: Encoding,
): UnwindRow | undefined {
  if (entry.word === CANNOT_UNWIND) return undefined;
  if (entry.word >>> 31) return runInstructions(bytesOf(entry.word).slice(1), encoding);
  if (!table) throw new FormatError('.ARM.extab is missing');
  const offset = Number(relative(entry.wordAddress, entry.word) - table.address);
  const cursor = new Cursor(table.bytes, encoding, offset);
  const [model = 0, ...rest] = bytesOf(cursor.u32());
  if (model === 0x80) return runInstructions(rest, encoding);
  // If the top byte is below 0x80, the word is the address of a personality routine. All of GCC's
  // routines keep the unwind instructions after that word.
  const [moreWords = 0, ...code] = model < 0x80 ? bytesOf(cursor.u32()) : rest;
  for (let index = 0; index < moreWords; index++) code.push(...bytesOf(cursor.u32()));
  return runInstructions(code, encoding);
}

const bytesOf = (word: number): number[] => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff);

function runInstructions(code: number[], encoding: Encoding): UnwindRow | undefined {
  const cursor = new Cursor(Uint8Array.from(code), encoding);
  const slots = new Map<number, number>();
  let [base, size] = [SP, 0];
  const pop = (mask: number): void => {
    for (let register = 0; register <= PC; register++) {
      if (mask & (1 << register)) slots.set(register, (size += 4) - 4);
    }
  };
  while (!cursor.isAtEnd) {
    const op = cursor.u8();
    const count = (op & 7) + 1;
    if (op === FINISH) break;
    if (op < 0x80) size += (op < 0x40 ? 4 : -4) * ((op & 0x3f) + 1);
    else if (op < 0x90) {
      const mask = ((op & 0xf) << 12) | (cursor.u8() << 4);
      if (mask === 0) return undefined;
      pop(mask);
    } else if (op < 0xa0 && slots.size === 0) [base, size] = [op & 0xf, 0];
    else if (op >> 4 === 0xa) pop((((1 << count) - 1) << 4) | (op & 8 ? 1 << LR : 0));
    else if (op === 0xb1) pop(cursor.u8() & 0xf);
    else if (op === 0xb2) size += 0x204 + 4 * cursor.uleb();
    else if (op === 0xc8 || op === 0xc9) size += 8 * ((cursor.u8() & 0xf) + 1);
    else if (op >> 3 === 0xd0 >> 3) size += 8 * count;
    else throw new FormatError(`unknown Arm unwind instruction 0x${op.toString(16)}`);
  }
  const rules = new Map<number, RegisterRule>();
  for (const [register, slot] of slots) {
    rules.set(register, { kind: 'saved', offset: BigInt(slot - size) });
  }
  const frameAddress = { register: base, offset: BigInt(size) };
  return { frameAddress, rules, returnRegister: slots.has(PC) ? PC : LR };
}
