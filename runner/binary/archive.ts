import { Cursor, FormatError } from './cursor.ts';

/** The signature and the header of the first member, which is the index, take this many bytes. */
const INDEX_START = 68;

/** Lists the symbols in the index of a GNU archive. */
export function archiveSymbols(bytes: Uint8Array): string[] {
  const head = String.fromCharCode(...bytes.subarray(0, 10));
  if (!/^!<(?:arch|thin)>\n\/ $/.test(head)) throw new FormatError('the archive has no index');
  const cursor = new Cursor(bytes, { wordSize: 4, isLittleEndian: false }, INDEX_START);
  const count = cursor.u32();
  cursor.skip(4 * count);
  return Array.from({ length: count }, () => cursor.string());
}
