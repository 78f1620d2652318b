import type { RegisterLayout } from '../model/machine.ts';
import { Cursor, type Encoding } from './cursor.ts';

export interface Registers {
  pc: bigint;
  /** Register values, indexed by DWARF register number. */
  values: (bigint | undefined)[];
  /** On SPARC, the 16 own registers of each other window, from the one that the caller may have. */
  outerWindows?: (bigint | undefined)[][];
}

/** Gathers the registers that `layout` lists. `wordAt` reads the word at a byte offset. */
export function collectRegisters(
  layout: RegisterLayout,
  wordSize: number,
  wordAt: (offset: number) => bigint | undefined,
): Registers {
  const registers: Registers = { pc: 0n, values: [] };
  for (const [key, offset] of Object.entries(layout)) {
    if (key === 'pc') {
      registers.pc = wordAt(offset) ?? 0n;
      continue;
    }
    const [first = 0, last = first] = key.split('-').map(Number);
    for (let number = first; number <= last; number++) {
      registers.values[number] = wordAt(offset + (number - first) * wordSize);
    }
  }
  return registers;
}

export const readRegisters = (
  bytes: Uint8Array,
  layout: RegisterLayout,
  encoding: Encoding,
): Registers =>
  collectRegisters(layout, encoding.wordSize, (at) => new Cursor(bytes, encoding, at).word());
