// A chip forgives these accesses in silence. Watchpoints catch them on every board alike, at the very
// instruction, and leave the MPU and the PMP to the code under test.
import type { MemoryRegion } from '../../model/tuple.ts';
import { endOf, regionBetween, type Firmware } from './firmware.ts';
import type { Processor } from './processors/processor.ts';
import { toHex } from './stub.ts';

export interface Guard extends MemoryRegion {
  kind: 'null' | 'stack' | 'flash' | 'no-memory' | 'past-flash' | 'past-ram' | 'seal';
  access: 'read' | 'write' | 'either';
}

const NULL_PAGE = 4096;
/** Where a user's script puts code straight after the vector table, only the table's core is watched. */
const CORE_VECTORS = 64;
/** A frame larger than this could step over the guard, but it would fit on no board. */
const LARGEST_STACK_GUARD = 16 * 2 ** 20;
const LEAST_STACK_GUARD = 64;
/** Further from flash and RAM, a chip may have memory or devices that the tuple's map does not name. */
const PAST_THE_END = 16 * 2 ** 20;
const ADDRESS_SPACE = 2 ** 32;

const WATCHPOINT_TYPES = { write: 2, read: 3, either: 4 };
const ACCESSES: Record<string, Guard['access']> = { '': 'write', r: 'read', a: 'either' };

export function stackGuardOf(
  { stack, room, segments, flash }: Firmware,
  { dataOffset, registersEnd }: Processor,
): MemoryRegion {
  const taken = [
    ...segments.map(({ start, memorySize }) => Number(start) + memorySize),
    endOf(room),
    endOf(flash),
  ];
  const floor = Math.max(
    Math.min(dataOffset + registersEnd, stack.start),
    stack.start - LARGEST_STACK_GUARD,
    ...taken.filter((end) => end <= stack.start),
  );
  // With no free memory below it, the stack gives up its own last bytes.
  return regionBetween(floor, Math.max(stack.start, floor + LEAST_STACK_GUARD));
}

/** qemu's machine may have more memory than the board, or show the same again at the next address. */
function regionPast(memory: MemoryRegion, used: MemoryRegion[]): MemoryRegion {
  const start = endOf(memory);
  const later = used.filter((region) => endOf(region) > start).map((region) => region.start);
  return regionBetween(start, Math.min(start + PAST_THE_END, ADDRESS_SPACE - NULL_PAGE, ...later));
}

export function guardsOf(firmware: Firmware, processor: Processor): Guard[] {
  const { dataOffset, pointerSize } = processor;
  const stack: Guard = { ...stackGuardOf(firmware, processor), kind: 'stack', access: 'either' };
  // qemu watches pointers as the program has them, and one to flash may have the same value.
  if (dataOffset > 0) {
    // A stack pointer that passes zero comes back above RAM.
    const above = regionBetween(endOf(firmware.ram) - dataOffset, 256 ** pointerSize);
    const guards: Guard[] = [
      { ...stack, start: stack.start - dataOffset, access: 'write' },
      { ...above, kind: 'no-memory', access: 'write' },
    ];
    return guards.filter((guard) => guard.size > 0);
  }
  const { flash, ram, segments } = firmware;
  const loaded = segments.flatMap(({ start, memorySize, loadAddress, size }) => [
    { start: Number(start), size: memorySize },
    { start: Number(loadAddress), size },
  ]);
  const used = [flash, ram, stack, firmware.stack, firmware.room, ...loaded];
  const size = Math.max(CORE_VECTORS, Math.min(NULL_PAGE, firmware.lowestContent));
  const guards: Guard[] = [
    { start: 0, size, kind: 'null', access: 'read' },
    { start: 0, size, kind: 'null', access: 'write' },
    // qemu refuses a watchpoint that reaches the very last address.
    {
      ...regionBetween(ADDRESS_SPACE - NULL_PAGE, ADDRESS_SPACE - 1),
      kind: 'null',
      access: 'either',
    },
    stack,
    { ...regionPast(flash, used), kind: 'past-flash', access: 'either' },
    { ...regionPast(ram, used), kind: 'past-ram', access: 'either' },
    { ...regionBetween(Math.max(size, flash.start), endOf(flash)), kind: 'flash', access: 'write' },
  ];
  return guards.filter((guard) => guard.size > 0);
}

/** The packet that sets the guard's watchpoint. With `z` for its first letter, it removes it. */
export const watchpointPacket = ({ access, start, size }: Guard): string =>
  `Z${WATCHPOINT_TYPES[access]},${toHex(start)},${toHex(size)}`;

export const breakpointPacket = (symbol: number): string => `Z1,${toHex(symbol - (symbol % 2))},2`;

/** qemu names the watchpoint that has stopped the machine by its kind and its first address. */
export function guardThatStopped(stop: string, guards: Guard[]): Guard | undefined {
  const [, letter = '', address] = /\b([ra]?)watch:([\da-f]+);/.exec(stop) ?? [];
  if (address === undefined) return undefined;
  return guards.find(
    ({ start, access }) => start === parseInt(address, 16) && access === ACCESSES[letter],
  );
}
