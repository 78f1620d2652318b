import { collectRegisters } from '../../binary/registers.ts';
import type { RegisterLayout } from '../../model/machine.ts';
import {
  startsWith,
  unreadable,
  UNRECOGNIZED,
  type Guest,
  type Position,
  type Unwinder,
} from '../step.ts';

export function findSignalFrame(pc: bigint, guest: Guest): RegisterLayout[] | undefined {
  const { image, address } = guest.placeAt(pc);
  const frames = image.machine.signalFrames.filter(({ code }) => {
    const linked = image.executable.codeFrom(address);
    // The signal return code is in a page that the emulator maps, unless the C library supplies it.
    return startsWith(linked.length > 0 ? linked : guest.memory.bytes(pc, code.length / 2), code);
  });
  return frames.length > 0 ? frames.map(({ registers }) => registers) : undefined;
}

export const bySignalFrame: Unwinder = (position, guest) => {
  const { machine, executable } = guest.program;
  const layouts = guest.signalFrameAt(position.pc);
  const top = position.values[machine.stackPointer];
  if (!layouts || top === undefined) return UNRECOGNIZED;
  const wordAt = (offset: number): bigint | undefined => guest.memory.word(top + BigInt(offset));
  const readings = layouts.map((one) => collectRegisters(one, executable.header.wordSize, wordAt));
  // POWER's layout depends on qemu's version. In the right one, the saved stack pointer is the back chain.
  const registers =
    readings.find(({ values }) => values[machine.stackPointer] === wordAt(0)) ?? readings[0];
  if (registers?.values[machine.stackPointer] === undefined) return unreadable(top);
  const interrupted: Position = { ...registers, isInterrupted: true };
  return { kind: 'caller', position: interrupted };
};
