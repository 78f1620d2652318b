import { mkdirSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Build, Program } from '../../build/build.ts';
import { Cancelled } from '../../model/errors.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import type { SourceContext } from '../../sources/context.ts';

/**
 * Finishes a prepared build in a scratch folder, and hands the program to `work` with a slot. The
 * folder, and whatever a run has left in it, goes afterwards.
 */
export async function withProgram<T>(
  { workspace, slots, testFolders }: SourceContext,
  build: Build,
  work: (built: Program | BuildFailure, folder: string) => Promise<T> | T,
  isUrgent = false,
): Promise<T> {
  function inFolder(folder: string): Promise<T> {
    // A cached program is copied while the slots are still busy, so that no core waits for that.
    const copying = workspace.isCancelled ? undefined : build.copyFromCache?.(folder);
    const inSlot = async (): Promise<T> => {
      const copied = await copying;
      if (workspace.isCancelled) throw new Cancelled();
      if (!copied) mkdirSync(folder, { recursive: true });
      return work(copied ?? (await build.finish(folder)), folder);
    };
    // The slot's next test starts before this one is tidied away and reported.
    return slots.use('run', inSlot, isUrgent).finally(nextTurn);
  }
  return testFolders.use('run', () => workspace.withPath(inFolder), isUrgent);
}
