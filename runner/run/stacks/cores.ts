import type { Tuple } from '../../model/tuple.ts';

/** qemu writes a core of the guest when the case dies, and none of itself. */
export const writesGuestCore = (tuple: Tuple): boolean => !tuple.machine.startsWith('riscv');
