import { likelyOutFolder } from '../../config/open-config.ts';
import type { Settings } from '../../config/settings.ts';
import { CACHE_IN_USE } from '../../host/cache/cache-folder.ts';
import { messageOf, NothingToRerun, UserError } from '../../model/errors.ts';
import type { Reporter } from '../../model/events.ts';
import { exitStatusOf } from '../../model/report.ts';
import { UsersFileInTheWay } from '../../report/folder/own-files.ts';
import { markUnfinished, withdrawReports } from '../../report/folder/write.ts';
import { createReporter } from '../../report/reporters.ts';
import { runTests } from '../../run/run.ts';
import { watchAndRun } from '../../run/watch/loop.ts';
import { noteOnSource } from '../../sources/choose.ts';
import type { Flags } from '../flags.ts';
import { withSmallHeap } from '../heap.ts';
import { interruptible, type CommandHooks } from '../interrupt.ts';
import { complain, say } from '../output.ts';
import { settingsFrom } from '../settings-from-flags.ts';

/**
 * Chooses how to withdraw the last run's reports. A run with `--out` or `--shard` is likely to be
 * merged, so it leaves an unfinished report for `merge` to notice even if the folder had none.
 */
export const withdrawalFor = ({ out, shard }: Flags): typeof withdrawReports =>
  out === undefined && shard === undefined ? withdrawReports : markUnfinished;

export const test = interruptible(async (hooks, paths: string[], flags: Flags) => {
  try {
    const settings = settingsFrom(paths, flags);
    withdrawalFor(flags)(settings.out);
    const note = noteOnSource(settings);
    if (note) complain(note);
    (process as NodeJS.EventEmitter).emit(CACHE_IN_USE, settings.cacheDir);
    if (flags.watch) return await watch(hooks, settings, paths, flags);
    const report = await runTests(settings, { ...hooks, reporter: reporterFor(settings, flags) });
    return report ? exitStatusOf(report) : 2;
  } catch (error) {
    if (!(error instanceof NothingToRerun)) withdrawTestReports(error, flags);
    throw error;
  }
});

export const reporterFor = (settings: Settings, flags: Flags): Reporter =>
  withSmallHeap(createReporter({ ...flags, ...settings }));

async function watch(
  hooks: CommandHooks,
  first: Settings,
  paths: string[],
  flags: Flags,
): Promise<number> {
  if (first.updateKnown)
    throw new UserError(
      '--update-known cannot go with --watch, as it would excuse every slip that you save. Drop one of them.',
    );
  await watchAndRun(first, {
    ...hooks,
    // Each run overwrites the results, so `--failed` stays with the failures that it first read.
    reloadSettings: () => (first.only ? first : settingsFrom(paths, flags)),
    reporterFor: (settings) => reporterFor(settings, flags),
    onError({ message }, { out }) {
      complain(message);
      withdrawReports(out, message);
    },
    onIdle: () => say('\nWatching for changes. Ctrl-C stops.\n'),
  });
  return 0;
}

/** Replaces the old reports with the error, so that nobody mistakes them for this run's. */
export function withdrawTestReports(error: unknown, flags: Flags): void {
  try {
    withdrawalFor(flags)(likelyOutFolder(flags), messageOf(error));
  } catch (obstacle) {
    // The error that stopped the run is shown last. A file in the way would stop the next run too.
    if (obstacle instanceof UsersFileInTheWay && !(error instanceof UsersFileInTheWay))
      complain(obstacle.message);
  }
}
