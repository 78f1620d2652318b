import { Cursor } from '../../binary/cursor.ts';
import type { Executable, FunctionSymbol } from '../../binary/executable.ts';
import type { RegisterRule, UnwindRow } from '../../binary/unwind-row.ts';
import type { Machine } from '../../model/machine.ts';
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

/** At most this many bytes of a function are traced. */
const MAX_CODE = 1 << 18;
/** The most bytes that a decoder reads at once, which is a branch with its delay slot. */
const MAX_INSTRUCTION = 8;

export interface PrologueReading {
  row: UnwindRow;
  /** This is false if no direct path leads from the function's entry to the address. */
  isExact: boolean;
}

interface FunctionTrace {
  /** Each instruction that was reached, keyed by its offset in the function. */
  visits: Map<number, { state: FrameState; end: number }>;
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
  if (!symbol || !machine.instructions) return undefined;
  const size = Math.min(Number(symbol.end - symbol.start), MAX_CODE);
  const code = executable.codeFrom(symbol.start).subarray(0, size + MAX_INSTRUCTION);
  const decode = DECODERS[machine.instructions](symbol);
  const trace = follow(new Cursor(code, executable.header), size, decode, machine, 0);
  return readingAt(trace, Number(address - symbol.start), machine);
}

export function readingAt(
  { visits, restoresStack }: FunctionTrace,
  offset: number,
  machine: Machine,
): PrologueReading | undefined {
  const states = [...visits.values()].map(({ state }) => state);
  const depthOf = (state: FrameState): number | undefined =>
    stackOffsetOf(state, machine.stackPointer);
  const exact = [...visits].find(([start, { end }]) => start <= offset && offset < end)?.[1].state;
  // Code reached only through a jump table or an exception runs with the frame fully set up, so use
  // the state with the most saved registers and the deepest stack.
  const state =
    exact ??
    states.toSorted(
      (a, b) => b.slots.size - a.slots.size || (depthOf(a) ?? 0) - (depthOf(b) ?? 0),
    )[0];
  // If any path uses alloca, the stack pointer is unreliable once the paths have joined.
  const isDynamic = restoresStack || states.some((each) => depthOf(each) === undefined);
  const row = state && rowOf(state, isDynamic, machine);
  return row && { row, isExact: exact !== undefined };
}

/** Traces every path from the offset `entry` that stays within the first `size` bytes. */
export function follow(
  cursor: Cursor,
  size: number,
  decode: Decoder,
  machine: Machine,
  entry: number,
): FunctionTrace {
  const trace: FunctionTrace = { visits: new Map(), restoresStack: false };
  const reachable: [number, FrameState][] = [[entry, entryState(machine)]];
  // If a call never returns, the code after it belongs to another path. Such code is therefore
  // visited only after everything that is certainly reachable.
  const afterCalls: [number, FrameState][] = [];
  for (let next; (next = reachable.pop() ?? afterCalls.shift());) {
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
    if (jump !== undefined) reachable.push([offset + jump, after]);
    if (isConditional) reachable.push([end, before]);
    else if (flow === 'call') afterCalls.push([end, afterCall(after, machine)]);
    else if (!flow) reachable.push([end, after]);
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
