import type { Tuple } from '../model/tuple.ts';

/** All that it takes to run one built case. */
export interface Launch {
  tuple: Tuple;
  /** The emulator's path and its options; the program and its arguments follow. */
  emulator: string[];
  /** The emulator is qemu-user, and so takes `-g` and `-strace`. */
  isQemu: boolean;
  /** Absolute path of the executable. */
  program: string;
  args: string[];
  /** The whole environment. */
  env: Record<string, string>;
  stdin?: Uint8Array;
  timeoutMs: number;
}
