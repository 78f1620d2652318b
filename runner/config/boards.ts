import { existingFile, existingSources } from '../host/files/existing.ts';
import { UserError, withErrorPrefix } from '../model/errors.ts';
import { parseAddress, parseMemorySize } from '../model/text/units.ts';
import type { Board, MemoryRegion } from '../model/tuple.ts';
import type { BoardEntry } from './schema.ts';
import { listOf, wordsOf } from './values.ts';

const ADDRESS_SPACE = 2 ** 32;
const STACK_ALIGNMENT = 16;
/** On AVR the runtime alone takes up to 640 bytes of it. */
const LEAST_USUAL_STACK = 768;

function required<T>(key: string, value: T | undefined): T {
  if (value === undefined) throw new UserError(`"${key}" is missing. Add it.`);
  return value;
}

function regionOf(key: 'flash' | 'ram', entry: BoardEntry, base?: Board): MemoryRegion {
  const read = (part: 'start' | 'size', parse: (text: string) => number): number => {
    const written = entry[key]?.[part];
    return written === undefined
      ? required(`${key}.${part}`, base?.[key][part])
      : withErrorPrefix(`"${key}.${part}"`, () => parse(String(written)));
  };
  const region = { start: read('start', parseAddress), size: read('size', parseMemorySize) };
  if (region.start + region.size <= ADDRESS_SPACE) return region;
  throw new UserError(`"${key}" reaches beyond 32 bits of address. Lower its start or its size.`);
}

function stackSizeOf({ stack, ram: ownRam }: BoardEntry, ram: MemoryRegion, base?: Board): number {
  const usual =
    base && ownRam?.size === undefined ? base.stackSize : Math.max(ram.size / 4, LEAST_USUAL_STACK);
  const size =
    stack === undefined ? usual : withErrorPrefix('"stack"', () => parseMemorySize(String(stack)));
  if (size >= ram.size) throw new UserError('"stack" takes all of the RAM. Make it smaller.');
  return Math.ceil(size / STACK_ALIGNMENT) * STACK_ALIGNMENT;
}

function checkMultilib(folder: string): string {
  if (/^\w[\w.+-]*(?:\/\w[\w.+-]*)*$/.test(folder)) return folder;
  throw new UserError('"multilib" is no relative folder. Write it like thumb/v7-m/nofp.');
}

/** Reads a tuple's `board`. What it leaves out is taken from `base`, and paths count from `root`. */
export function readBoard(entry: BoardEntry, root: string, base?: Board): Board {
  const [flash, ram] = [regionOf('flash', entry, base), regionOf('ram', entry, base)];
  if (flash.start < ram.start + ram.size && ram.start < flash.start + flash.size)
    throw new UserError('"flash" and "ram" overlap. Check their starts and sizes.');
  const machine = required('machine', entry.machine ?? base?.machine);
  const inherited = machine === base?.machine ? base.machineOptions : [];
  const { linkerScript, startup } = entry;
  return {
    machine,
    machineOptions: [...inherited, ...wordsOf(entry.machineOptions ?? [])],
    flash,
    ram,
    stackSize: stackSizeOf(entry, ram, base),
    multilib: checkMultilib(required('multilib', entry.multilib ?? base?.multilib)),
    linkerScript:
      linkerScript && withErrorPrefix('"linkerScript"', () => existingFile(root, linkerScript)),
    startup: startup
      ? withErrorPrefix('"startup"', () => existingSources(root, listOf(startup)))
      : undefined,
  };
}
