import { mkdirSync } from 'node:fs';
import type { Build, Program } from '../../build/build.ts';
import type { Slot } from '../../host/process/slots.ts';
import { Cancelled } from '../../model/errors.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import type { SourceContext } from '../../sources/context.ts';

export interface SlotOptions {
  /** Goes ahead of the jobs that wait, because a result is held back for this. */
  isUrgent?: boolean;
  /** If the program is cached, the work gets a `queued` slot. */
  mayQueue?: boolean;
}

/**
 * Finishes a prepared build in a scratch folder, and hands the program to `work` with a slot. The
 * folder, and whatever a run has left in it, goes afterwards.
 */
export async function withProgram<T>(
  { workspace, slots, testFolders }: SourceContext,
  build: Build,
  work: (built: Program | BuildFailure, folder: string, slot: Slot) => Promise<T> | T,
  { isUrgent, mayQueue }: SlotOptions = {},
): Promise<T> {
  const lane = mayQueue && build.cacheKey !== undefined ? 'queued' : 'run';
  function inFolder(folder: string): Promise<T> {
    // A cached program is copied while the slots are still busy, so that no core waits for that.
    const copying = workspace.isCancelled ? undefined : build.copyFromCache?.(folder);
    const inSlot = async (slot: Slot): Promise<T> => {
      const copied = await copying;
      if (!copied) await slot.makeOwn();
      if (workspace.isCancelled) throw new Cancelled();
      if (!copied) mkdirSync(folder, { recursive: true });
      return work(copied ?? (await build.finish(folder)), folder, slot);
    };
    return slots.use(lane, inSlot, isUrgent);
  }
  return testFolders.use(lane, () => workspace.withPath(inFolder), isUrgent);
}
