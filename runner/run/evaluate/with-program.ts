import type { Build, Program } from '../../build/build.ts';
import { Cancelled } from '../../model/errors.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import type { SourceContext } from '../../sources/context.ts';

/**
 * Finishes a prepared build in a scratch folder, and hands the program to `work` with a slot. The
 * folder, and whatever a run has left in it, goes afterwards.
 */
export async function withProgram<T>(
  { workspace, slots }: SourceContext,
  build: Build,
  work: (built: Program | BuildFailure, folder: string) => Promise<T> | T,
  isUrgent = false,
): Promise<T> {
  const inSlot = async (): Promise<T> => {
    if (workspace.isCancelled) throw new Cancelled();
    return workspace.withFolder(async (folder) => work(await build.finish(folder), folder));
  };
  return slots.use('run', inSlot, isUrgent);
}
