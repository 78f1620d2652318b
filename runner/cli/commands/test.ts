import { likelyOutFolder } from '../../config/project.ts';
import { CACHE_IN_USE } from '../../host/cache/cache-folder.ts';
import { messageOf, NothingToRerun } from '../../model/errors.ts';
import { exitStatusOf } from '../../model/report.ts';
import type { Settings } from '../../model/settings.ts';
import { markUnfinished, withdrawReports } from '../../report/folder/write.ts';
import { createReporter } from '../../report/reporters.ts';
import { runTests } from '../../run/run.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { warn } from '../output.ts';
import { settingsFrom } from '../settings-from-flags.ts';

/** A run that is given a folder or a shard is likely to be merged, and must not just be absent. */
const withdrawalFor = ({ out, shard }: Flags): typeof withdrawReports =>
  out === undefined && shard === undefined ? withdrawReports : markUnfinished;

export function test(paths: string[], flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    try {
      const settings = await settingsFrom(paths, flags);
      withdrawalFor(flags)(settings.out);
      (process as NodeJS.EventEmitter).emit(CACHE_IN_USE, settings.cacheDir);
      if (!flags.watch) return await testOnce(settings, flags, signal);
      return await (await import('../../run/watch/loop.ts')).watch(settings, paths, flags, signal);
    } catch (error) {
      if (!(error instanceof NothingToRerun)) await withdrawTestReports(error, flags);
      throw error;
    }
  });
}

async function testOnce(settings: Settings, flags: Flags, signal: AbortSignal): Promise<number> {
  const reporter = createReporter({ ...flags, out: settings.out, root: settings.root });
  const report = await runTests(settings, { reporter, signal, warn });
  return report ? exitStatusOf(report) : 2;
}

/** Leaves the error in the results folder, in place of reports that could pass for this run's. */
export async function withdrawTestReports(error: unknown, flags: Flags): Promise<void> {
  try {
    withdrawalFor(flags)(await likelyOutFolder(flags), messageOf(error));
  } catch {
    // The error that stopped the run is the one to show.
  }
}
