import { collectRegisters } from '../../../binary/registers.ts';
import type { RegisterLayout } from '../../../model/machine.ts';
import {
  startsWith,
  unreadable,
  UNRECOGNIZED,
  type Guest,
  type Position,
  type Unwinder,
} from '../step.ts';

export function findSignalFrame(pc: bigint, guest: Guest): RegisterLayout | undefined {
  const { image, address } = guest.placeAt(pc);
  return image.machine.signalFrames.find(({ code }) => {
    const linked = image.executable.codeFrom(address);
    // The signal return code is in a page that the emulator maps, unless the C library supplies it.
    return startsWith(linked.length > 0 ? linked : guest.memory.bytes(pc, code.length / 2), code);
  })?.registers;
}

export const bySignalFrame: Unwinder = (position, guest) => {
  const { machine, executable } = guest.program;
  const layout = guest.signalFrameAt(position.pc);
  const top = position.values[machine.stackPointer];
  if (!layout || top === undefined) return UNRECOGNIZED;
  const wordAt = (offset: number): bigint | undefined => guest.memory.word(top + BigInt(offset));
  const registers = collectRegisters(layout, executable.header.wordSize, wordAt);
  if (registers.values[machine.stackPointer] === undefined) return unreadable(top);
  const interrupted: Position = { ...registers, isInterrupted: true };
  return { kind: 'caller', position: interrupted };
};
