import type { UnflushedOutput } from '../model/stack.ts';
import type { Walk } from './walk.ts';

export interface WalkedThread {
  tid: number;
  walk: Walk;
  /** Whether the thread was stopped while its stack was read. */
  isStopped: boolean;
}

/** The threads of a case, not yet symbolised. After a crash, the crashed thread comes first. */
export interface WalkedProcess {
  pid: number;
  threads: WalkedThread[];
  unflushed: UnflushedOutput | undefined;
}
