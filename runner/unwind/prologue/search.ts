// Reads code that has neither a symbol nor unwind tables, so that the start of its function is
// unknown. Much of Debian's stripped libc.so.6 is like that on RISC-V, MIPS and 32-bit Arm.
import { Cursor } from '../../binary/cursor.ts';
import type { Executable } from '../../binary/executable.ts';
import type { Machine } from '../../model/machine.ts';
import { instructionSetAt } from './instruction-sets.ts';
import type { Decoder, Effect } from './instruction.ts';
import { linkFateAt, stateOnReaching, type LinkFate, type UnnamedCode } from './look-ahead.ts';
import { stackOffsetOf } from './state.ts';
import { follow, readingAt, type PrologueReading } from './trace.ts';

/** A prologue is looked for this many bytes before an address, and code is traced as far after. */
const REACH = 1n << 15n;
/** A function has at most this many prologues, one for each path that needs a frame. */
const MAX_PROLOGUES = 4;
/** The most bytes of a prologue that come before the instruction that opens the frame. */
const MAX_PRELUDE = 32;

interface Prologue {
  start: number;
  /** The offset of the instruction that makes room for the return address. */
  opening: number;
}

/**
 * Works out the unwind rules at `address`, from the nearest prologue before it that leads there.
 * `isInterrupted` says that the address need not be in a call, so that there may be no frame.
 */
export function searchPrologue(
  executable: Executable,
  machine: Machine,
  address: bigint,
  isInterrupted: boolean,
): PrologueReading | undefined {
  const instructionSet = instructionSetAt(executable, machine, address);
  const range = instructionSet && executable.unnamedCodeAround(address);
  if (!instructionSet || !range) return undefined;
  const start = range.start > address - REACH ? range.start : (address - REACH) & ~3n;
  const end = range.end < address + REACH ? range.end : address + REACH;
  const size = Number(end - start);
  // Data at the very end may look like half of an instruction, so a decoder gets a word more.
  const cursor = new Cursor(executable.codeFrom(start).subarray(0, size + 4), executable.header);
  const code = { cursor, size, instructionSet, machine };
  const offset = Number(address - start - (address % BigInt(instructionSet.alignment)));

  const fate: LinkFate = isInterrupted ? linkFateAt(code, offset) : { isSaved: false };
  if (fate.releasedBytes !== undefined) return withoutSavedLink(fate.releasedBytes, machine);
  let nearest: PrologueReading | undefined;
  for (const prologue of prologuesBefore(code, offset)) {
    const trace = follow(cursor, size, decoderWithin(code, prologue), machine, prologue.start);
    const reading = readingAt(trace, offset, machine);
    const hasSavedLink = reading?.row.rules.has(machine.linkRegister ?? -1);
    // Code that is yet to save its return address is in or before its own prologue.
    if (reading?.isExact && hasSavedLink !== fate.isSaved) return reading;
    nearest ??= reading && { ...reading, isExact: false };
  }
  return fate.isSaved ? withoutSavedLink(0, machine) : nearest;
}

function withoutSavedLink(frameSize: number, machine: Machine): PrologueReading {
  const frameAddress = { register: machine.stackPointer, offset: BigInt(frameSize) };
  const row = { frameAddress, rules: new Map(), returnRegister: machine.linkRegister ?? -1 };
  return { row, isExact: true };
}

/**
 * Makes a decoder that ends a path at any other prologue. A path would otherwise run on into the
 * next function, after a tail call or a call that never returns.
 */
function decoderWithin(code: UnnamedCode, { opening }: Prologue): Decoder {
  const decode = code.instructionSet.newDecoder();
  return (cursor) => {
    const { offset } = cursor;
    const isForeign = offset !== opening && opensFrame(code, offset);
    cursor.offset = offset;
    const instruction = decode(cursor);
    return isForeign ? { flow: 'away' } : instruction;
  };
}

/** Yields the last few prologues that open a frame at or before `last`, the nearest first. */
function* prologuesBefore(code: UnnamedCode, last: number): Generator<Prologue> {
  const { alignment } = code.instructionSet;
  for (let opening = last, count = 0; opening >= 0 && count < MAX_PROLOGUES; opening -= alignment) {
    if (!opensFrame(code, opening)) continue;
    let start = opening;
    for (let at = opening - alignment; at >= Math.max(0, opening - MAX_PRELUDE); at -= alignment) {
      if (isPrelude(code, at, start)) start = at;
    }
    count++;
    yield { start, opening };
  }
}

const opensFrame = (code: UnnamedCode, offset: number): boolean =>
  hasEffects(code, offset, code.instructionSet.mayOpenFrame) && linkFateAt(code, offset).isSaved;

/** Whether the instruction at `offset` belongs to the prologue that goes on at `rest`. */
function isPrelude(code: UnnamedCode, offset: number, rest: number): boolean {
  if (!hasEffects(code, offset, code.instructionSet.mayBePrelude)) return false;
  const state = stateOnReaching(code, offset, rest);
  return state?.slots.size === 0 && (stackOffsetOf(state, code.machine.stackPointer) ?? 1) <= 0;
}

/** Whether an unconditional instruction starts at `offset`, and its effects pass a test. */
function hasEffects(
  { cursor, instructionSet }: UnnamedCode,
  offset: number,
  passes: (effects: Effect[]) => boolean,
): boolean {
  cursor.offset = offset;
  const { effects = [], isConditional } = instructionSet.newDecoder()(cursor);
  return !isConditional && passes(effects) && instructionSet.isBoundary(cursor, offset);
}
