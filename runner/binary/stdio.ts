// A C library holds what a program prints to a pipe in a buffer, which a crash or a kill never flushes.
// Programs have the start of glibc's `FILE` compiled into them, and musl's follows it, so neither changes.
import { Cursor, type Encoding } from './cursor.ts';
import type { ReadMemory } from './link-map.ts';

/** glibc names the `FILE` itself, and musl only a pointer to it. The first that exists counts. */
export const STDOUT_SYMBOLS = { glibc: '_IO_2_1_stdout_', musl: 'stdout' };

export interface StdoutSymbol {
  libc: keyof typeof STDOUT_SYMBOLS;
  address: bigint;
}

/** The upper half of the flags in glibc's `FILE`. */
const GLIBC_MAGIC = 0xfbad;
/** The flags of musl's `stdout`: it is never freed, and cannot be read. */
const MUSL_FLAGS = 5;
/** The flags and the fields after them that are of use here. Each takes a word. */
const WORDS = 13;
/** A buffer has a few KiB unless the program chose its own. Only the end of a larger one is read. */
const MAX_LENGTH = 1n << 20n;
/** Old gdb stubs accept only short reads. */
const CHUNK_SIZE = 0x400n;

async function pendingSpanOf(
  { libc, address }: StdoutSymbol,
  encoding: Encoding,
  read: ReadMemory,
): Promise<[first: bigint, end: bigint] | undefined> {
  const { wordSize } = encoding;
  const pointer = libc === 'musl' ? await read(address, wordSize) : undefined;
  const fields = await read(
    pointer ? new Cursor(pointer, encoding).word() : address,
    WORDS * wordSize,
  );
  if (!fields) return undefined;
  const flags = new Cursor(fields, encoding).u32();
  const word = (index: number): bigint => new Cursor(fields, encoding, index * wordSize).word();
  const [isSound, first, end, bufferStart, bufferEnd] =
    libc === 'glibc'
      ? [flags >>> 16 === GLIBC_MAGIC, word(4), word(5), word(7), word(8)]
      : [(flags & MUSL_FLAGS) === MUSL_FLAGS, word(7), word(5), word(11), word(11) + word(12)];
  return isSound && first >= bufferStart && end <= bufferEnd ? [first, end] : undefined;
}

/** Reads the bytes that wait in `stdout`. A damaged `FILE` gives none. */
export async function readUnflushed(
  stdout: StdoutSymbol,
  encoding: Encoding,
  read: ReadMemory,
): Promise<Uint8Array> {
  const [first, end] = (await pendingSpanOf(stdout, encoding, read)) ?? [0n, 0n];
  const chunks = [];
  for (let at = end - first > MAX_LENGTH ? end - MAX_LENGTH : first; at < end;) {
    // A chunk stays within a page, since the next page may be in another segment of a core.
    const next = at - (at % CHUNK_SIZE) + CHUNK_SIZE;
    const chunk = await read(at, Number((next < end ? next : end) - at));
    if (!chunk) return new Uint8Array();
    chunks.push(chunk);
    at = next;
  }
  return Buffer.concat(chunks);
}
