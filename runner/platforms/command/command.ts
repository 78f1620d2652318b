import { usesPlaceholder } from '../../model/text/template.ts';
import { glibc } from '../glibc.ts';
import { executionOf } from '../interpret.ts';
import type { Platform } from '../platform.ts';
import { runToEnd } from '../start.ts';

/** Runs programs with any command of the user's, or directly if the command is empty. */
export const commandPlatform: Platform = {
  libc: glibc,
  takesCpu: ({ emulator }) => usesPlaceholder(emulator, 'cpu'),
  executorFor: (_, emulator) => ({
    emulator,
    run: async (workspace, launch, options) =>
      executionOf(await runToEnd(workspace, launch, options)),
  }),
};
