// Reads the list of shared libraries that the dynamic loader keeps in memory for debuggers.
import type { LoadAddresses } from './auxiliary-vector.ts';
import { Cursor, FormatError, type Encoding } from './cursor.ts';
import { readHeader } from './elf.ts';
import { PT_DYNAMIC, PT_INTERP, segmentsOfFile, type Segment } from './segments.ts';
import { isInVdso } from './vdso.ts';

export interface LinkMapEntry {
  /** The path by which the loader opened the library. It may be relative. */
  path: string;
  /** How far above its linked addresses the library was loaded. */
  bias: bigint;
  /** Where the library's dynamic section is in memory, if the loader's list could tell. */
  dynamicSection: bigint | undefined;
  /** The first bytes of the library in memory, unless a core left them out. */
  head: Uint8Array | undefined;
  isLoader: boolean;
}

export interface LinkMap {
  entries: LinkMapEntry[];
  /** Why some libraries may be missing from `entries`. */
  damage?: string;
}

/** Gives undefined for unreadable memory. No request crosses a multiple of `CHUNK_SIZE`. */
export type ReadMemory = (address: bigint, length: number) => Promise<Uint8Array | undefined>;

const CHUNK_SIZE = 0x400;
const MAX_ENTRIES = 4096;
const MAX_PATH = 4096;
const DT_NULL = 0n;
const DT_DEBUG = 21n;
const DT_MIPS_RLD_MAP_REL = 0x7000_0035n;
const EM_MIPS = 8;

/**
 * Lists the libraries of a process, given the file of its program. Whatever the memory holds, it
 * gives the entries up to the first fault, and the loader itself.
 */
export async function readLinkMap(
  program: Uint8Array,
  { entry, loaderBase, vdsoBase }: LoadAddresses,
  read: ReadMemory,
): Promise<LinkMap> {
  if (loaderBase === undefined) return { entries: [] };
  const header = readHeader(program);
  const segments = segmentsOfFile(program, header);
  const [interpreter, dynamic] = [PT_INTERP, PT_DYNAMIC].map((wanted) =>
    segments.find(({ type }) => type === wanted),
  );
  if (!interpreter || !dynamic) return { entries: [] };

  const memory = new ListReader(read, header);
  const loader: LinkMapEntry = {
    path: new Cursor(program, header, interpreter.offset).string(),
    bias: loaderBase,
    dynamicSection: undefined,
    head: await memory.head(loaderBase),
    isLoader: true,
  };
  const entries = [loader];
  try {
    const start = dynamic.start + (entry ?? header.entry) - header.entry;
    const pointer =
      header.machine === EM_MIPS
        ? findMipsDebugPointer(new Cursor(program, header, dynamic.offset), start, header)
        : await findDebugPointer({ ...dynamic, start }, memory);
    const first = await firstNode(pointer, memory);
    for await (const { bias, name, dynamicSection } of nodesAfter(first, memory)) {
      // The names of the loader and the vDSO are not read, as they lie in pages that cores leave out.
      if (bias === loaderBase) loader.dynamicSection = dynamicSection;
      // The vDSO's bias does not identify it, because qemu relinks it and so makes that 0.
      if (bias === loaderBase || isInVdso(dynamicSection, vdsoBase)) continue;
      const [path, head] = [await memory.path(name), await memory.head(bias)];
      if (path !== '') entries.push({ path, bias, dynamicSection, head, isLoader: false });
    }
    return { entries };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return { entries, damage: `the loader's list of libraries ${error.message}` };
  }
}

/** Gives the address of the value of `DT_DEBUG`, which the loader points at its `r_debug`. */
async function findDebugPointer(dynamic: Segment, memory: ListReader): Promise<bigint> {
  const { wordSize } = memory.encoding;
  for (let offset = 0; offset < dynamic.size; offset += 2 * wordSize) {
    const address = dynamic.start + BigInt(offset);
    const [tag] = await memory.words(address, 1);
    if (tag === DT_NULL) break;
    if (tag === DT_DEBUG) return address + BigInt(wordSize);
  }
  throw new FormatError('cannot be found, since the program has no DT_DEBUG entry');
}

/**
 * On MIPS the dynamic section is read-only, so an entry gives the distance to that pointer. Cores
 * leave the section out, so `entries` reads it from the file.
 */
function findMipsDebugPointer(entries: Cursor, start: bigint, { wordSize }: Encoding): bigint {
  for (let address = start; ; address += BigInt(2 * wordSize)) {
    const [tag, distance] = [entries.word(), entries.word()];
    if (tag === DT_MIPS_RLD_MAP_REL) return BigInt.asUintN(8 * wordSize, address + distance);
    if (tag === DT_NULL)
      throw new FormatError('cannot be found, since the program has no DT_MIPS_RLD_MAP_REL entry');
  }
}

/** Follows the pointer to `r_debug`, and gives the address of the first `link_map`. */
async function firstNode(pointer: bigint, memory: ListReader): Promise<bigint> {
  const [debug = 0n] = await memory.words(pointer, 1);
  const [, first = 0n] = debug === 0n ? [] : await memory.words(debug, 2);
  if (first === 0n) throw new FormatError('is empty');
  return first;
}

/** Yields the fields of each `link_map` but the first, which describes the program itself. */
async function* nodesAfter(
  first: bigint,
  memory: ListReader,
): AsyncGenerator<{ bias: bigint; name: bigint; dynamicSection: bigint }> {
  const seen = new Set<bigint>();
  for (let address = first; address !== 0n;) {
    if (seen.has(address)) throw new FormatError('runs in a circle');
    if (seen.add(address).size > MAX_ENTRIES)
      throw new FormatError(`has over ${MAX_ENTRIES} entries`);
    const [bias = 0n, name = 0n, dynamicSection = 0n, next = 0n] = await memory.words(address, 4);
    if (address !== first) yield { bias, name, dynamicSection };
    address = next;
  }
}

/** Reads the parts of the list. Its errors complete the phrase "the list of libraries ...". */
class ListReader {
  readonly encoding: Encoding;
  readonly #read: ReadMemory;

  constructor(read: ReadMemory, encoding: Encoding) {
    this.#read = read;
    this.encoding = encoding;
  }

  async words(address: bigint, count: number): Promise<bigint[]> {
    const length = count * this.encoding.wordSize;
    const bytes = await this.#readUntil(address, (sofar) => sofar.length >= length);
    const cursor = new Cursor(bytes, this.encoding);
    return Array.from({ length: count }, () => cursor.word());
  }

  async path(address: bigint): Promise<string> {
    const isEnough = (sofar: Buffer): boolean => sofar.includes(0) || sofar.length > MAX_PATH;
    const bytes = await this.#readUntil(address, isEnough);
    if (!bytes.includes(0)) throw new FormatError('has a name with no end');
    return new Cursor(bytes, this.encoding).string();
  }

  head(address: bigint): Promise<Uint8Array | undefined> {
    return this.#read(address, restOfChunk(address));
  }

  async #readUntil(start: bigint, isEnough: (sofar: Buffer) => boolean): Promise<Buffer> {
    let bytes = Buffer.alloc(0);
    while (!isEnough(bytes)) {
      const address = start + BigInt(bytes.length);
      const chunk = await this.#read(address, restOfChunk(address));
      if (!chunk) throw new FormatError(`leads to unreadable memory at 0x${address.toString(16)}`);
      bytes = Buffer.concat([bytes, chunk]);
    }
    return bytes;
  }
}

const restOfChunk = (address: bigint): number =>
  CHUNK_SIZE - Number(address & BigInt(CHUNK_SIZE - 1));
