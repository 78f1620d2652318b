import { Cursor } from '../../../binary/cursor.ts';
import type { Executable, FunctionSymbol } from '../../../binary/executable.ts';
import type { RegisterRule, UnwindRow } from '../../../binary/unwind-row.ts';
import type { Machine } from '../../../model/machine.ts';
import { decodeAarch64 } from './aarch64.ts';
import { decodeArm } from './arm.ts';
import type { Decoder } from './instruction.ts';
import { decodeLoongarch } from './loongarch.ts';
import { mipsDecoder } from './mips.ts';
import { decodePower } from './power.ts';
import { decodeRiscv } from './riscv.ts';
import { afterCall, afterEffects, entryState, stackOffsetOf, type FrameState } from './state.ts';
import { thumbDecoder } from './thumb.ts';

const DECODERS: Record<
  NonNullable<Machine['instructions']>,
  (symbol: FunctionSymbol) => Decoder
> = {
  aarch64: () => decodeAarch64,
  arm: ({ isThumb }) => (isThumb ? thumbDecoder() : decodeArm),
  loongarch: () => decodeLoongarch,
  mips: ({ start }) => mipsDecoder(start),
  power: () => decodePower,
  riscv: () => decodeRiscv,
};

/** Bytes of one function that are followed. */
const MAX_CODE = 1 << 18;
/** The longest instruction, a branch with its delay slot. */
const MAX_INSTRUCTION = 8;

interface Trace {
  /** By offset in the function. */
  visits: Map<number, { state: FrameState; end: number }>;
  /** The function restores the stack pointer from another register. */
  restoresStack: boolean;
}

/**
 * Works out the frame at `address` from the function's code alone. It follows branches from the
 * entry, because a prologue may come after an early return and an epilogue before more code.
 * `isExact` is false where no direct path leads there.
 */
export function readPrologue(
  executable: Executable,
  machine: Machine,
  address: bigint,
): { row: UnwindRow; isExact: boolean } | undefined {
  const symbol = executable.functionAt(address);
  if (!symbol || !machine.instructions) return undefined;
  const size = Math.min(Number(symbol.end - symbol.start), MAX_CODE);
  const code = executable.codeFrom(symbol.start).subarray(0, size + MAX_INSTRUCTION);
  const decode = DECODERS[machine.instructions](symbol);
  const { visits, restoresStack } = follow(
    new Cursor(code, executable.header),
    size,
    decode,
    machine,
  );

  const states = [...visits.values()].map(({ state }) => state);
  const depthOf = (state: FrameState): number | undefined =>
    stackOffsetOf(state, machine.stackPointer);
  const offset = Number(address - symbol.start);
  const exact = [...visits].find(([start, { end }]) => start <= offset && offset < end)?.[1].state;
  // What only a jump table or an exception leads to runs with the whole frame.
  const state =
    exact ??
    states.toSorted(
      (a, b) => b.slots.size - a.slots.size || (depthOf(a) ?? 0) - (depthOf(b) ?? 0),
    )[0];
  // With alloca on any path, the stack pointer tells nothing where paths have joined.
  const isDynamic = restoresStack || states.some((each) => depthOf(each) === undefined);
  const row = state && rowOf(state, isDynamic, machine);
  return row && { row, isExact: exact !== undefined };
}

function follow(cursor: Cursor, size: number, decode: Decoder, machine: Machine): Trace {
  const trace: Trace = { visits: new Map(), restoresStack: false };
  const sure: [number, FrameState][] = [[0, entryState(machine)]];
  // What follows a call may belong to another path, if the call never returns. It waits its turn.
  const afterCalls: [number, FrameState][] = [];
  for (let next; (next = sure.pop() ?? afterCalls.shift());) {
    const [offset, before] = next;
    if (offset < 0 || offset >= size || trace.visits.has(offset)) continue;
    cursor.offset = offset;
    const { effects = [], jump, flow, isConditional } = decode(cursor);
    const end = cursor.offset;
    trace.visits.set(offset, { state: before, end });
    const after = afterEffects(before, effects, machine);
    trace.restoresStack ||= effects.some(
      (effect) =>
        effect.op === 'add' && effect.to === machine.stackPointer && effect.from !== effect.to,
    );
    if (jump !== undefined) sure.push([offset + jump, after]);
    if (isConditional) sure.push([end, before]);
    else if (flow === 'call') afterCalls.push([end, afterCall(after, machine)]);
    else if (!flow) sure.push([end, after]);
  }
  return trace;
}

function rowOf(state: FrameState, isDynamic: boolean, machine: Machine): UnwindRow | undefined {
  const { stackPointer, framePointers, linkRegister = -1 } = machine;
  const bases = isDynamic ? [...framePointers, stackPointer] : [stackPointer];
  const register = bases.find((base) => stackOffsetOf(state, base) !== undefined);
  if (register === undefined) return undefined;

  const rules = new Map<number, RegisterRule>();
  for (const [saved, slot] of state.slots) {
    rules.set(saved, { kind: 'saved', offset: BigInt(slot) });
  }
  const offset = BigInt(-(stackOffsetOf(state, register) ?? 0));
  return { frameAddress: { register, offset }, rules, returnRegister: linkRegister };
}
