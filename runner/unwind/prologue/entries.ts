// Finds where a function starts in stripped code that has no data among its instructions. musl's
// libc.so is like that, and has no unwind tables on any machine.
import { Cursor } from '../../binary/cursor.ts';
import type { Executable } from '../../binary/executable.ts';
import type { Machine } from '../../model/machine.ts';
import { plainDecoderOf } from './decoders.ts';
import type { Decoder } from './instruction.ts';
import { stackOffsetOf } from './state.ts';
import { follow, MAX_INSTRUCTION, readingAt, visitAt, type PrologueReading } from './trace.ts';

/** The most unnamed code that is read before an address, and after it. */
const REACH = 1n << 16n;
const MOST_TRIES = 400;

/**
 * Tries each place before `address` at which a function could start. From the middle of a function,
 * the code releases more of the stack than it took. From a true start, it returns with the stack level.
 */
export function searchEntry(
  executable: Executable,
  machine: Machine,
  address: bigint,
  isInterrupted: boolean,
): PrologueReading | undefined {
  const decode = plainDecoderOf(machine);
  const range = decode && executable.unnamedCodeAround(address);
  if (!decode || !range || address - range.start > REACH) return undefined;
  const size = Number((range.end < address + REACH ? range.end : address + REACH) - range.start);
  const cursor = new Cursor(
    executable.codeFrom(range.start).subarray(0, size + MAX_INSTRUCTION),
    executable.header,
  );
  const offset = Number(address - range.start);
  let unproved: PrologueReading | undefined;
  for (const entry of possibleEntries(cursor, decode, offset).slice(-MOST_TRIES).toReversed()) {
    const trace = follow(cursor, size, decode, machine, entry);
    const depths = [...trace.visits.values()].map(
      ({ state }) => stackOffsetOf(state, machine.stackPointer) ?? 0,
    );
    const state = visitAt(trace, offset)?.state;
    if (!state || depths.some((depth) => depth > 0)) continue;
    // A call that never returns may end a function, and the next function then seems to return for it.
    const isFrameless = !isInterrupted && stackOffsetOf(state, machine.stackPointer) === 0;
    if (isFrameless && machine.linkRegister !== undefined) continue;
    const reading = readingAt(trace, offset, machine);
    if (trace.leavesLevel && !isFrameless) return reading;
    unproved ??= reading && { ...reading, isExact: false };
  }
  return unproved;
}

/** Lists the instructions up to `last` that the one before need not run on into. */
function possibleEntries(cursor: Cursor, decode: Decoder, last: number): number[] {
  const entries = [0];
  for (cursor.offset = 0; cursor.offset < last;) {
    const { flow, isConditional } = decode(cursor);
    if (flow && !isConditional && cursor.offset <= last) entries.push(cursor.offset);
  }
  return entries;
}
