import type { Build } from '../build/builder.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import type { Emulator } from '../execute/find-executor.ts';
import type { Selected } from './select.ts';

export interface Runnable extends Selected {
  toolchain: Toolchain;
  emulator: Emulator;
  build: Build;
}

export interface Skipped extends Selected {
  reason: string;
  /** The compiler or CPU that was asked for does not go with the tuple. */
  isUnfit?: boolean;
}

export type Job = Runnable | Skipped;

export const isSkipped = (job: Job): job is Skipped => 'reason' in job;

export const isRunnable = (job: Job): job is Runnable => !isSkipped(job);
