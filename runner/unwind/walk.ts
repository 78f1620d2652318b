import type { Registers } from '../binary/registers.ts';
import { faultCauseOf, isInSyscall, type FaultSignal } from './fault-cause.ts';
import type { Libraries } from './libraries.ts';
import { Memory, type ReadBlock } from './memory.ts';
import { isLibraryClone, isLoaderEntry, isThreadEntry } from './outermost.ts';
import { placeFinder } from './places.ts';
import { perAddress, type ProgramImage } from './program-image.ts';
import { hex, placeOf, type Guest, type Position, type Unwinder, type UnwindStep } from './step.ts';
import {
  byExceptionFrame,
  correctForTrap,
  EXCEPTION_FRAME,
  isExceptionFrame,
} from './unwinders/exception.ts';
import { byBackChain, byFrameRecord } from './unwinders/frame-pointer.ts';
import { byFreshCall } from './unwinders/leaf.ts';
import { byRegisterWindow } from './unwinders/register-window.ts';
import { byArmIndex, byDwarf, byPrologue, byPrologueIfInterrupted } from './unwinders/rows.ts';
import { bySignalFrame, findSignalFrame } from './unwinders/signal.ts';
import { leaveVdso } from './unwinders/vdso.ts';

export interface RawFrame {
  pc: bigint;
  /** The link-time address to look up in the debug information, if the code is known. */
  lookup: bigint | undefined;
  /** The shared library that holds the code. `file` is its path on the host, if it can be used. */
  library?: { name: string; file: string | undefined; bias: bigint };
  symbol: string | null;
  offset: number;
}

export interface Walk {
  frames: RawFrame[];
  omitted: number;
  /** `completed`, or why the walk ended early. */
  stop: string;
  faultCause: string | undefined;
  /** Whether the thread is in a system call, which means that its stack was not changing. */
  isInSyscall: boolean;
}

export interface WalkOptions {
  maxFrames: number;
  /** Set if the case died of a memory fault. The walk then looks for a `faultCause`. */
  faultSignal?: FaultSignal;
}

export const COMPLETED = 'completed';

/** The unwinders are tried in this order for every frame, so one walk can use several of them. */
const UNWINDERS: Unwinder[] = [
  byExceptionFrame,
  byRegisterWindow,
  bySignalFrame,
  byPrologueIfInterrupted,
  byDwarf,
  byArmIndex,
  byPrologue,
  byFreshCall,
  byFrameRecord,
  byBackChain,
];

/**
 * A walk may move down the stack only when it leaves a signal handler, which can have a stack of
 * its own. This limits how often that may happen.
 */
const MAX_STACK_SWITCHES = 16;
const MAX_DEPTH = 4_000_000;
const CASE_ENTRIES = ['test_main', 'main'];

/** A thread's registers, and the state of its process. */
export interface ThreadSnapshot {
  registers: Registers;
  /** Where the program's entry point is in memory. */
  entry: bigint | undefined;
  vdsoBase?: bigint;
  readBlock: ReadBlock;
  libraries?: Libraries;
}

/** Walks one thread's stack from its registers and the guest's memory alone. */
export function walk(
  program: ProgramImage,
  snapshot: ThreadSnapshot,
  { maxFrames, faultSignal }: WalkOptions,
): Walk {
  const { header } = program.executable;
  const bias = (snapshot.entry ?? header.entry) - header.entry;
  const guest: Guest = {
    program,
    memory: new Memory(snapshot.readBlock, header),
    placeAt: placeFinder(program, bias, snapshot.libraries),
    vdsoBase: snapshot.vdsoBase,
    linkMapDamage: snapshot.libraries?.damage,
    signalFrameAt: perAddress((pc) => findSignalFrame(pc, guest)),
  };
  const top: Position = { ...snapshot.registers, isInterrupted: true };
  const { frames, depth, stop, entryDepth } = climb(top, guest, maxFrames);
  // Hide the start-up code that calls the case's entry point, as it is the same in every stack.
  const shown = stop === COMPLETED ? (entryDepth ?? depth) : depth;
  return {
    frames: frames.slice(0, shown),
    omitted: Math.max(0, shown - maxFrames),
    stop,
    faultCause:
      faultSignal &&
      faultCauseOf(faultSignal, top, guest, { depth, isComplete: stop === COMPLETED }),
    isInSyscall: isInSyscall(top, guest),
  };
}

interface Climb {
  frames: RawFrame[];
  depth: number;
  stop: string;
  /** The depth of the outermost `main` or `test_main`, or of the function that starts a thread. */
  entryDepth?: number;
}

function climb(top: Position, guest: Guest, maxFrames: number): Climb {
  const { program } = guest;
  const start = program.functionAt(program.executable.header.entry & program.executable.codeMask);
  const stackOf = ({ values }: Position): bigint => values[program.machine.stackPointer] ?? 0n;
  const result: Climb = { frames: [], depth: 0, stop: COMPLETED };
  const stopped = (stop: string): Climb => ({ ...result, stop });
  let switches = 0;
  for (let position = leaveVdso(top, guest); result.depth < MAX_DEPTH;) {
    const place = placeOf(position, guest);
    const symbol = place.image.functionAt(place.address);
    if (result.depth++ < maxFrames) result.frames.push(describe(position, guest));
    if (symbol && CASE_ENTRIES.includes(symbol.name)) result.entryDepth = result.depth;
    const isCaller = position !== top;
    if (isCaller && isLibraryClone(place)) return withoutClone(result);
    if (symbol && symbol === start) return result;
    if (isCaller && (isThreadEntry(place) || isLoaderEntry(place))) return result;
    const obstacle = whyCodeIsUnknown(position, guest);
    if (obstacle) return stopped(obstacle);

    const step = firstStep(position, guest);
    if (step.kind === 'completed')
      return isCaller && place.library && !symbol ? withoutClone(result) : result;
    if (step.kind === 'aborted') return stopped(step.reason);
    if (step.kind === 'unrecognized')
      return stopped(`no way to find the caller of ${hex(position.pc)}`);
    const caller = step.position;
    if (!caller.isInterrupted && !isKnownCode(caller, guest)) {
      const where = guest.linkMapDamage
        ? `known code, and ${guest.linkMapDamage}`
        : "the program's code";
      return stopped(`the return address ${hex(caller.pc)} is not in ${where}`);
    }
    // Only a function that was interrupted can have no frame of its own.
    const advances = stackOf(caller) >= stackOf(position) + (position.isInterrupted ? 0n : 1n);
    if (!advances && !(caller.isInterrupted && switches++ < MAX_STACK_SWITCHES)) {
      return stopped('the chain of frames does not advance');
    }
    position = leaveVdso(caller, guest);
  }
  return stopped(`the stack is over ${MAX_DEPTH} frames deep`);
}

/**
 * A stripped C library has no symbol for `start_thread`, so a walk goes on to the assembly that
 * calls it. This hides that last frame, which the stacks of static programs do not have either.
 */
const withoutClone = (result: Climb): Climb => ({ entryDepth: result.depth - 1, ...result });

/** Says why a frame may be in a library that cannot be read, where any unwinder would be guessing. */
function whyCodeIsUnknown(position: Position, guest: Guest): string | undefined {
  const { library } = placeOf(position, guest);
  if (typeof library?.opened === 'string') return library.opened;
  if (!guest.linkMapDamage || position.pc === 0n || isKnownCode(position, guest)) return undefined;
  return `${hex(position.pc)} is not in known code, and ${guest.linkMapDamage}`;
}

function firstStep(position: Position, guest: Guest): UnwindStep {
  for (const unwinder of UNWINDERS) {
    const step = unwinder(position, guest);
    if (step.kind !== 'unrecognized') return correctForTrap(step, position, guest);
  }
  return { kind: 'unrecognized' };
}

function isKnownCode(position: Position, guest: Guest): boolean {
  const { image, address, library } = placeOf(position, guest);
  return (
    library !== undefined ||
    image.executable.isCode(address) ||
    isExceptionFrame(position.pc, guest) ||
    guest.signalFrameAt(position.pc) !== undefined
  );
}

function describe(position: Position, guest: Guest): RawFrame {
  const { pc, isInterrupted } = position;
  if (isExceptionFrame(pc, guest))
    return { pc, lookup: undefined, symbol: EXCEPTION_FRAME, offset: 0 };
  if (guest.signalFrameAt(pc))
    return { pc, lookup: undefined, symbol: '<signal handler called>', offset: 0 };
  const { image, address, library } = placeOf(position, guest);
  const symbol = image.functionAt(address);
  const file = typeof library?.opened === 'object' ? library.opened.file : undefined;
  return {
    pc,
    lookup: image.executable.isCode(address) ? address : undefined,
    symbol: symbol?.name ?? null,
    offset: symbol ? Number(address - symbol.start) + (isInterrupted ? 0 : 1) : 0,
    ...(library ? { library: { name: library.name, file, bias: library.bias } } : {}),
  };
}
