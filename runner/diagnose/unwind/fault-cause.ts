import { linkedAddress, startsWith, type Guest, type Position } from './step.ts';

/** What would explain a memory fault in this thread. */
export type FaultCause = 'stack overflow' | 'call through a null pointer';

/** How far below the stack pointer a push, a red zone or a probe for a new frame reaches. */
const REACH = [0n, 512n, 4096n];

export function faultCauseOf(
  top: Position,
  { program, memory }: Guest,
  walked: { depth: number; isComplete: boolean },
): FaultCause | undefined {
  // A smashed stack can also leave null in pc or junk in the stack pointer, but not true callers.
  if (top.pc === 0n) return walked.isComplete ? 'call through a null pointer' : undefined;
  if (!walked.isComplete && walked.depth < 3) return undefined;
  const stack = top.values[program.machine.stackPointer] ?? 0n;
  const isAtEdge = REACH.some((reach) => memory.word(stack - reach) === undefined);
  return isAtEdge ? 'stack overflow' : undefined;
}

/** Emulators leave pc at a system call or just after it. */
export function isInSyscall(top: Position, guest: Guest): boolean {
  const { executable, machine } = guest.program;
  const address = linkedAddress(top, guest);
  return machine.syscalls.some((code) =>
    [0, Math.max(2, code.length / 2)].some((back) =>
      startsWith(executable.codeFrom(address - BigInt(back)), code),
    ),
  );
}
