import { Cursor } from './cursor.ts';
import {
  contentOf,
  readHeader,
  readSections,
  readSymbols,
  sectionName,
  SHT_DYNSYM,
  type ElfHeader,
  type ElfSection,
  type ElfSymbol,
} from './elf.ts';
import { byStart, countAtOrBefore, lastAtOrBefore } from './search.ts';

export interface FunctionSymbol {
  name: string;
  start: bigint;
  end: bigint;
  /** The low bit of the symbol's value, which on Arm means Thumb code. */
  isThumb: boolean;
}

/** A section's bytes, and the address that they are linked at. */
export interface LinkedSection {
  bytes: Uint8Array;
  address: bigint;
}

/**
 * Masks that turn a code pointer into an address, keyed by `e_machine`. Arm marks Thumb code in the
 * lowest bit, and AArch64 keeps a pointer's signature in the highest bits.
 */
const CODE_MASKS: Record<number, bigint> = { 40: ~1n, 183: (1n << 48n) - 1n };

const EM_PPC64 = 21;
const STT_NOTYPE = 0;
const STT_FUNC = 2;
const STT_GNU_IFUNC = 10;

/** A parsed ELF executable or shared library. All addresses are link-time addresses. */
export class Executable {
  readonly header: ElfHeader;
  readonly functions: FunctionSymbol[];
  /** The address of the first instruction to run. */
  readonly entryPoint: bigint;
  /** Masks a code pointer down to its address, dropping any Thumb bit or signature. */
  readonly codeMask: bigint;
  /** Whether the file takes part in dynamic linking. Such files often come stripped. */
  readonly isDynamic: boolean;
  readonly bytes: Uint8Array;
  readonly #sections: ElfSection[];
  readonly #code: ElfSection[];
  /** Under POWER's ELFv1, a function's symbol names a descriptor here, and not its code. */
  readonly #descriptors: ElfSection | undefined;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.header = readHeader(bytes);
    this.#sections = readSections(bytes, this.header);
    this.#code = this.#sections.filter((section) => section.isExecutable);
    this.codeMask = CODE_MASKS[this.header.machine] ?? -1n;
    this.isDynamic = this.#sections.some(({ type }) => type === SHT_DYNSYM);
    if (this.header.machine === EM_PPC64)
      this.#descriptors = this.#sections.find((one) => this.#nameOf(one) === '.opd');
    this.functions = this.#listFunctions();
    this.entryPoint =
      (this.#codeOfDescriptor(this.header.entry) ?? this.header.entry) & this.codeMask;
  }

  section(name: string): LinkedSection | undefined {
    const section = this.#sections.find((one) => this.#nameOf(one) === name);
    return section && { bytes: this.#contentOf(section), address: section.address };
  }

  isCode(address: bigint): boolean {
    return this.#codeSectionAt(address) !== undefined;
  }

  /** Returns the bytes from `address` to the end of its section, or none if it is not in code. */
  codeFrom(address: bigint): Uint8Array {
    const section = this.#codeSectionAt(address);
    if (!section) return new Uint8Array();
    return this.#contentOf(section).subarray(Number(address - section.address));
  }

  functionAt(address: bigint): FunctionSymbol | undefined {
    const symbol = lastAtOrBefore(this.functions, address);
    return symbol && address < symbol.end ? symbol : undefined;
  }

  /** The address of a function or variable that this file defines. */
  addressOf(name: string): bigint | undefined {
    return this.#readSymbols().find((symbol) => symbol.name === name && symbol.section !== 0)
      ?.value;
  }

  /**
   * Gives the range between the named functions on either side of `address`. It is undefined if the
   * address is in one of them, in a procedure linkage table, or not in code.
   */
  unnamedCodeAround(address: bigint): { start: bigint; end: bigint } | undefined {
    const section = this.#codeSectionAt(address);
    if (!section || this.functionAt(address) || /^\.i?plt/.test(this.#nameOf(section)))
      return undefined;
    const [first, limit] = [section.address, section.address + BigInt(section.size)];
    const index = countAtOrBefore(this.functions, address);
    const [start, end] = [
      this.functions[index - 1]?.end ?? first,
      this.functions[index]?.start ?? limit,
    ];
    return { start: start > first ? start : first, end: end < limit ? end : limit };
  }

  #nameOf(section: ElfSection): string {
    return sectionName(this.bytes, this.header, this.#sections, section);
  }

  #contentOf(section: ElfSection | undefined): Uint8Array {
    return contentOf(this.bytes, this.header, section);
  }

  #codeSectionAt(at: bigint): ElfSection | undefined {
    return this.#code.find(({ address, size }) => at >= address && at < address + BigInt(size));
  }

  #readSymbols(): ElfSymbol[] {
    const all = readSymbols(this.bytes, this.header, this.#sections);
    if (all.length > 0) return all;
    // A stripped file names only what it exports. A symbol with no size is dropped there, since the
    // code between it and the next symbol may belong to any number of other functions.
    return readSymbols(this.bytes, this.header, this.#sections, SHT_DYNSYM).filter(
      ({ size }) => size > 0n,
    );
  }

  /** A descriptor starts with the address of its code. Gives undefined if `at` is in none. */
  #codeOfDescriptor(at: bigint): bigint | undefined {
    const table = this.#descriptors;
    if (!table || at < table.address || at + 8n > table.address + BigInt(table.size))
      return undefined;
    return new Cursor(this.#contentOf(table), this.header, Number(at - table.address)).word();
  }

  #followDescriptor(symbol: ElfSymbol): ElfSymbol {
    const value = symbol.type === STT_NOTYPE ? undefined : this.#codeOfDescriptor(symbol.value);
    const home = value === undefined ? undefined : this.#codeSectionAt(value);
    return value && home ? { ...symbol, value, section: this.#sections.indexOf(home) } : symbol;
  }

  #listFunctions(): FunctionSymbol[] {
    const candidates = this.#readSymbols()
      .map((symbol) => this.#followDescriptor(symbol))
      .filter((symbol) => this.#sections[symbol.section]?.isExecutable && isFunction(symbol))
      .map((symbol) => ({ ...symbol, start: symbol.value & this.codeMask }))
      .toSorted((a, b) => byStart(a, b) || byPreference(a, b))
      .filter((symbol, index, all) => symbol.start !== all[index - 1]?.start);
    const functions: FunctionSymbol[] = [];
    for (const [index, { name, start, size, value, section }] of candidates.entries()) {
      if (start < (functions.at(-1)?.end ?? 0n) && size === 0n) continue;
      // A function written in assembly often has no size, so it is taken to reach the next one.
      const home = this.#sections[section]!;
      const limit = candidates[index + 1]?.start ?? home.address + BigInt(home.size);
      functions.push({
        name,
        start,
        end: size > 0n ? start + size : limit,
        isThumb: value !== start,
      });
    }
    return functions;
  }
}

function isFunction({ type, name, isLocal }: ElfSymbol): boolean {
  if (type === STT_FUNC || type === STT_GNU_IFUNC) return name !== '';
  return type === STT_NOTYPE && !isLocal;
}

/** Orders the aliases of one function so that the name a user would call comes first. */
function byPreference(a: ElfSymbol, b: ElfSymbol): number {
  const underscores = ({ name }: ElfSymbol): number => name.search(/[^_]|$/);
  return (
    Number(a.size === 0n) - Number(b.size === 0n) ||
    underscores(a) - underscores(b) ||
    a.name.length - b.name.length
  );
}
