import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { readLoadAddresses } from '../binary/auxiliary-vector.ts';
import { readCore, type ByteSource } from '../binary/core.ts';
import { FormatError } from '../binary/cursor.ts';
import { readLinkMap, type LinkMap, type ReadMemory } from '../binary/link-map.ts';
import { readRegisters, type Registers } from '../binary/registers.ts';
import { readUnflushed, STDOUT_SYMBOLS, type StdoutSymbol } from '../binary/stdio.ts';
import { isInVdso } from '../binary/vdso.ts';
import type { Machine } from '../model/machine.ts';
import type { UnflushedOutput } from '../model/stack.ts';
import { Libraries } from './libraries.ts';
import { openLibrary, type LibraryFolders } from './library-files.ts';
import { BLOCK_SIZE, blocksOf } from './memory.ts';
import { ProgramImage, unlessMalformed } from './program-image.ts';
import { walk, type Walk, type WalkOptions } from './walk.ts';

export interface WalkSubject extends WalkOptions, LibraryFolders {
  /** The executable's path. */
  program: string;
  machine: Machine;
}

export interface CoreTask extends WalkSubject {
  coreFile: string;
  /** The program's process id. By default the program is the leader of its process group. */
  pid: number | undefined;
  /** The emulator's vDSO, which cores leave out. */
  vdso?: Uint8Array;
}

export interface CoreWalks {
  pid: number;
  /** The thread that took the signal comes first. */
  threads: { tid: number; walk: Walk }[];
  /** Whether a walk needed the vDSO and did not have it. */
  lacksVdso: boolean;
  unflushed: UnflushedOutput | undefined;
}

export interface StdoutTask extends WalkSubject {
  linkMap: LinkMap;
  /** Where the program's entry point is in memory. */
  entry: bigint | undefined;
}

/** A request to walk a live thread, with as much of its state as has been copied so far. */
export interface CopyTask extends WalkSubject {
  /** The raw registers, in the gdb stub's layout. */
  registers: Uint8Array;
  /** The same reply for each other register window. */
  windows?: Uint8Array[];
  auxiliaryVector: Uint8Array;
  linkMap: LinkMap;
  /** The copied memory, by block address. A block is null if the guest cannot read it either. */
  blocks: Map<bigint, Uint8Array | null>;
}

/** All that a walk needs of a program that is no longer there. */
export interface StackCopy {
  registers: Registers;
  /** The copied memory, by block address. */
  blocks: Map<bigint, Uint8Array>;
}

export interface CopyWalk {
  walk: Walk;
  /** Addresses of blocks that were not yet copied, and so counted as unreadable. */
  missing: bigint[];
}

let last: { file: string; program: ProgramImage } | undefined;

function load({ program: file, machine }: WalkSubject): ProgramImage {
  if (last?.file !== file) last = { file, program: new ProgramImage(readFileSync(file), machine) };
  return last.program;
}

const librariesOf = (linkMap: LinkMap, program: ProgramImage, folders: LibraryFolders): Libraries =>
  new Libraries(linkMap, (entry) => openLibrary(entry, program, folders));

/** musl's loader is its whole C library. */
const SHARED_LIBC = /(^|\/)(?:libc|ld-musl)[.-][^/]*$/;

export const prepare = (subject: WalkSubject): void => void load(subject);

/** Finds the C library's `stdout` in a process, in the program itself or else in the library. */
export function findStdout(task: StdoutTask): StdoutSymbol | undefined {
  const program = load(task);
  const { entry } = program.executable.header;
  const images = [{ image: program, bias: (task.entry ?? entry) - entry }];
  const shared = task.linkMap.entries.find(({ path }) => SHARED_LIBC.test(path));
  const opened = shared && openLibrary(shared, program, task);
  if (shared && typeof opened === 'object') images.push({ image: opened.image, bias: shared.bias });
  for (const libc of ['glibc', 'musl'] as const) {
    for (const { image, bias } of images) {
      const linked = unlessMalformed(() => image.executable.addressOf(STDOUT_SYMBOLS[libc]));
      if (linked !== undefined) return { libc, address: linked + bias };
    }
  }
  return undefined;
}

export function walkCopy(task: CopyTask): CopyWalk {
  const program = load(task);
  const { header } = program.executable;
  const missing = new Set<bigint>();
  const snapshot = {
    registers: {
      ...readRegisters(task.registers, task.machine.stub, header),
      outerWindows: task.windows?.map((one) =>
        readRegisters(one, task.machine.stub, header).values.slice(16),
      ),
    },
    ...readLoadAddresses(task.auxiliaryVector, header),
    libraries: librariesOf(task.linkMap, program, task),
    readBlock(address: bigint) {
      if (!task.blocks.has(address)) missing.add(address);
      return task.blocks.get(address) ?? undefined;
    },
  };
  return { walk: walk(program, snapshot, task), missing: [...missing] };
}

export function walkStackCopy(task: WalkSubject & StackCopy): Walk {
  const { registers, blocks } = task;
  const readBlock = (address: bigint): Uint8Array | undefined => blocks.get(address);
  return walk(load(task), { registers, entry: undefined, readBlock }, task);
}

export async function walkCore(task: CoreTask): Promise<CoreWalks> {
  const program = load(task);
  const descriptor = openSync(task.coreFile, 'r');
  try {
    const core = readCore(sourceOf(descriptor));
    const pid = task.pid ?? core.threads[0]?.group ?? 0;
    // Reject the core of a forked child, which has the case's process group and the same folder.
    if (!core.threads.some(({ tid }) => tid === pid))
      throw new FormatError('the core is of another process');
    const { entry, vdsoBase } = core;
    let lacksVdso = false;
    const readBlock = (address: bigint): Uint8Array | undefined => {
      if (!isInVdso(address, vdsoBase)) return core.read(address, BLOCK_SIZE);
      lacksVdso = !task.vdso;
      return task.vdso && blocksOf(task.vdso, vdsoBase)(address);
    };
    const read: ReadMemory = (address, length) => Promise.resolve(core.read(address, length));
    const linkMap = await readLinkMap(program.executable.bytes, core, read);
    const libraries = librariesOf(linkMap, program, task);
    const threads = core.threads.map(({ tid, registers: bytes }) => {
      const registers = readRegisters(bytes, task.machine.core ?? {}, program.executable.header);
      return {
        tid,
        walk: walk(program, { registers, entry, vdsoBase, readBlock, libraries }, task),
      };
    });
    const stdout = findStdout({ ...task, linkMap, entry });
    const unflushed =
      stdout === undefined
        ? undefined
        : { bytes: await readUnflushed(stdout, program.executable.header, read) };
    return { pid, threads, lacksVdso, unflushed };
  } finally {
    closeSync(descriptor);
  }
}

const sourceOf = (descriptor: number): ByteSource => ({
  size: fstatSync(descriptor).size,
  read(offset, length) {
    const bytes = new Uint8Array(length);
    readSync(descriptor, bytes, 0, length, offset);
    return bytes;
  },
});
