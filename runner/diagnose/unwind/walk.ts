import type { Registers } from '../../binary/registers.ts';
import { faultCauseOf, isInSyscall, type FaultCause } from './fault-cause.ts';
import { Memory, type ReadBlock } from './memory.ts';
import { perAddress, type ProgramImage } from './program-image.ts';
import {
  hex,
  linkedAddress,
  type Guest,
  type Position,
  type Unwinder,
  type UnwindStep,
} from './step.ts';
import { byBackChain, byFrameRecord } from './unwinders/frame-pointer.ts';
import { byFreshCall } from './unwinders/leaf.ts';
import { byArmIndex, byDwarf, byPrologue, byPrologueIfInterrupted } from './unwinders/rows.ts';
import { bySignalFrame, findSignalFrame } from './unwinders/signal.ts';

export interface RawFrame {
  pc: bigint;
  /**
   * The link-time address to look up in the debug information, or undefined outside the program.
   */
  lookup: bigint | undefined;
  symbol: string | null;
  offset: number;
}

export interface Walk {
  frames: RawFrame[];
  omitted: number;
  /** `completed`, or why the walk ended early. */
  stop: string;
  faultCause: FaultCause | undefined;
  /** Whether the thread is in a system call, which means that its stack was not changing. */
  isInSyscall: boolean;
}

export interface WalkOptions {
  maxFrames: number;
  /** Whether the case died of a memory fault. If so, the walk looks for a `faultCause`. */
  hasFaulted?: boolean;
}

export const COMPLETED = 'completed';

/** The unwinders are tried in this order for every frame, so one walk can use several of them. */
const UNWINDERS: Unwinder[] = [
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
/**
 * The functions in which glibc and the runtime start a thread. A walk ends at them, because their
 * callers are only assembly with no frame.
 */
const THREAD_ENTRY = /^(__libc_start_main|start_thread|clone|__kit_run_(main|thread))$/;

/** Walks one thread's stack from its registers and the guest's memory alone. */
export function walk(
  program: ProgramImage,
  snapshot: { registers: Registers; entry: bigint | undefined; readBlock: ReadBlock },
  { maxFrames, hasFaulted }: WalkOptions,
): Walk {
  const { header } = program.executable;
  const guest: Guest = {
    program,
    memory: new Memory(snapshot.readBlock, header),
    bias: (snapshot.entry ?? header.entry) - header.entry,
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
    faultCause: hasFaulted
      ? faultCauseOf(top, guest, { depth, isComplete: stop === COMPLETED })
      : undefined,
    isInSyscall: isInSyscall(top, guest),
  };
}

interface Climb {
  frames: RawFrame[];
  depth: number;
  stop: string;
  /** The depth of the outermost `main` or `test_main`. */
  entryDepth?: number;
}

function climb(top: Position, guest: Guest, maxFrames: number): Climb {
  const { program } = guest;
  const start = program.functionAt(program.executable.header.entry & program.executable.codeMask);
  const stackOf = ({ values }: Position): bigint => values[program.machine.stackPointer] ?? 0n;
  const result: Climb = { frames: [], depth: 0, stop: COMPLETED };
  const stopped = (stop: string): Climb => ({ ...result, stop });
  let switches = 0;
  for (let position = top; result.depth < MAX_DEPTH;) {
    const symbol = program.functionAt(linkedAddress(position, guest));
    if (result.depth++ < maxFrames) result.frames.push(describe(position, guest));
    if (symbol && CASE_ENTRIES.includes(symbol.name)) result.entryDepth = result.depth;
    if (symbol && (symbol === start || (position !== top && THREAD_ENTRY.test(symbol.name))))
      return result;

    const step = firstStep(position, guest);
    if (step.kind === 'completed') return result;
    if (step.kind === 'aborted') return stopped(step.reason);
    if (step.kind === 'unrecognized')
      return stopped(`no way to find the caller of ${hex(position.pc)}`);
    const caller = step.position;
    if (!caller.isInterrupted && !isReturnAddress(caller, guest)) {
      return stopped(`the return address ${hex(caller.pc)} is not in the program's code`);
    }
    // Only a function that was interrupted can have no frame of its own.
    const advances = stackOf(caller) >= stackOf(position) + (position.isInterrupted ? 0n : 1n);
    if (!advances && !(caller.isInterrupted && switches++ < MAX_STACK_SWITCHES)) {
      return stopped('the chain of frames does not advance');
    }
    position = caller;
  }
  return stopped(`the stack is over ${MAX_DEPTH} frames deep`);
}

function firstStep(position: Position, guest: Guest): UnwindStep {
  for (const unwinder of UNWINDERS) {
    const step = unwinder(position, guest);
    if (step.kind !== 'unrecognized') return step;
  }
  return { kind: 'unrecognized' };
}

const isReturnAddress = (position: Position, guest: Guest): boolean =>
  guest.program.executable.isCode(linkedAddress(position, guest)) ||
  guest.signalFrameAt(position.pc) !== undefined;

function describe(position: Position, guest: Guest): RawFrame {
  const { pc } = position;
  if (guest.signalFrameAt(pc))
    return { pc, lookup: undefined, symbol: '<signal handler called>', offset: 0 };
  const address = linkedAddress(position, guest);
  const symbol = guest.program.functionAt(address);
  return {
    pc,
    lookup: guest.program.executable.isCode(address) ? address : undefined,
    symbol: symbol?.name ?? null,
    offset: symbol ? Number(pc - guest.bias - symbol.start) : 0,
  };
}
