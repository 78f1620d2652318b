// Leads a walk out of an exception handler on a board. Between the handler and the code that it
// interrupted lies a frame whose `pc` is no address, as a Cortex-M's EXC_RETURN is not.
import { collectRegisters } from '../../binary/registers.ts';
import {
  placeOf,
  startsWith,
  unreadable,
  UNRECOGNIZED,
  type Guest,
  type Position,
  type Unwinder,
  type UnwindStep,
} from '../step.ts';

/** A position keeps these special registers under numbers that neither processor has a use for. */
export const [PROCESS_STACK, TRAP_HANDLER, TRAP_RETURN] = [60, 61, 62];

export const EXCEPTION_FRAME = '<exception handler called>';

const FIRST_EXC_RETURN = 0xffffff00n;
/** The bits of EXC_RETURN. */
const [USES_PROCESS_STACK, HAS_NO_FLOATS] = [4n, 16n];
const STACKED = { '0-3': 0, 12: 16, 14: 20, pc: 24 };
const [STACKED_STATUS, STACKED_SIZE, STACKED_FLOATS_SIZE] = [28n, 32n, 72n];
/** The stacked status has this bit if the processor left a word free to align the frame. */
const IS_PADDED = 1n << 9n;

const MRET = '73002030';

export const isExceptionFrame = (pc: bigint, { program }: Guest): boolean =>
  program.machine.exceptions !== undefined && pc >= FIRST_EXC_RETURN;

function leaveCortexException({ pc, values }: Position, { program, memory }: Guest): UnwindStep {
  const { stackPointer } = program.machine;
  const top = values[pc & USES_PROCESS_STACK ? PROCESS_STACK : stackPointer];
  if (top === undefined) return { kind: 'aborted', reason: 'the process stack cannot be read' };
  const status = memory.word(top + STACKED_STATUS);
  if (status === undefined) return unreadable(top);
  const stacked = collectRegisters(STACKED, 4, (offset) => memory.word(top + BigInt(offset)));
  const restored = Object.assign(values.slice(), stacked.values);
  const floats = pc & HAS_NO_FLOATS ? 0n : STACKED_FLOATS_SIZE;
  restored[stackPointer] = top + STACKED_SIZE + floats + (status & IS_PADDED ? 4n : 0n);
  return { kind: 'caller', position: { pc: stacked.pc, values: restored, isInterrupted: true } };
}

function leaveRiscvTrap({ values }: Position): UnwindStep {
  const pc = values[TRAP_RETURN];
  if (pc === undefined)
    return { kind: 'aborted', reason: 'a later trap has overwritten where this one came from' };
  const position = { pc, values: values.with(TRAP_RETURN, undefined), isInterrupted: true };
  return { kind: 'caller', position };
}

export const byExceptionFrame: Unwinder = (position, guest) => {
  if (!isExceptionFrame(position.pc, guest)) return UNRECOGNIZED;
  return guest.program.machine.exceptions === 'cortex-m'
    ? leaveCortexException(position, guest)
    : leaveRiscvTrap(position);
};

/**
 * A RISC-V trap handler's unwind table reads like a function's. What it gives as the return address
 * is only the `ra` of the code that was interrupted.
 */
export function correctForTrap(step: UnwindStep, from: Position, guest: Guest): UnwindStep {
  const { exceptions, linkRegister = 0 } = guest.program.machine;
  if (exceptions !== 'riscv' || step.kind !== 'caller') return step;
  const { image, address } = placeOf(from, guest);
  const symbol = image.functionAt(address);
  const isHandler =
    symbol &&
    (symbol.start === from.values[TRAP_HANDLER] ||
      startsWith(image.executable.codeFrom(symbol.end - 4n), MRET));
  if (!isHandler) return step;
  const values = step.position.values.with(linkRegister, step.position.pc);
  return { kind: 'caller', position: { pc: FIRST_EXC_RETURN, values, isInterrupted: false } };
}
