// Since version 8.2, qemu maps a vDSO into every process: a small library with no file. It holds
// the code that signal handlers return to, and functions that each make one system call.
import { readDescriptions, type FrameDescription } from './cfi/entries.ts';
import { Cursor, FormatError } from './cursor.ts';
import { readHeader } from './elf.ts';
import { PT_GNU_EH_FRAME, segmentsOfFile } from './segments.ts';

export const VDSO_SIZE = 4096;

/** Version 1, then the encodings of the three fields as linkers write them, each of four bytes. */
const INDEX_FORMAT = '011b033b';

export const isInVdso = (address: bigint, base: bigint | undefined): base is bigint =>
  base !== undefined && address >= base && address < base + BigInt(VDSO_SIZE);

/**
 * Reads the call-frame information of the vDSO at `base`. Not every qemu maps the section headers,
 * so `.eh_frame` is found through its index, `.eh_frame_hdr`.
 */
export function readVdsoDescriptions(bytes: Uint8Array, base: bigint): FrameDescription[] {
  const header = readHeader(bytes);
  const index = segmentsOfFile(bytes, header).find(({ type }) => type === PT_GNU_EH_FRAME);
  const cursor = new Cursor(bytes, header, index?.offset);
  if (!index || Buffer.from(cursor.take(4)).toString('hex') !== INDEX_FORMAT)
    throw new FormatError('the vDSO has no index of its call-frame information');
  const start = cursor.offset + Number(cursor.signed(4));
  // The section has no terminator, so it ends where the last entry in the index does.
  let end = start;
  for (let count = cursor.u32(); count > 0; count--) {
    cursor.skip(4);
    const entry = new Cursor(bytes, header, index.offset + Number(cursor.signed(4)));
    entry.skip(entry.u32());
    end = Math.max(end, entry.offset);
  }
  const section = { bytes: bytes.subarray(start, end), address: base + BigInt(start) };
  return readDescriptions(section, '.eh_frame', header);
}
