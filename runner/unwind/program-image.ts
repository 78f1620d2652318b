import { readDescriptions, type FrameDescription } from '../binary/cfi/entries.ts';
import { rowAt } from '../binary/cfi/rows.ts';
import { FormatError } from '../binary/cursor.ts';
import { Executable, type LinkedSection } from '../binary/executable.ts';
import { readIndex, rowOfIndexEntry, type IndexEntry } from '../binary/exidx.ts';
import { lastAtOrBefore } from '../binary/search.ts';
import type { UnwindRow } from '../binary/unwind-row.ts';
import { memo } from '../model/collections.ts';
import { unlessThrown } from '../model/errors.ts';
import type { Machine } from '../model/machine.ts';
import { searchEntry } from './prologue/entries.ts';
import { searchPrologue } from './prologue/search.ts';
import { readPrologue, type PrologueReading } from './prologue/trace.ts';

/**
 * Returns undefined if `read` meets malformed data, so that one damaged source of unwind
 * information does not stop the others from being used.
 */
export const unlessMalformed = <T>(read: () => T): T | undefined => unlessThrown(read, FormatError);

/**
 * Memoises a lookup by address, since a deep recursion repeats the same one a million times.
 * Malformed data gives undefined.
 */
export function perAddress<T>(find: (address: bigint) => T): (address: bigint) => T | undefined {
  const known = new Map<bigint, T | undefined>();
  return (address) => memo(known, address, () => unlessMalformed(() => find(address)));
}

/** An executable or library together with its unwind information, looked up by link-time address. */
export class ProgramImage {
  readonly machine: Machine;
  readonly executable: Executable;
  readonly #descriptions: FrameDescription[][];
  readonly #index: IndexEntry[];

  constructor(bytes: Uint8Array, machine: Machine) {
    this.machine = machine;
    const executable = (this.executable = new Executable(bytes));
    const readTable = <T>(name: string, read: (section: LinkedSection) => T[]): T[] =>
      unlessMalformed(() => {
        const section = executable.section(name);
        return section && read(section);
      }) ?? [];
    this.#descriptions = (['.debug_frame', '.eh_frame'] as const).map((name) =>
      readTable(name, (section) => readDescriptions(section, name, executable.header)),
    );
    this.#index = readTable('.ARM.exidx', (section) => readIndex(section, executable.header));
  }

  readonly dwarfRow = perAddress((address): UnwindRow | undefined => {
    const description = this.#descriptions
      .map((sorted) => lastAtOrBefore(sorted, address))
      .find((found) => found && address < found.end);
    return description && rowAt(description, address, this.executable.header);
  });

  readonly indexRow = perAddress((address): UnwindRow | undefined => {
    const entry = this.executable.isCode(address)
      ? lastAtOrBefore(this.#index, address)
      : undefined;
    return (
      entry && rowOfIndexEntry(entry, this.executable.section('.ARM.extab'), this.executable.header)
    );
  });

  readonly prologue = perAddress((address) => readPrologue(this.executable, this.machine, address));

  /** Stands in for `prologue` at a call in a function that has no symbol. */
  readonly unnamedPrologueAtCall = perAddress((address) => this.#search(address, false));

  /** Stands in for `prologue` at any instruction of a function that has no symbol. */
  readonly unnamedPrologue = perAddress((address) => this.#search(address, true));

  readonly functionAt = perAddress((address) => this.executable.functionAt(address));

  #search(address: bigint, isInterrupted: boolean): PrologueReading | undefined {
    const { executable, machine } = this;
    if (this.dwarfRow(address)) return undefined;
    const backwards = executable.isDynamic
      ? searchPrologue(executable, machine, address, isInterrupted)
      : undefined;
    return backwards ?? searchEntry(executable, machine, address, isInterrupted);
  }
}
