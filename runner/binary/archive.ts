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

const SIGNATURE = '!<arch>\n';
const MEMBER_HEADER = { length: 60, sizeAt: 48, sizeEnd: 58 };

/** Gives each member's content, the index among them, as a view of `bytes`. */
export function archiveMembers(bytes: Uint8Array): Uint8Array[] {
  const cursor = new Cursor(bytes, { wordSize: 4, isLittleEndian: false });
  if (String.fromCharCode(...cursor.take(SIGNATURE.length)) !== SIGNATURE)
    throw new FormatError('it is not an archive');
  const members: Uint8Array[] = [];
  while (!cursor.isAtEnd) {
    const header = String.fromCharCode(...cursor.take(MEMBER_HEADER.length));
    const size = Number(header.slice(MEMBER_HEADER.sizeAt, MEMBER_HEADER.sizeEnd));
    members.push(cursor.take(size));
    cursor.skip(size % 2);
  }
  return members;
}
