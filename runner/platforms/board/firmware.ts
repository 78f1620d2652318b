// What kit-rt needs to know of a board's program, read from its ELF file.
import { COUNTERS_SECTION } from '../../binary/coverage/records.ts';
import {
  readHeader,
  readSections,
  readSymbols,
  sectionName,
  type ElfSection,
} from '../../binary/elf.ts';
import { PT_LOAD, PT_TLS, segmentsOfFile, type Segment } from '../../binary/segments.ts';
import type { MemoryUse } from '../../model/result.ts';
import type { Board, MemoryRegion, Tuple } from '../../model/tuple.ts';
import { boardOf } from './emulator-command.ts';
import { readFrames, type Frames } from './frames.ts';

/** The program lacks what kit-rt needs in order to run it. */
export class UnfitFirmware extends Error {}

export interface Firmware {
  bytes: Buffer;
  /** The addresses of the runtime's parts. On Arm, those of code have the Thumb bit. */
  mailbox: MemoryRegion;
  callHost: number;
  hostReturns: number;
  fault: number;
  segments: Segment[];
  tls: Segment | undefined;
  /** The lowest address of anything but the vector table and the code at which kit-rt stops. */
  lowestContent: number;
  flash: MemoryRegion;
  ram: MemoryRegion;
  stack: MemoryRegion;
  /** These are listed only where one may step over the stack's guard. */
  frames: Frames;
  /** The RAM that is left for the heap, the arguments and the thread-local variables. */
  room: MemoryRegion;
  memory: MemoryUse;
  /** The counters of `--coverage`. */
  counters: MemoryRegion | undefined;
}

const SHT_NOBITS = 8;
/** The names under which the usual scripts set memory aside. */
const RESERVED_SECTIONS = /^\.(?:stack|heap|_user_heap_stack|stack_dummy)$/;
const FIRST_SECTIONS = ['.vectors', '.isr_vector', '.kit_stops'];
/** Where a script does not part the stack from the heap, this much between them is watched. */
const GUARD_SIZE = 256;

export const endOf = ({ start, size }: MemoryRegion): number => start + size;

export const isWithin = (region: MemoryRegion, address: number): boolean =>
  address >= region.start && address < endOf(region);

export const regionBetween = (start: number, end: number): MemoryRegion => ({
  start,
  size: Math.max(0, end - start),
});

type FindSymbol = (...names: string[]) => number | undefined;

/** A user's script may name only the top of the stack, which then gets half of the free RAM. */
function stackAndRoomOf(
  find: FindSymbol,
  segments: Segment[],
  { ram }: Board,
): Pick<Firmware, 'stack' | 'room'> {
  const top = find('__StackTop', '_estack', '__stack', '_stack_top') ?? endOf(ram);
  const ends = segments.map(({ start, memorySize }) => Number(start) + memorySize);
  const free =
    find('__kit_room_start', '__end__', 'end', '_end') ??
    Math.max(...ends.filter((end) => end <= top), Math.min(ram.start, top));
  const hasHeap = find('malloc') !== undefined;
  const share = Math.max(hasHeap ? (top - free) / 2 : 0, Math.min(2 * GUARD_SIZE, top - free));
  const limit = find('__StackLimit') ?? free + 8 * Math.floor(share / 8);
  const roomEnd = find('__kit_room_end') ?? (limit > free ? limit - GUARD_SIZE : endOf(ram));
  const namedEnd = find('__HeapLimit');
  return {
    stack: regionBetween(limit, top),
    room: regionBetween(free, namedEnd && namedEnd > free ? Math.min(namedEnd, roomEnd) : roomEnd),
  };
}

function memoryUseOf(sections: (ElfSection & { name: string })[], { flash }: Board): MemoryUse {
  const total = (some: ElfSection[]): number => some.reduce((sum, { size }) => sum + size, 0);
  const variables = sections.filter(
    ({ address, name }) => !isWithin(flash, Number(address)) && !RESERVED_SECTIONS.test(name),
  );
  return {
    flash: total(sections.filter(({ type }) => type !== SHT_NOBITS)),
    ram: total(variables),
  };
}

/** The guards and the runtime go by the tuple's map, so a user's script must agree with that. */
function requireInMap(key: 'flash' | 'ram', what: string, address: number, board: Board): void {
  if (isWithin(board[key], address)) return;
  throw new UnfitFirmware(
    `the linker script puts the ${what} at 0x${address.toString(16)}, outside the board's "${key}". Give the same memory map under "board" in kit-rt.json`,
  );
}

/** The linker keeps a table that the script does not place, but nothing would call its functions. */
function requireHooksInReach(placed: (ElfSection & { name: string })[], find: FindSymbol): void {
  for (const { name, address, size } of placed) {
    const table = /^\.((?:preinit|init|fini)_array)\b/.exec(name)?.[1];
    if (!table || size === 0) continue;
    const [start, end] = [find(`__${table}_start`), find(`__${table}_end`)];
    if (start === undefined || end === undefined) continue;
    if (isWithin(regionBetween(start, end), Number(address))) continue;
    throw new UnfitFirmware(
      `the linker script does not place ${name}, so its functions would never run. Add ".${table} : { KEEP(*(SORT_BY_INIT_PRIORITY(.${table}.*))) KEEP(*(.${table})) }" to it`,
    );
  }
}

export function readFirmware(bytes: Buffer, tuple: Tuple): Firmware {
  const board = boardOf(tuple);
  const header = readHeader(bytes);
  const sections = readSections(bytes, header);
  const defined = readSymbols(bytes, header, sections).filter(({ section }) => section !== 0);
  const symbols = new Map(defined.map((symbol) => [symbol.name, symbol]));
  const find: FindSymbol = (...names) => {
    const value = names.map((name) => symbols.get(name)).find(Boolean)?.value;
    return value === undefined ? undefined : Number(value);
  };
  const [mailbox, callHost, hostReturns, fault] = [
    'mailbox',
    'call_host',
    'host_returns',
    'fault',
  ].map((name) => {
    const address = find(`__kit_${name}`);
    if (address !== undefined) return address;
    throw new UnfitFirmware(
      `the program has no symbol __kit_${name}, which a board needs. Link it with kit-rt's runtime, and do not strip it`,
    );
  }) as [number, number, number, number];
  const all = segmentsOfFile(bytes, header);
  const segments = all.filter(({ type, memorySize }) => type === PT_LOAD && memorySize > 0);
  const placed = sections
    .filter(({ isAllocated }) => isAllocated)
    .map((section) => ({ ...section, name: sectionName(bytes, header, sections, section) }));
  const content = placed.filter(({ name }) => !FIRST_SECTIONS.includes(name));
  const counters = placed.find(({ name }) => name === COUNTERS_SECTION);
  const { stack, room } = stackAndRoomOf(find, segments, board);
  requireInMap('flash', 'code', callHost, board);
  requireInMap('ram', 'stack', endOf(stack) - 1, board);
  requireHooksInReach(placed, find);
  return {
    bytes,
    mailbox: { start: mailbox, size: Number(symbols.get('__kit_mailbox')?.size) },
    callHost,
    hostReturns: (hostReturns | (callHost & 1)) >>> 0,
    fault,
    segments,
    tls: all.find(({ type }) => type === PT_TLS),
    lowestContent: Math.min(...content.map(({ address }) => Number(address))),
    flash: board.flash,
    ram: board.ram,
    stack,
    frames: readFrames({ bytes, header, sections, symbols: defined }, tuple),
    room,
    memory: memoryUseOf(placed, board),
    counters: counters && { start: Number(counters.address), size: counters.size },
  };
}
