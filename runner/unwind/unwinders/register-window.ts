// Unwinds on SPARC, where each function has a window of registers that is written to its stack only
// when the processor runs out of them.
import { collectRegisters } from '../../binary/registers.ts';
import {
  placeOf,
  unreadable,
  UNRECOGNIZED,
  type Guest,
  type Position,
  type Unwinder,
} from '../step.ts';

/** The first of the eight registers of each kind. A function's `in`s are its caller's `out`s. */
const [OUTS, LOCALS, INS] = [8, 16, 24];
const [STACK_POINTER, FRAME_POINTER] = [OUTS + 6, INS + 6];
const [CALL_ADDRESS, OWN_CALL_ADDRESS] = [OUTS + 7, INS + 7];
/** A return skips the call, and the instruction after it. */
const CALL_BYTES = 8n;

const isSave = (instruction: number): boolean => (instruction & 0xc1f80000) >>> 0 === 0x81e00000;

/** A leaf works in its caller's window, and so does any function until its `save`. */
function hasWindow(position: Position, guest: Guest): boolean {
  if (!position.isInterrupted) return true;
  const { image, address } = placeOf(position, guest);
  if (!image.executable.isCode(address)) return false;
  const start = image.functionAt(address)?.start;
  if (start === undefined) {
    const frameAddress = image.dwarfRow(address)?.frameAddress;
    return (
      !frameAddress || !('register' in frameAddress) || frameAddress.register !== STACK_POINTER
    );
  }
  const code = Buffer.from(image.executable.codeFrom(start).subarray(0, Number(address - start)));
  for (let at = 0; at + 4 <= code.length; at += 4) if (isSave(code.readUInt32BE(at))) return true;
  return false;
}

export const byRegisterWindow: Unwinder = (position, guest) => {
  const { registerWindows } = guest.program.machine;
  if (!registerWindows) return UNRECOGNIZED;
  const { values, outerWindows } = position;
  const wordAt = (base: bigint | undefined, offset: number): bigint | undefined =>
    guest.memory.word((base ?? 0n) + BigInt(registerWindows.stackBias + offset));

  const [signalLayout] = guest.signalFrameAt(position.pc) ?? [];
  if (signalLayout) {
    // The code that a handler returns to still has the window of the function that was interrupted.
    const saved = collectRegisters(signalLayout, 8, (at) => wordAt(values[STACK_POINTER], at));
    const all = [...saved.values, ...values.slice(LOCALS)];
    return {
      kind: 'caller',
      position: { pc: saved.pc, values: all, outerWindows, isInterrupted: true },
    };
  }
  if (!hasWindow(position, guest)) {
    const pc = (values[CALL_ADDRESS] ?? 0n) + CALL_BYTES;
    return { kind: 'caller', position: { ...position, pc, isInterrupted: false } };
  }

  const top = values[FRAME_POINTER] ?? 0n;
  if (top === 0n) return { kind: 'completed' };
  if (!outerWindows)
    return {
      kind: 'aborted',
      reason: 'the thread was running, so its register windows are unknown',
    };
  // A window that a deeper call has used since has a lower frame pointer. The caller's is then in memory.
  const [next, ...further] = outerWindows;
  const isInRegisters = (next?.[FRAME_POINTER - LOCALS] ?? 0n) > top;
  const window =
    (isInRegisters && next) || Array.from({ length: 16 }, (_, at) => wordAt(top, 8 * at));
  if (window.includes(undefined)) return unreadable(top);
  return {
    kind: 'caller',
    position: {
      pc: (values[OWN_CALL_ADDRESS] ?? 0n) + CALL_BYTES,
      values: [...values.slice(0, OUTS), ...values.slice(INS), ...window],
      outerWindows: isInRegisters ? further : [],
      isInterrupted: false,
    },
  };
};
