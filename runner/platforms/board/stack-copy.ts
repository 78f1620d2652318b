// A board's counterpart of a core file: the registers and the stacks, copied before qemu ends.
import { readFileSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import type { Workspace } from '../../host/process/workspace.ts';
import { undefinedOn } from '../../model/errors.ts';
import { BLOCK_SIZE } from '../../unwind/memory.ts';
import type { StackCopy } from '../../unwind/tasks.ts';
import { EXCEPTION_FRAME } from '../../unwind/unwinders/exception.ts';
import type { DeadProcess, Death } from '../platform.ts';
import { endOf, type Firmware } from './firmware.ts';
import type { Inspection } from './processors/processor.ts';
import { EmulatorEnded, type BoardStub } from './stub.ts';

/** How much is copied of a stack that the program has made itself, such as that of an RTOS's task. */
const OTHER_STACK_SIZE = 256 * 1024;
/** After an overflow, the stack pointer may be this far below the stack. */
const OVERFLOW_REACH = 16 * 2 ** 20;

/** The frames by which the runtime got to kit-rt, which are the same in every stack. */
const RUNTIME_FRAMES = ['__kit_fault', EXCEPTION_FRAME, '__kit_call_host', 'ask_host', 'die_of'];

/** GCC may give its copy of a function a suffix, such as `.constprop.0`. */
const isRuntimeFrame = (symbol: string): boolean =>
  RUNTIME_FRAMES.includes(symbol.replace(/\..*/, ''));

const NO_CALLERS = 'code for this processor does not say where its callers are';

function blocksAbove(top: number, { stack }: Firmware): number[] {
  const isMain = top <= endOf(stack) && top > stack.start - OVERFLOW_REACH;
  const near = { start: top, size: OTHER_STACK_SIZE };
  const inStack = {
    start: Math.max(top, stack.start),
    size: endOf(stack) - Math.max(top, stack.start),
  };
  return (isMain ? [inStack, ...(top < stack.start ? [near] : [])] : [near]).flatMap((region) => {
    const first = region.start - (region.start % BLOCK_SIZE);
    const length = Math.ceil((endOf(region) - first) / BLOCK_SIZE);
    return Array.from({ length }, (_, index) => first + index * BLOCK_SIZE);
  });
}

/** Gives the file's path, or undefined if nothing is known of where the program was. */
export async function saveStackCopy(
  stub: BoardStub,
  firmware: Firmware,
  { registers, stackPointers }: Inspection,
  file: string,
): Promise<string | undefined> {
  if (registers.pc === 0n && stackPointers.length === 0) return undefined;
  const copy: StackCopy = { registers, blocks: new Map() };
  const addresses = new Set(stackPointers.flatMap((top) => blocksAbove(top, firmware)));
  const reads = Array.from(addresses, async (address) => {
    const block = await stub.read(address, BLOCK_SIZE);
    if (block) copy.blocks.set(BigInt(address), new Uint8Array(block));
  });
  await Promise.all(reads).catch(undefinedOn(EmulatorEnded));
  writeFileSync(file, serialize(copy));
  return file;
}

export async function readBoardStack(
  _: Workspace,
  { coreFile, subject, pool }: Death,
): Promise<DeadProcess> {
  if (coreFile === undefined) throw new Error('qemu ended before they could be read');
  const copy = deserialize(readFileSync(coreFile)) as StackCopy;
  const maxFrames = subject.maxFrames + RUNTIME_FRAMES.length;
  const walked = await pool.run('walkStackCopy', {
    ...subject,
    ...copy,
    maxFrames,
    // A board's processor has already said what the fault was.
    faultSignal: undefined,
  });
  const first = walked.frames.findIndex(({ symbol }) => !isRuntimeFrame(symbol ?? ''));
  if (first < 0) throw new Error(NO_CALLERS);
  const whyAlone = subject.machine.exceptions ? 'the rest went with qemu' : NO_CALLERS;
  const walk = {
    ...walked,
    frames: walked.frames.slice(first),
    stop: copy.registers.values.length > 0 ? walked.stop : whyAlone,
  };
  const threads = [{ tid: 1, walk, isStopped: true }];
  return { pid: 1, threads, unflushed: undefined, isFromSecondRun: false };
}
