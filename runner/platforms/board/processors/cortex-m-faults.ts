// Says in words what the fault registers of a Cortex-M mean.
import type { BoardFault } from './processor.ts';
import { decodeThumbAccess } from './thumb-access.ts';

export interface ExceptionState {
  exception: number;
  cfsr: number;
  mmfar: number;
  bfar: number;
  /** The code that the exception interrupted. `instruction` is its first half-word, if it is readable. */
  interrupted?: { pc: number; isThumb: boolean; instruction?: number; lowRegisters: number[] };
}

const EXCEPTION_NAMES: Record<number, string> = {
  2: 'NMI',
  3: 'HardFault',
  4: 'MemManage',
  5: 'BusFault',
  6: 'UsageFault',
  7: 'SecureFault',
  11: 'SVC',
  12: 'DebugMon',
  14: 'PendSV',
  15: 'SysTick',
};
const FIRST_INTERRUPT = 16;

/** The bits of CFSR, the most telling first. `@` stands for the address in MMFAR or BFAR. */
const CAUSES: [bit: number, name: string, signal: string, meaning: string][] = [
  [20, 'STKOF', 'SIGSEGV', 'stack overflow, past the limit in MSPLIM or PSPLIM'],
  [25, 'DIVBYZERO', 'SIGFPE', 'division by zero'],
  [24, 'UNALIGNED', 'SIGBUS', 'misaligned access'],
  [16, 'UNDEFINSTR', 'SIGILL', 'undefined instruction'],
  [17, 'INVSTATE', 'SIGILL', 'jump to an even address, which is not Thumb code'],
  [18, 'INVPC', 'SIGILL', 'return from an exception with a wrong EXC_RETURN'],
  [19, 'NOCP', 'SIGILL', 'use of the floating-point unit or a coprocessor that is off or absent'],
  [0, 'IACCVIOL', 'SIGSEGV', 'jump to memory that may not be executed'],
  [1, 'DACCVIOL', 'SIGSEGV', 'access to @, which the MPU forbids'],
  [8, 'IBUSERR', 'SIGSEGV', 'jump to an address with no memory'],
  [9, 'PRECISERR', 'SIGSEGV', 'access to @, where there is no memory'],
  [10, 'IMPRECISERR', 'SIGSEGV', 'an earlier write to an address with no memory'],
  [4, 'MSTKERR', 'SIGSEGV', 'the MPU forbids the stack on which an exception saves registers'],
  [12, 'STKERR', 'SIGSEGV', 'the stack has no memory in which an exception could save registers'],
  [3, 'MUNSTKERR', 'SIGSEGV', 'the MPU forbids the stack from which an exception returns'],
  [11, 'UNSTKERR', 'SIGSEGV', 'the stack from which an exception returns has no memory'],
];
const BFAR_IS_VALID = 1 << 15;

const asAddress = (value: number): string => `0x${value.toString(16)}`;

export const isFaultException = (exception: number): boolean => exception >= 3 && exception <= 7;

/** A Cortex-M0 has no status registers, and on others some faults set no bit. The code then tells. */
function causeInCode({ interrupted }: ExceptionState): Required<BoardFault> {
  const fault = (signal: string, cause: string): Required<BoardFault> => ({ signal, cause });
  if (!interrupted) return fault('fault', 'one of an unknown kind');
  const { pc, isThumb, instruction, lowRegisters } = interrupted;
  if (!isThumb) return fault('SIGILL', 'jump to an even address, which is not Thumb code');
  if (instruction === undefined)
    return fault('SIGSEGV', `jump to ${asAddress(pc)}, where there is no code`);
  const access = decodeThumbAccess(instruction, lowRegisters);
  if (access) {
    const { isWrite, size, address } = access;
    const what = `${isWrite ? 'write' : 'read'} of ${size} byte${size > 1 ? 's' : ''} at ${asAddress(address)}`;
    return address % size === 0
      ? fault('SIGSEGV', `${what}, where there is no memory`)
      : fault('SIGBUS', `misaligned ${what}`);
  }
  if (instruction >> 8 === 0xbe)
    return fault('SIGTRAP', 'bkpt, with no debugger and no semihosting');
  if (instruction >> 8 === 0xdf) return fault('SIGSYS', 'svc where that exception cannot be taken');
  if (instruction >> 8 === 0xde) return fault('SIGILL', 'undefined instruction');
  return fault('SIGILL', 'an instruction that the processor lacks, or cannot carry out here');
}

export function describeException(state: ExceptionState): BoardFault {
  const { exception, cfsr, interrupted } = state;
  const name = EXCEPTION_NAMES[exception] ?? `Interrupt${exception - FIRST_INTERRUPT}`;
  if (!isFaultException(exception))
    return {
      signal: 'SIGTRAP',
      cause: `${name} was taken, and the program has no ${name}_Handler`,
    };
  const set = CAUSES.filter(([bit]) => (cfsr >>> bit) & 1);
  const registers =
    set.length > 0 ? `${name}, CFSR ${set.map(([, flag]) => flag).join(' ')}` : name;
  if (interrupted?.pc === 0)
    return { signal: 'SIGSEGV', cause: `call through a null pointer (${registers})` };
  const [first] = set;
  const address = asAddress(cfsr & BFAR_IS_VALID ? state.bfar : state.mmfar);
  const { signal, cause } = first
    ? { signal: first[2], cause: first[3].replace('@', address) }
    : causeInCode(state);
  return { signal, cause: `${cause} (${registers})` };
}
