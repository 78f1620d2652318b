import { memo } from '../../model/collections.ts';
import { Cursor, FormatError, type Encoding } from '../cursor.ts';
import type { LinkedSection } from '../executable.ts';
import { byStart } from '../search.ts';

/** A DWARF common information entry (CIE), which holds what several frame descriptions share. */
export interface CommonEntry {
  codeAlignment: number;
  dataAlignment: number;
  returnRegister: number;
  pointerEncoding: number;
  hasAugmentationData: boolean;
  instructions: Uint8Array;
}

/** A DWARF frame description entry (FDE), which says how to unwind one range of code. */
export interface FrameDescription {
  start: bigint;
  end: bigint;
  common: CommonEntry;
  instructions: Uint8Array;
}

export type FrameSectionName = '.debug_frame' | '.eh_frame';

interface FrameEntry {
  /** A cursor that starts just after the entry's id field, and whose bytes end with the entry. */
  cursor: Cursor;
  /** The section offset of this entry's common entry. A common entry has none. */
  commonOffset: number | undefined;
}

/** Reads every frame description in a section, sorted by address. */
export function readDescriptions(
  section: LinkedSection,
  flavour: FrameSectionName,
  encoding: Encoding,
): FrameDescription[] {
  const entryAt = (offset: number): FrameEntry | undefined =>
    readEntry(new Cursor(section.bytes, encoding, offset), flavour);
  const commons = new Map<number, CommonEntry>();
  const descriptions: FrameDescription[] = [];
  for (let offset = 0; offset < section.bytes.length;) {
    const entry = entryAt(offset);
    offset = entry?.cursor.bytes.length ?? offset + 4;
    if (entry?.commonOffset === undefined) continue;
    const { cursor, commonOffset } = entry;
    const common = memo(commons, commonOffset, () => readCommon(entryAt(commonOffset)));
    const start = readPointer(cursor, common.pointerEncoding, section.address);
    const end = start + readValue(cursor, common.pointerEncoding);
    if (common.hasAugmentationData) cursor.skip(cursor.uleb());
    const instructions = cursor.bytes.subarray(cursor.offset);
    // The linker leaves the entries of discarded functions at address 0.
    if (start !== 0n && end > start) descriptions.push({ start, end, common, instructions });
  }
  return descriptions.toSorted(byStart);
}

/** Reads an entry's header and moves `outer` past the entry. Returns undefined for a terminator. */
function readEntry(outer: Cursor, flavour: FrameSectionName): FrameEntry | undefined {
  const shortLength = outer.u32();
  if (shortLength === 0) return undefined;
  const isLong = shortLength === 0xffffffff;
  const idOffset = outer.skip(isLong ? Number(outer.u64()) : shortLength);
  const cursor = new Cursor(outer.bytes.subarray(0, outer.offset), outer.encoding, idOffset);
  if (flavour === '.eh_frame') {
    const distance = cursor.u32();
    return { cursor, commonOffset: distance === 0 ? undefined : idOffset - distance };
  }
  const id = cursor.signed(isLong ? 8 : 4);
  return { cursor, commonOffset: id === -1n ? undefined : Number(id) };
}

function readCommon(entry: FrameEntry | undefined): CommonEntry {
  if (!entry || entry.commonOffset !== undefined) {
    throw new FormatError('a frame description points at no common entry');
  }
  const { cursor } = entry;
  const [version, augmentation] = [cursor.u8(), cursor.string()];
  if (![1, 3, 4].includes(version) || !/^(z|$)/.test(augmentation)) {
    throw new FormatError('a common entry has an unknown version or augmentation');
  }
  if (version === 4) cursor.skip(2);
  const [codeAlignment, dataAlignment] = [cursor.uleb(), cursor.sleb()];
  const returnRegister = version === 1 ? cursor.u8() : cursor.uleb();
  const hasAugmentationData = augmentation !== '';
  const data = new Cursor(cursor.take(hasAugmentationData ? cursor.uleb() : 0), cursor.encoding);
  let pointerEncoding = 0;
  for (const letter of augmentation) {
    if (letter === 'R') pointerEncoding = data.u8();
    else if (letter === 'P') readValue(data, data.u8());
    else if (letter === 'L') data.u8();
  }
  const instructions = cursor.bytes.subarray(cursor.offset);
  return {
    codeAlignment,
    dataAlignment,
    returnRegister,
    pointerEncoding,
    hasAugmentationData,
    instructions,
  };
}

const PC_RELATIVE = 0x10;

function readPointer(cursor: Cursor, encoding: number, sectionAddress: bigint): bigint {
  const application = encoding & 0xf0;
  if (application !== 0 && application !== PC_RELATIVE) throw unknownEncoding(encoding);
  const base = application === PC_RELATIVE ? sectionAddress + BigInt(cursor.offset) : 0n;
  return BigInt.asUintN(cursor.encoding.wordSize * 8, base + readValue(cursor, encoding));
}

/** The low four bits of a `DW_EH_PE_*` encoding give the size and the sign. */
function readValue(cursor: Cursor, encoding: number): bigint {
  const [format, isSigned] = [encoding & 7, (encoding & 8) !== 0];
  if (format === 1) return BigInt(isSigned ? cursor.sleb() : cursor.uleb());
  if (format > 4) throw unknownEncoding(encoding);
  const size = format === 0 ? cursor.encoding.wordSize : 1 << (format - 1);
  return isSigned ? cursor.signed(size) : cursor.unsigned(size);
}

const unknownEncoding = (encoding: number): FormatError =>
  new FormatError(`unknown pointer encoding 0x${encoding.toString(16)}`);
