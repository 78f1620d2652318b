import { computeExpression } from '../../binary/cfi/expression.ts';
import type { UnwindRow } from '../../binary/unwind-row.ts';
import { unlessMalformed, type ProgramImage } from '../program-image.ts';
import {
  placeOf,
  returnTo,
  unreadable,
  UNRECOGNIZED,
  type Guest,
  type Position,
  type Unwinder,
  type UnwindStep,
} from '../step.ts';

/** A walk needs only the general registers and POWER's link register, which has this number. */
const LAST_REGISTER = 65;

const byRow =
  (
    find: (program: ProgramImage, address: bigint, position: Position) => UnwindRow | undefined,
  ): Unwinder =>
  (position, guest) => {
    const { image, address } = placeOf(position, guest);
    const row = find(image, address, position);
    return row ? applyRow(row, position, guest) : UNRECOGNIZED;
  };

export const byDwarf = byRow((program, address) => program.dwarfRow(address));

export const byArmIndex = byRow((program, address) => program.indexRow(address));

export const byPrologue = byRow((program, address, { isInterrupted }) => {
  const search = isInterrupted ? program.unnamedPrologue : program.unnamedPrologueAtCall;
  return (program.prologue(address) ?? search(address))?.row;
});

/**
 * Unwinds an interrupted frame by reading its code. On most machines, compilers
 * keep their unwind tables correct at calls, but not in or after an epilogue.
 */
export const byPrologueIfInterrupted = byRow((program, address, { isInterrupted }) => {
  const reading =
    isInterrupted && !program.machine.hasExactTables
      ? (program.prologue(address) ?? program.unnamedPrologue(address))
      : undefined;
  return reading?.isExact ? reading.row : undefined;
});

export function applyRow(row: UnwindRow, position: Position, guest: Guest): UnwindStep {
  const { stackPointer, frameAddressBias = 0 } = guest.program.machine;
  if (row.rules.get(row.returnRegister)?.kind === 'undefined') return { kind: 'completed' };
  const frameAddress = frameAddressOf(row, position, guest);
  if (frameAddress === undefined) return UNRECOGNIZED;

  const { memory } = guest;
  const values = position.values.slice();
  for (const [register, rule] of row.rules) {
    if (register > LAST_REGISTER) continue;
    if (rule.kind === 'undefined') values[register] = undefined;
    else if (rule.kind === 'register') values[register] = position.values[rule.register];
    else {
      const result =
        'code' in rule
          ? compute(rule.code, [frameAddress], position, guest)
          : frameAddress + rule.offset;
      const isSaved = rule.kind === 'saved' || rule.kind === 'saved-expression';
      values[register] = isSaved && result !== undefined ? memory.word(result) : result;
      const isLost = result !== undefined && values[register] === undefined;
      if (isLost && register === row.returnRegister) return unreadable(result);
    }
  }
  if (!row.rules.has(stackPointer) || values[stackPointer] === undefined) {
    values[stackPointer] = frameAddress - BigInt(frameAddressBias);
  }
  const returnAddress = values[row.returnRegister];
  return returnAddress === undefined ? UNRECOGNIZED : returnTo(returnAddress, values, guest);
}

function frameAddressOf(
  { frameAddress }: UnwindRow,
  position: Position,
  guest: Guest,
): bigint | undefined {
  if ('code' in frameAddress) return compute(frameAddress.code, [], position, guest);
  const { register, offset } = frameAddress;
  if (position.isStackVague && register === guest.program.machine.stackPointer) return undefined;
  const base = position.values[register];
  return base === undefined ? undefined : base + offset;
}

function compute(
  code: Uint8Array,
  initial: bigint[],
  position: Position,
  { program, memory }: Guest,
): bigint | undefined {
  const inputs = {
    register: (number: number) => position.values[number],
    word: (address: bigint) => memory.word(address),
  };
  return unlessMalformed(() => computeExpression(code, program.executable.header, inputs, initial));
}
