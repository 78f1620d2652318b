import { readLoadAddresses, type LoadAddresses } from './auxiliary-vector.ts';
import { Cursor, FormatError, type Encoding } from './cursor.ts';
import { MAX_HEADER_SIZE, readHeader } from './elf.ts';
import { byStart, lastAtOrBefore } from './search.ts';
import { PT_LOAD, PT_NOTE, readSegments } from './segments.ts';

/** Random access to a file that is too large to hold in memory. */
export interface ByteSource {
  size: number;
  read(offset: number, length: number): Uint8Array;
}

export interface CoreThread {
  /** The kernel's thread id. */
  tid: number;
  /** The kernel's process group id. */
  group: number;
  /** Whether this thread took the signal that ended the process. */
  hasSignal: boolean;
  /** The bytes of the thread's status note, from its `pr_reg` field to the end. */
  registers: Uint8Array;
}

export interface Core extends LoadAddresses {
  /** The thread that took the signal comes first. */
  threads: CoreThread[];
  /** Reads the process's memory. Gives undefined unless one segment holds the whole range. */
  read(address: bigint, length: number): Uint8Array | undefined;
}

const ET_CORE = 4;
const NT_PRSTATUS = 1;
const NT_AUXV = 6;
const PR_CURSIG_OFFSET = 12;
const MAX_TABLE_SIZE = 16 << 20;

export function readCore(source: ByteSource): Core {
  const checkRange = (offset: number, length: number): void => {
    if (offset + length > source.size) throw new FormatError('the core is cut short');
  };
  const table = (offset: number, length: number): Uint8Array => {
    checkRange(offset, length);
    if (length > MAX_TABLE_SIZE) throw new FormatError('a table of the core is too large');
    return source.read(offset, length);
  };
  const header = readHeader(table(0, MAX_HEADER_SIZE));
  if (header.type !== ET_CORE) throw new FormatError('not a core');
  const { offset, entrySize, count } = header.segments;
  const segments = readSegments(table(offset, entrySize * count), header);
  const loads = segments.filter(({ type, size }) => type === PT_LOAD && size > 0).toSorted(byStart);
  for (const load of loads) checkRange(load.offset, load.size);

  const noteSegment = segments.find(({ type }) => type === PT_NOTE);
  const notes = noteSegment ? readNotes(table(noteSegment.offset, noteSegment.size), header) : [];
  const threads = notes
    .filter(({ type }) => type === NT_PRSTATUS)
    .map(({ content }) => readThread(content, header))
    .toSorted((a, b) => Number(b.hasSignal) - Number(a.hasSignal));
  if (threads.length === 0) throw new FormatError('the core lists no thread');
  const vector = notes.find(({ type }) => type === NT_AUXV);
  return {
    threads,
    ...readLoadAddresses(vector?.content ?? new Uint8Array(), header),
    read(address, length) {
      const load = lastAtOrBefore(loads, address);
      if (!load || address + BigInt(length) > load.start + BigInt(load.size)) return undefined;
      return source.read(load.offset + Number(address - load.start), length);
    },
  };
}

function readNotes(bytes: Uint8Array, encoding: Encoding): { type: number; content: Uint8Array }[] {
  const cursor = new Cursor(bytes, encoding);
  const padded = (size: number): number => Math.ceil(size / 4) * 4;
  const notes = [];
  while (!cursor.isAtEnd) {
    const [nameSize, size, type] = [cursor.u32(), cursor.u32(), cursor.u32()];
    cursor.skip(padded(nameSize));
    notes.push({ type, content: cursor.take(padded(size)) });
  }
  return notes;
}

/**
 * Parses a `struct elf_prstatus`, which holds signal fields, four ids, four times and then the
 * registers.
 */
function readThread(status: Uint8Array, encoding: Encoding): CoreThread {
  const cursor = new Cursor(status, encoding, 16 + 2 * encoding.wordSize);
  const [tid, , group] = [cursor.u32(), cursor.u32(), cursor.u32(), cursor.u32()];
  cursor.skip(8 * encoding.wordSize);
  const hasSignal = new Cursor(status, encoding, PR_CURSIG_OFFSET).u16() !== 0;
  return { tid, group, hasSignal, registers: status.subarray(cursor.offset) };
}
