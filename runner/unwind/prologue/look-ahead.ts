// Follows code forwards as far as its first calls, to learn what it does with the return address.
import type { Cursor } from '../../binary/cursor.ts';
import type { Machine } from '../../model/machine.ts';
import type { InstructionSet } from './instruction-sets.ts';
import { afterEffects, entryState, stackOffsetOf, type FrameState } from './state.ts';

/** A stretch of code with no symbols. Offsets count from the start of the cursor's bytes. */
export interface UnnamedCode {
  cursor: Cursor;
  size: number;
  instructionSet: InstructionSet;
  machine: Machine;
}

/** What becomes of the value that the link register has at some instruction. */
export interface LinkFate {
  isSaved: boolean;
  /** If the value serves as the return address, this much stack is released before it does. */
  releasedBytes?: number;
}

interface ReachedInstruction {
  offset: number;
  before: FrameState;
  after: FrameState;
  /** Whether it returns, or jumps to a function outside the stretch. */
  leaves: boolean;
}

export function linkFateAt(code: UnnamedCode, from: number): LinkFate {
  const { stackPointer, linkRegister = -1 } = code.machine;
  const fate: LinkFate = { isSaved: false };
  for (const { before, after, leaves } of reachedWithoutCall(code, from)) {
    if (before.values.get(linkRegister)?.base !== 'link') continue;
    fate.isSaved ||= after.slots.has(linkRegister);
    // On MIPS, a return can release the stack in its delay slot.
    if (leaves) fate.releasedBytes ??= stackOffsetOf(after, stackPointer);
  }
  return fate;
}

/** Gives the state in which the code at `from` reaches `to`, if it can do so with no call. */
export function stateOnReaching(
  code: UnnamedCode,
  from: number,
  to: number,
): FrameState | undefined {
  for (const { offset, before } of reachedWithoutCall(code, from)) {
    if (offset === to) return before;
  }
  return undefined;
}

function* reachedWithoutCall(
  { cursor, size, instructionSet, machine }: UnnamedCode,
  from: number,
): Generator<ReachedInstruction> {
  const decode = instructionSet.newDecoder();
  const isInside = (offset: number): boolean => offset >= 0 && offset < size;
  const seen = new Set<number>();
  const reachable: [number, FrameState][] = [[from, entryState(machine)]];
  for (let next; (next = reachable.pop());) {
    const [offset, before] = next;
    if (!isInside(offset) || seen.has(offset)) continue;
    seen.add(offset);
    cursor.offset = offset;
    const { effects = [], jump, flow, isConditional, isReturn = false } = decode(cursor);
    const after = afterEffects(before, effects, machine);
    if (jump !== undefined) reachable.push([offset + jump, after]);
    if (isConditional || !flow) reachable.push([cursor.offset, isConditional ? before : after]);
    yield { offset, before, after, leaves: isReturn || !isInside(offset + (jump ?? 0)) };
  }
}
