// glibc holds what a program prints to a pipe in a buffer, which a crash or a kill never flushes.
// The start of its `FILE` is part of its ABI, since `putc_unlocked` is compiled into programs.
import { Cursor, type Encoding } from './cursor.ts';
import type { ReadMemory } from './link-map.ts';

export const STDOUT_SYMBOL = '_IO_2_1_stdout_';

/** The upper half of a `FILE`'s flags. */
const MAGIC = 0xfbad;
/** The flags and then eight pointers, each of which takes a word. */
const WORDS = 9;
/** A buffer has 4 KiB unless the program chose its own. Only the end of a larger one is read. */
const MAX_LENGTH = 1n << 20n;
/** Old gdb stubs accept only short reads. */
const CHUNK_SIZE = 0x400n;

/** Reads the bytes that wait in the `FILE` at `address`. A damaged one gives none. */
export async function readUnflushed(
  address: bigint,
  encoding: Encoding,
  read: ReadMemory,
): Promise<Uint8Array> {
  const { wordSize } = encoding;
  const none = new Uint8Array();
  const fields = await read(address, WORDS * wordSize);
  if (!fields || new Cursor(fields, encoding).u32() >>> 16 !== MAGIC) return none;
  const word = (index: number): bigint => new Cursor(fields, encoding, index * wordSize).word();
  const [first, end, bufferStart, bufferEnd] = [word(4), word(5), word(7), word(8)];
  if (first < bufferStart || end > bufferEnd) return none;
  const chunks = [];
  for (let at = end - first > MAX_LENGTH ? end - MAX_LENGTH : first; at < end;) {
    // A chunk stays within a page, since the next page may be in another segment of a core.
    const next = at - (at % CHUNK_SIZE) + CHUNK_SIZE;
    const chunk = await read(at, Number((next < end ? next : end) - at));
    if (!chunk) return none;
    chunks.push(chunk);
    at = next;
  }
  return Buffer.concat(chunks);
}
