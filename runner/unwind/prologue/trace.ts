import { Cursor } from '../../binary/cursor.ts';
import type { Executable } from '../../binary/executable.ts';
import type { RegisterRule, UnwindRow } from '../../binary/unwind-row.ts';
import type { Machine } from '../../model/machine.ts';
import { decoderFor } from './decoders.ts';
import type { Decoder } from './instruction.ts';
import { afterCall, afterEffects, entryState, stackOffsetOf, type FrameState } from './state.ts';

/** At most this many bytes of a function are traced. */
const MAX_CODE = 1 << 18;
/** The most bytes that a decoder reads at once, which is the longest instruction of x86. */
export const MAX_INSTRUCTION = 15;

export interface PrologueReading {
  row: UnwindRow;
  /** This is false if no direct path leads from the function's entry to the address. */
  isExact: boolean;
}

interface Visit {
  state: FrameState;
  end: number;
  isExact: boolean;
}

interface FunctionTrace {
  /** Each instruction that was reached, keyed by its offset in the function. */
  visits: Map<number, Visit>;
  /** Whether some path returns, or jumps out of the code, with the stack as it was on entry. */
  leavesLevel: boolean;
  /** Whether the function restores the stack pointer from another register. */
  restoresStack: boolean;
}

/**
 * Works out the unwind rules at `address` from the function's code alone. It follows branches from
 * the entry, because a prologue may come after an early return and an epilogue before more code.
 */
export function readPrologue(
  executable: Executable,
  machine: Machine,
  address: bigint,
): PrologueReading | undefined {
  const symbol = executable.functionAt(address);
  const decode = symbol && decoderFor(machine, symbol);
  if (!symbol || !decode) return undefined;
  const size = Math.min(Number(symbol.end - symbol.start), MAX_CODE);
  const code = executable.codeFrom(symbol.start).subarray(0, size + MAX_INSTRUCTION);
  const trace = follow(new Cursor(code, executable.header), size, decode, machine, 0);
  return readingAt(trace, Number(address - symbol.start), machine);
}

export const visitAt = (
  { visits }: Pick<FunctionTrace, 'visits'>,
  offset: number,
): Visit | undefined =>
  [...visits].find(([start, { end }]) => start <= offset && offset < end)?.[1];

export function readingAt(
  { visits, restoresStack }: FunctionTrace,
  offset: number,
  machine: Machine,
): PrologueReading | undefined {
  const states = [...visits.values()].map(({ state }) => state);
  const depthOf = (state: FrameState): number | undefined =>
    stackOffsetOf(state, machine.stackPointer);
  const visit = visitAt({ visits }, offset);
  // Code that no path was seen to reach, as after an exception, runs with the frame fully set up, so use
  // the state with the most saved registers and the deepest stack.
  const state =
    visit?.state ??
    states.toSorted(
      (a, b) => b.slots.size - a.slots.size || (depthOf(a) ?? 0) - (depthOf(b) ?? 0),
    )[0];
  // If any path uses alloca, the stack pointer is unreliable once the paths have joined.
  const isDynamic = restoresStack || states.some((each) => depthOf(each) === undefined);
  const row = state && rowOf(state, isDynamic, machine);
  return row && { row, isExact: visit?.isExact ?? false };
}

/** Traces every path from the offset `entry` that stays within the first `size` bytes. */
export function follow(
  cursor: Cursor,
  size: number,
  decode: Decoder,
  machine: Machine,
  entry: number,
): FunctionTrace {
  const trace: FunctionTrace = { visits: new Map(), restoresStack: false, leavesLevel: false };
  const depthOf = (state: FrameState): number | undefined =>
    stackOffsetOf(state, machine.stackPointer);
  const reachable: [number, FrameState][] = [[entry, entryState(machine)]];
  // If a call never returns, the code after it belongs to another path. Such code is therefore
  // visited only after everything that is certainly reachable.
  const afterCalls: [number, FrameState][] = [];
  // Last comes code that no branch names, which is taken for the cases of a jump table.
  const afterJumps: number[] = [];
  let atTable: FrameState | undefined;
  let isExact = true;
  const nextCase = (): [number, FrameState] | undefined => {
    const offset = afterJumps.shift();
    isExact = false;
    return atTable && offset !== undefined ? [offset, atTable] : undefined;
  };
  for (let next; (next = reachable.pop() ?? afterCalls.shift() ?? nextCase());) {
    const [offset, before] = next;
    if (offset < 0 || offset >= size || trace.visits.has(offset)) continue;
    cursor.offset = offset;
    const { effects = [], jump, flow, isConditional, isReturn, isComputed } = decode(cursor);
    const end = cursor.offset;
    trace.visits.set(offset, { state: before, end, isExact });
    const after = afterEffects(before, effects, machine);
    trace.restoresStack ||= effects.some(
      (effect) =>
        effect.op === 'add' && effect.to === machine.stackPointer && effect.from !== effect.to,
    );
    const target = offset + (jump ?? 0);
    trace.leavesLevel ||=
      (isReturn === true || target < 0 || target >= size) && depthOf(after) === 0;
    if (isComputed && (!atTable || (depthOf(after) ?? 0) < (depthOf(atTable) ?? 0)))
      atTable = after;
    if (jump !== undefined) reachable.push([target, after]);
    if (isConditional) reachable.push([end, before]);
    else if (flow === 'call') afterCalls.push([end, afterCall(after, machine)]);
    else if (flow) afterJumps.push(end);
    else reachable.push([end, after]);
  }
  return trace;
}

/** Where a call pushes its return address, that gets the number of x86-64's program counter. */
const PUSHED_LINK = 16;

function rowOf(state: FrameState, isDynamic: boolean, machine: Machine): UnwindRow | undefined {
  const { stackPointer, framePointers, linkRegister, frameRecord, frameAddressBias = 0 } = machine;
  const bases = isDynamic ? [...framePointers, stackPointer] : [stackPointer];
  const register = bases.find((base) => stackOffsetOf(state, base) !== undefined);
  if (register === undefined) return undefined;

  const isPushed = linkRegister === undefined;
  // The frame address lies this far above the stack pointer on entry.
  const above = isPushed ? (frameRecord?.returnAddress ?? 0) : frameAddressBias;
  const rules = new Map<number, RegisterRule>();
  for (const [saved, slot] of [...state.slots, ...(isPushed ? [[PUSHED_LINK, 0] as const] : [])])
    rules.set(saved, { kind: 'saved', offset: BigInt(slot - above) });
  const offset = BigInt(above - (stackOffsetOf(state, register) ?? 0));
  return { frameAddress: { register, offset }, rules, returnRegister: linkRegister ?? PUSHED_LINK };
}
