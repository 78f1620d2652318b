import { returnTo, unreadable, UNRECOGNIZED, type Unwinder } from '../step.ts';

/**
 * Unwinds through the frame pointer, which points at a record that holds the caller's frame pointer
 * and the return address.
 */
export const byFrameRecord: Unwinder = (position, guest) => {
  const { frameRecord, framePointers, stackPointer } = guest.program.machine;
  const [framePointer = -1] = framePointers;
  const [record, top] = [position.values[framePointer], position.values[stackPointer]];
  if (!frameRecord || record === undefined || top === undefined || record < top)
    return UNRECOGNIZED;

  const slot = record + BigInt(frameRecord.returnAddress);
  const returnAddress = guest.memory.word(slot);
  if (returnAddress === undefined) return unreadable(slot);
  const values = position.values.slice();
  values[framePointer] = guest.memory.word(record + BigInt(frameRecord.savedPointer));
  values[stackPointer] = record + BigInt(frameRecord.size ?? frameRecord.minimumSize ?? 0);
  const step = returnTo(returnAddress, values, guest);
  if (step.kind === 'caller') step.position.isStackVague = frameRecord.size === undefined;
  return step;
};

/** Unwinds where the top of the stack holds the caller's stack pointer, as on POWER and IBM Z. */
export const byBackChain: Unwinder = (position, guest) => {
  const { backChain, stackPointer } = guest.program.machine;
  const top = position.values[stackPointer];
  if (!backChain || top === undefined) return UNRECOGNIZED;
  const caller = guest.memory.word(top);
  if (caller === undefined) return unreadable(top);
  if (caller === 0n) return UNRECOGNIZED;

  const slot = caller + BigInt(backChain.returnAddress);
  const returnAddress = guest.memory.word(slot);
  if (returnAddress === undefined) return unreadable(slot);
  return returnTo(returnAddress, position.values.with(stackPointer, caller), guest);
};
