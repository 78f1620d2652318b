import {
  linkedAddress,
  returnTo,
  startsWith,
  UNRECOGNIZED,
  type Guest,
  type Position,
  type Unwinder,
} from '../step.ts';

/**
 * Unwinds a function that was interrupted without a frame, or a call to an address with no code. In
 * both cases the return address is still where the call put it.
 */
export const byFreshCall: Unwinder = (position, guest) => {
  if (!position.isInterrupted || hasFrame(position, guest)) return UNRECOGNIZED;
  const { program, memory, bias } = guest;
  const { linkRegister, stackPointer } = program.machine;
  const values = position.values.slice();
  const top = values[stackPointer] ?? 0n;
  const returnAddress = linkRegister === undefined ? memory.word(top) : values[linkRegister];
  if (linkRegister === undefined) {
    values[stackPointer] = top + BigInt(program.executable.header.wordSize);
  }
  const caller = program.functionAt(
    ((returnAddress ?? 0n) & program.executable.codeMask) - bias - 1n,
  );
  // Once a function has made a call, the link register points back into that same function.
  const isStale = caller === program.functionAt(linkedAddress(position, guest));
  if (returnAddress === undefined || !caller || isStale) return UNRECOGNIZED;
  return returnTo(returnAddress, values, guest);
};

function hasFrame(position: Position, guest: Guest): boolean {
  const { program, memory } = guest;
  const { frameRecord, framePointers, linkRegister } = program.machine;
  const address = linkedAddress(position, guest);
  const symbol = program.functionAt(address);
  if (!frameRecord || !symbol || address === symbol.start) return false;
  if (linkRegister === undefined) {
    return startsWith(program.executable.codeFrom(symbol.start), frameRecord.setUp ?? '');
  }
  const record = position.values[framePointers[0] ?? -1] ?? 0n;
  return memory.word(record + BigInt(frameRecord.returnAddress)) === position.values[linkRegister];
}
