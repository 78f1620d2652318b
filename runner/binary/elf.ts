import { Cursor, FormatError, type Encoding } from './cursor.ts';

interface HeaderTable {
  offset: number;
  entrySize: number;
  count: number;
}

export interface ElfHeader extends Encoding {
  type: number;
  machine: number;
  entry: bigint;
  segments: HeaderTable;
  sections: HeaderTable;
  sectionNames: number;
}

export interface ElfSection {
  nameOffset: number;
  type: number;
  isExecutable: boolean;
  /** It has a place in the running program's memory. */
  isAllocated: boolean;
  isCompressed: boolean;
  address: bigint;
  offset: number;
  size: number;
  link: number;
}

export interface ElfSymbol {
  name: string;
  value: bigint;
  size: bigint;
  type: number;
  isLocal: boolean;
  /** The index of the section that defines the symbol, or 0 if the symbol is undefined. */
  section: number;
}

export const MAX_HEADER_SIZE = 64;
const MAGIC = [0x7f, 0x45, 0x4c, 0x46];
export const SHT_SYMTAB = 2;
export const SHT_DYNSYM = 11;
const [SHF_ALLOC, SHF_EXECINSTR] = [2n, 4n];
const SHF_COMPRESSED = 0x800n;

function checkMagic(bytes: Uint8Array): void {
  if (MAGIC.some((byte, index) => index < bytes.length && bytes[index] !== byte)) {
    throw new FormatError('not an ELF file');
  }
}

export function readHeader(bytes: Uint8Array): ElfHeader {
  checkMagic(bytes);
  const [width, order] = bytes.subarray(4, 6);
  if ((width !== 1 && width !== 2) || (order !== 1 && order !== 2)) {
    throw new FormatError('the ELF header names no word size or byte order');
  }
  const encoding: Encoding = { wordSize: width === 1 ? 4 : 8, isLittleEndian: order === 1 };
  const cursor = new Cursor(bytes, encoding, 16);
  const [type, machine] = [cursor.u16(), cursor.u16()];
  cursor.skip(4);
  const [entry, segmentsAt, sectionsAt] = [cursor.word(), cursor.size(), cursor.size()];
  cursor.skip(6);
  const segments = { offset: segmentsAt, entrySize: cursor.u16(), count: cursor.u16() };
  const sections = { offset: sectionsAt, entrySize: cursor.u16(), count: cursor.u16() };
  return { ...encoding, type, machine, entry, segments, sections, sectionNames: cursor.u16() };
}

export function readSections(bytes: Uint8Array, header: ElfHeader): ElfSection[] {
  const { offset: table, entrySize, count } = header.sections;
  const sectionAt = (index: number): ElfSection => {
    const cursor = new Cursor(bytes, header, table + index * entrySize);
    const [nameOffset, type, flags] = [cursor.u32(), cursor.u32(), cursor.word()];
    return {
      nameOffset,
      type,
      isExecutable: (flags & SHF_EXECINSTR) !== 0n,
      isAllocated: (flags & SHF_ALLOC) !== 0n,
      isCompressed: (flags & SHF_COMPRESSED) !== 0n,
      address: cursor.word(),
      offset: cursor.size(),
      size: cursor.size(),
      link: cursor.u32(),
    };
  };
  if (table === 0) return [];
  const total = count || readSectionCount(bytes, header);
  if (entrySize < 40) throw new FormatError('the section headers are too small');
  new Cursor(bytes, header, table).skip(total * entrySize);
  return Array.from({ length: total }, (_, index) => sectionAt(index));
}

export function contentOf(bytes: Uint8Array, header: ElfHeader, section?: ElfSection): Uint8Array {
  if (!section) throw new FormatError('a section is missing');
  return new Cursor(bytes, header, section.offset).take(section.size);
}

export function sectionName(
  bytes: Uint8Array,
  header: ElfHeader,
  all: ElfSection[],
  { nameOffset }: ElfSection,
): string {
  return new Cursor(
    contentOf(bytes, header, all[header.sectionNames]),
    header,
    nameOffset,
  ).string();
}

export function readSymbols(
  bytes: Uint8Array,
  header: ElfHeader,
  all: ElfSection[],
  tableType = SHT_SYMTAB,
): ElfSymbol[] {
  const table = all.find((section) => section.type === tableType);
  if (!table) return [];
  const names = new Cursor(contentOf(bytes, header, all[table.link]), header);
  const cursor = new Cursor(contentOf(bytes, header, table), header);
  const extent = (): [bigint, bigint] => [cursor.word(), cursor.word()];
  const symbols: ElfSymbol[] = [];
  while (!cursor.isAtEnd) {
    names.offset = cursor.u32();
    const early = header.wordSize === 4 ? extent() : undefined;
    const [info, , section] = [cursor.u8(), cursor.u8(), cursor.u16()];
    const [value, size] = early ?? extent();
    const isLocal = info >> 4 === 0;
    symbols.push({ name: names.string(), value, size, type: info & 0xf, isLocal, section });
  }
  return symbols;
}

/** The global and weak symbols that an object or an executable defines. */
export function definedSymbols(bytes: Uint8Array): string[] {
  const header = readHeader(bytes);
  return readSymbols(bytes, header, readSections(bytes, header))
    .filter((symbol) => !symbol.isLocal && symbol.section !== 0)
    .map((symbol) => symbol.name);
}

/**
 * Returns the length of the relocatable object at the start of `bytes`, or undefined if more bytes
 * are needed to tell. The object is taken to end with its section headers.
 */
export function elfLength(bytes: Uint8Array): number | undefined {
  checkMagic(bytes);
  if (bytes.length < (bytes[4] === 1 ? 52 : MAX_HEADER_SIZE)) return undefined;
  const header = readHeader(bytes);
  const { offset, entrySize, count } = header.sections;
  if (offset === 0 || entrySize < 40) throw new FormatError('the object has no section headers');
  if (count > 0) return offset + count * entrySize;
  if (bytes.length < offset + entrySize) return undefined;
  return offset + readSectionCount(bytes, header) * entrySize;
}

/** Reads a section count too large for the ELF header, which is kept as the size of section 0. */
function readSectionCount(bytes: Uint8Array, header: ElfHeader): number {
  const count = new Cursor(bytes, header, header.sections.offset + 8 + 3 * header.wordSize).size();
  if (count === 0) throw new FormatError('the object has no section headers');
  return count;
}
