import { Cursor, FormatError } from './cursor.ts';
import { readHeader, type ElfHeader } from './elf.ts';

export interface Segment {
  type: number;
  offset: number;
  start: bigint;
  /** The segment's size in the file, which may be less than its size in memory. */
  size: number;
  memorySize: number;
  /** Where its bytes are stored. On a board, that is in flash even for the variables in RAM. */
  loadAddress: bigint;
  alignment: bigint;
}

export const PT_LOAD = 1;
export const PT_DYNAMIC = 2;
export const PT_INTERP = 3;
export const PT_NOTE = 4;
export const PT_TLS = 7;
export const PT_GNU_EH_FRAME = 0x6474e550;

/** Parses the program headers. `table` holds only their bytes, not the whole file. */
export function readSegments(table: Uint8Array, header: ElfHeader): Segment[] {
  const { entrySize, count } = header.segments;
  if (count > 0 && entrySize < 32) throw new FormatError('the program headers are too small');
  return Array.from({ length: count }, (_, index) => {
    const cursor = new Cursor(table, header, index * entrySize);
    const type = cursor.u32();
    cursor.skip(header.wordSize - 4);
    const [offset, start, loadAddress] = [cursor.size(), cursor.word(), cursor.word()];
    const [size, memorySize] = [cursor.size(), Number(cursor.word())];
    cursor.skip(8 - header.wordSize);
    const alignment = cursor.word();
    return { type, offset, start, size, memorySize, loadAddress, alignment };
  });
}

export const segmentsOfFile = (bytes: Uint8Array, header: ElfHeader): Segment[] =>
  readSegments(bytes.subarray(header.segments.offset), header);

/** The path of the loader that a program names. A static one names none. */
export function loaderOf(bytes: Uint8Array): string | undefined {
  const header = readHeader(bytes);
  const segment = segmentsOfFile(bytes, header).find(({ type }) => type === PT_INTERP);
  return segment && new Cursor(bytes, header, segment.offset).string();
}

export const isMuslLoader = (loader: string): boolean => loader.includes('/ld-musl-');
