// Finds the coverage records in a program, a library or an object that clang has instrumented.
import { hash } from 'node:crypto';
import path from 'node:path';
import { inflateSync } from 'node:zlib';
import { memo } from '../../model/collections.ts';
import { Cursor, FormatError, type Encoding } from '../cursor.ts';
import { contentOf, readHeader, readSections, sectionName, type ElfSection } from '../elf.ts';

export const COUNTERS_SECTION = '__llvm_prf_cnts';
const ET_REL = 1;
const COUNTER_BYTES = 8;

/** By the format's version, how many pointers the record of a function's counters has. 6 came with clang 18. */
const POINTERS_BY_VERSION: Record<number, number> = { 5: 3, 6: 4 };

export interface FunctionRecord {
  /** Two records with one key have the same regions in the same files. */
  key: string;
  mapping: Uint8Array;
  name: () => string;
  /** The files of its unit, as the compiler named them. */
  files: () => string[];
  /** Where its counters lie in the section. It has none if it was never used, or was not linked. */
  counters?: { first: number; count: number };
}

export interface InstrumentedFile {
  encoding: Encoding;
  counterBytes: number;
  functions: FunctionRecord[];
}

const md5Of = (bytes: Uint8Array): bigint => hash('md5', bytes, 'buffer').readBigUInt64LE();
const textOf = (bytes: Uint8Array): string => Buffer.from(bytes).toString();
const alignedUp = (size: number): number => 8 * Math.ceil(size / 8);

function unpacked(cursor: Cursor): Uint8Array {
  const [size, packedSize] = [cursor.uleb(), cursor.uleb()];
  const bytes = cursor.take(packedSize || size);
  try {
    return packedSize ? inflateSync(bytes, { maxOutputLength: Math.max(1, size) }) : bytes;
  } catch {
    throw new FormatError('a list of names does not unpack');
  }
}

/** The first name is the folder from which the others count. */
function readFileNames(list: Uint8Array, encoding: Encoding): string[] {
  const outer = new Cursor(list, encoding);
  outer.uleb();
  const [cursor, names] = [new Cursor(unpacked(outer), encoding), new Array<string>()];
  while (!cursor.isAtEnd) names.push(textOf(cursor.take(cursor.uleb())));
  return names.map((name) => (path.isAbsolute(name) ? name : path.join(names[0] ?? '', name)));
}

function readFunctionNames(cursor: Cursor): Map<bigint, string> {
  const names: string[] = [];
  while (!cursor.isAtEnd) names.push(textOf(unpacked(cursor)));
  const all = names.flatMap((list) => list.split('\x01'));
  // A static function's name comes after that of its file.
  return new Map(all.map((name) => [md5Of(Buffer.from(name)), name.replace(/^.*[:;]/, '')]));
}

function readUnits(cursor: Cursor): { lists: Map<bigint, Uint8Array>; pointers: number } {
  const [lists, versions] = [new Map<bigint, Uint8Array>(), new Set<number>()];
  for (; !cursor.isAtEnd; cursor.offset = alignedUp(cursor.offset)) {
    const [, size, , version] = [cursor.u32(), cursor.u32(), cursor.u32(), cursor.u32()];
    const list = cursor.take(size);
    lists.set(md5Of(list), list);
    versions.add(version);
  }
  const [version = NaN, other] = versions;
  const pointers = POINTERS_BY_VERSION[version];
  if (pointers && other === undefined) return { lists, pointers };
  throw new FormatError(`its records have the version ${[...versions].join(' and ')}`);
}

interface PlacedCounters {
  structure: bigint;
  first: number;
  count: number;
}

/** The linker keeps only the first mapping of each name, so only the first counters go with it. */
function readCounterPlaces(
  cursor: Cursor,
  data: ElfSection,
  counters: ElfSection,
  pointers: number,
): Map<bigint, PlacedCounters> {
  const { wordSize } = cursor.encoding;
  const recordBytes = alignedUp(24 + pointers * wordSize + (pointers > 3 ? 4 : 0));
  const places = new Map<bigint, PlacedCounters>();
  for (let start = 0; start < data.size; cursor.offset = start += recordBytes) {
    const [name, structure, distance] = [cursor.u64(), cursor.u64(), cursor.signed(wordSize)];
    cursor.skip((pointers - 1) * wordSize);
    const address = BigInt.asUintN(8 * wordSize, data.address + BigInt(start) + distance);
    const [first, count] = [Number(address - counters.address) / COUNTER_BYTES, cursor.u32()];
    const fits = first >= 0 && count > 0 && (first + count) * COUNTER_BYTES <= counters.size;
    if (!Number.isInteger(first) || !fits) throw new FormatError('its counters are out of place');
    if (!places.has(name)) places.set(name, { structure, first, count });
  }
  return places;
}

/** Gives undefined for a file with no mapping. */
export function readInstrumented(bytes: Uint8Array): InstrumentedFile | undefined {
  const header = readHeader(bytes);
  const sections = readSections(bytes, header);
  const names = sections.map((one) => sectionName(bytes, header, sections, one));
  const all = (name: string): ElfSection[] => sections.filter((_, at) => names[at] === name);
  const cursorIn = (one: ElfSection): Cursor => new Cursor(contentOf(bytes, header, one), header);
  const [[units], [data], [counters]] = ['__llvm_covmap', '__llvm_prf_data', COUNTERS_SECTION].map(
    all,
  ) as [ElfSection[], ElfSection[], ElfSection[]];
  if (!units) return undefined;
  const { lists, pointers } = readUnits(cursorIn(units));
  const isLinked = header.type !== ET_REL && data && counters;
  const places = isLinked ? readCounterPlaces(cursorIn(data), data, counters, pointers) : undefined;
  const filesByUnit = new Map<bigint, string[]>();
  let functionNames: Map<bigint, string> | undefined;

  function readRecord(cursor: Cursor): FunctionRecord {
    const [name, size, structure, unit] = [cursor.u64(), cursor.u32(), cursor.u64(), cursor.u64()];
    const mapping = cursor.take(size);
    const [list, place] = [lists.get(unit), places?.get(name)];
    if (!list) throw new FormatError('a function belongs to no unit');
    return {
      key: `${name} ${unit} ${md5Of(mapping)}`,
      mapping,
      name() {
        functionNames ??= new Map(
          all('__llvm_prf_names').flatMap((one) => [...readFunctionNames(cursorIn(one))]),
        );
        return functionNames.get(name) ?? `_${name.toString(16)}`;
      },
      files: () => memo(filesByUnit, unit, () => readFileNames(list, header)),
      counters: place?.structure === structure ? place : undefined,
    };
  }

  const functions: FunctionRecord[] = [];
  for (const cursor of all('__llvm_covfun').map(cursorIn))
    for (; !cursor.isAtEnd; cursor.offset = alignedUp(cursor.offset))
      functions.push(readRecord(cursor));
  return { encoding: header, counterBytes: counters?.size ?? 0, functions };
}

/** Gives one function's counters from the bytes of the whole section. */
export function countersOf(
  { counters }: Pick<FunctionRecord, 'counters'>,
  section: Uint8Array,
  encoding: Encoding,
): number[] {
  const cursor = new Cursor(section, encoding, COUNTER_BYTES * (counters?.first ?? 0));
  return Array.from({ length: counters?.count ?? 0 }, () => Number(cursor.u64()));
}
