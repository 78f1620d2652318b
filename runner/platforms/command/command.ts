import type { Executor } from '../executor.ts';
import { executionOf } from '../interpret.ts';
import { runToEnd, startUnjudged } from '../start.ts';

/** Runs a program with any command, or directly if the command is empty. */
export const anyCommand = (emulator: string[]): Executor => ({
  emulator,
  run: async (workspace, launch, options) =>
    executionOf(await runToEnd(workspace, launch, options)),
  start: startUnjudged,
});
