import {
  placeOf,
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
  const { program, memory } = guest;
  const { linkRegister, stackPointer } = program.machine;
  const values = position.values.slice();
  const top = values[stackPointer] ?? 0n;
  const returnAddress = linkRegister === undefined ? memory.word(top) : values[linkRegister];
  if (linkRegister === undefined) {
    values[stackPointer] = top + BigInt(program.executable.header.wordSize);
  }
  if (returnAddress === undefined) return UNRECOGNIZED;
  const { image, address } = guest.placeAt((returnAddress & program.executable.codeMask) - 1n);
  const caller = image.functionAt(address);
  const own = placeOf(position, guest);
  // Once a function has made a call, the link register points back into that same function.
  const isStale = caller !== undefined && caller === own.image.functionAt(own.address);
  const isInCode = image.executable.isDynamic ? image.executable.isCode(address) : caller;
  return isInCode && !isStale ? returnTo(returnAddress, values, guest) : UNRECOGNIZED;
};

function hasFrame(position: Position, guest: Guest): boolean {
  const { program, memory } = guest;
  const { frameRecord, framePointers, linkRegister } = program.machine;
  const { image, address } = placeOf(position, guest);
  const symbol = image.functionAt(address);
  if (!frameRecord || !symbol || address === symbol.start) return false;
  if (linkRegister === undefined) {
    return startsWith(image.executable.codeFrom(symbol.start), frameRecord.setUp ?? '');
  }
  const record = position.values[framePointers[0] ?? -1] ?? 0n;
  return memory.word(record + BigInt(frameRecord.returnAddress)) === position.values[linkRegister];
}
