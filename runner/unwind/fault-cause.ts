import { isInVdso } from '../binary/vdso.ts';
import { misalignmentAt } from './alignment.ts';
import { hex, placeOf, startsWith, type Guest, type Position } from './step.ts';

/** The signals of a memory fault. */
export type FaultSignal = 'SIGSEGV' | 'SIGBUS';

/** How far below the stack pointer a push, a red zone or a stack probe can touch memory. */
const REACH = [0n, 512n, 4096n];

/** Gives a likely explanation for a thread's memory fault. */
export function faultCauseOf(
  signal: FaultSignal,
  top: Position,
  guest: Guest,
  walked: { depth: number; isComplete: boolean },
): string | undefined {
  const { program, memory } = guest;
  const misaligned = signal === 'SIGBUS' ? misalignmentAt(top, guest) : undefined;
  if (misaligned)
    return `misaligned access at ${hex(misaligned.address)}, which is not a multiple of ${misaligned.alignment}`;
  // A corrupted stack can also leave a null pc or a junk stack pointer, but then the walk finds no
  // real callers. A cause is therefore given only if the walk succeeded or got some way.
  if (top.pc === 0n) return walked.isComplete ? 'call through a null pointer' : undefined;
  if (!walked.isComplete && walked.depth < 3) return undefined;
  const { stackPointer, registerWindows } = program.machine;
  const stack = (top.values[stackPointer] ?? 0n) + BigInt(registerWindows?.stackBias ?? 0);
  const isAtEdge = REACH.some((reach) => memory.word(stack - reach) === undefined);
  return isAtEdge ? 'stack overflow' : undefined;
}

/** Whether the thread is in a system call. Emulators leave pc at that instruction or just after. */
export function isInSyscall(top: Position, guest: Guest): boolean {
  if (isInVdso(top.pc, guest.vdsoBase)) return true;
  const { image, address } = placeOf(top, guest);
  const { executable, machine } = image;
  return machine.syscalls.some((code) =>
    [0, Math.max(2, code.length / 2)].some((back) =>
      startsWith(executable.codeFrom(address - BigInt(back)), code),
    ),
  );
}
